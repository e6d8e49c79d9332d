// The seeds tab: a page of small maps.

import { button, html, part, showPicture } from "./dom.js";
import { exportFiles } from "./service.js";

/** @import {Spec} from "./messages.js" */

const PAGE_SEEDS = 12;
const CELL_PIXELS = 5;

export class SheetTab {
  #first = 1;
  #onOpen;

  /**
   * @param {() => void} onTurn called when the page changes
   * @param {(seed: string) => void} onOpen
   */
  constructor(onTurn, onOpen) {
    this.#onOpen = onOpen;
    const turn = (/** @type {number} */ pages) => {
      this.#first = Math.max(1, this.#first + pages * PAGE_SEEDS);
      onTurn();
    };
    part("earlier-seeds").onclick = () => turn(-1);
    part("later-seeds").onclick = () => turn(1);
  }

  /**
   * @param {Spec} spec
   * @param {AbortSignal} signal
   */
  async show({ recipeYaml }, signal) {
    part("earlier-seeds", HTMLButtonElement).disabled = this.#first === 1;
    const seeds = Array.from({ length: PAGE_SEEDS }, (_, i) => String(this.#first + i));
    const cards = seeds.map((seed) => button(`Seed ${seed}`, () => this.#onOpen(seed)));
    part("sheet").replaceChildren(...cards);
    const options = { mapOnly: true, cellPixels: CELL_PIXELS };
    await Promise.all(
      seeds.map(async (seed, i) => {
        try {
          const { file } = await exportFiles({ recipeYaml, seed }, "png", options, signal);
          await showPicture(cards[i].appendChild(html("img", { alt: "" })), file);
        } catch (error) {
          cards[i].append(html("small", {}, [/** @type {Error} */ (error).message]));
        }
      }),
    );
  }
}
