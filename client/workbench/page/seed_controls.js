// The seed's field, and the buttons beside it.

import { readAddress, writeAddress } from "./address.js";
import { byId } from "./dom.js";
import { steppedSeed } from "./seed.js";

const RANDOM_SEEDS = 1_000_000;

/** How the present seed was reached with ‹ and ›. It is kept in history.state. */
function counted() {
  const { seed } = readAddress();
  /** @type {{origin: string, steps: number} | null} */
  const state = history.state;
  return state && steppedSeed(state.origin, state.steps) === seed
    ? state
    : { origin: seed, steps: 0 };
}

export class SeedControls {
  #field = byId("seed", HTMLInputElement);
  #typing = false; // All the keystrokes of one seed are one step of the history.

  /** @param {(typing: boolean) => void} onChange called once the address has the new seed */
  constructor(onChange) {
    const step = (/** @type {number} */ by) => {
      const { origin, steps } = counted();
      const seed = steppedSeed(origin, steps + by);
      writeAddress({ seed, tab: "map" }, "push", { origin, steps: steps + by });
      onChange(false);
    };
    byId("previous-seed").onclick = () => step(-1);
    byId("next-seed").onclick = () => step(1);
    byId("random-seed").onclick = () => {
      const seed = String(Math.floor(Math.random() * RANDOM_SEEDS));
      writeAddress({ seed, tab: "map" }, "push", null);
      onChange(false);
    };
    this.#field.oninput = () => {
      const seed = this.#field.value;
      if (!seed) return;
      writeAddress({ seed, tab: "map" }, this.#typing ? "replace" : "push", null);
      this.#typing = true;
      onChange(true);
    };
    this.#field.onchange = () => this.show();
  }

  /** Shows the address's seed. */
  show() {
    this.#typing = false;
    this.#field.value = readAddress().seed;
    const { origin, steps } = counted();
    byId("previous-seed", HTMLButtonElement).disabled = !steppedSeed(origin, steps - 1);
  }
}
