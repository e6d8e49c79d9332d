// The seeds tab: a page of small maps.

import { readAddress } from "./address.js";
import { button, byId, html, messageOf, showPicture } from "./dom.js";
import { NotRunning, exportFiles } from "./service.js";

/** @import {Trial} from "./trial.js" */

const PAGE_SEEDS = 12;
const CELL_PIXELS = 5;

function firstSeed() {
  const { first } = readAddress();
  return /^[1-9]\d{0,14}$/.test(first) ? Number(first) : 1;
}

export class SeedsTab {
  #onPick;

  /**
   * @param {(first: string) => void} onTurn
   * @param {(seed: string) => void} onPick
   */
  constructor(onTurn, onPick) {
    this.#onPick = onPick;
    byId("earlier-seeds").onclick = () => onTurn(String(Math.max(1, firstSeed() - PAGE_SEEDS)));
    byId("later-seeds").onclick = () => onTurn(String(firstSeed() + PAGE_SEEDS));
  }

  /**
   * @param {Trial} trial
   * @param {AbortSignal} signal
   */
  async show({ spec, usable }, signal) {
    if (!usable) return false;
    byId("earlier-seeds", HTMLButtonElement).disabled = firstSeed() === 1;
    const seeds = Array.from({ length: PAGE_SEEDS }, (_, i) => String(firstSeed() + i));
    const cards = seeds.map((seed) => button(`Seed ${seed}`, () => this.#onPick(seed)));
    byId("seeds").replaceChildren(...cards);
    const options = { mapOnly: true, cellPixels: CELL_PIXELS };
    await Promise.all(
      seeds.map(async (seed, i) => {
        try {
          const { file } = await exportFiles({ ...spec, seed }, "png", options, signal);
          await showPicture(cards[i].appendChild(html("img", { alt: "" })), file);
        } catch (error) {
          if (error instanceof NotRunning) throw error;
          cards[i].append(html("small", {}, [messageOf(error).split("\n")[0]]));
        }
      }),
    );
    return true;
  }
}
