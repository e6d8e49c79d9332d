// The list of a run's floors, and the buttons beside it.

import { readAddress } from "./address.js";
import { byId } from "./dom.js";

/**
 * The address's floor, or the nearest that the recipe has. The address keeps its own, so that it is
 * shown again once a floor that is being rewritten is back.
 * @param {number} floors 0 for a recipe with no run, which gives 0
 */
export function chosenFloor(floors) {
  const { floor } = readAddress();
  return Math.min(/^[1-9]\d*$/.test(floor) ? Number(floor) : 1, floors);
}

export class FloorControls {
  #list = byId("floor", HTMLSelectElement);

  /** @param {(floor: string) => void} onPick */
  constructor(onPick) {
    const step = (/** @type {number} */ by) => onPick(String(chosenFloor(this.#list.length) + by));
    byId("floor-above").onclick = () => step(-1);
    byId("floor-below").onclick = () => step(1);
    this.#list.onchange = () => onPick(this.#list.value);
  }

  /** @param {number} floors unless given, as many as before */
  show(floors = this.#list.length) {
    if (floors !== this.#list.length) {
      const option = (/** @type {number} */ floor) =>
        new Option(`Floor ${floor} of ${floors}`, String(floor));
      this.#list.replaceChildren(...Array.from({ length: floors }, (_, i) => option(i + 1)));
    }
    const floor = chosenFloor(floors);
    byId("floors").hidden = floors === 0;
    this.#list.value = String(floor);
    byId("floor-above", HTMLButtonElement).disabled = floor <= 1;
    byId("floor-below", HTMLButtonElement).disabled = floor >= floors;
  }
}
