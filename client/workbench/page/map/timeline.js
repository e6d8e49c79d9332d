// Steps through the passes that made a dungeon.

import { button, byId, countOf, html, press } from "../dom.js";
import { lineLegend } from "./snapshot.js";

/** @import {Pass, Snapshot} from "../messages.js" */
/** @typedef {{pass: Pass, snapshot?: Snapshot}} Frame A pass, or one drawing of it. */

const FRAME_MILLISECONDS = 800;

/** @type {Record<string, string>} */
const PURPOSES = {
  landmarks: "rolls the counts, and the steps of the landmarks",
  sites: "lays out plots, and the links that may join them",
  critical_path: "gives every step a plot and a role, and splices flows in",
  branches: "hangs side rooms off the path",
  locks: "places the locks and their keys",
  loops: "adds loops, drops and merges",
  rooms: "carves the rooms",
  corridors: "digs the corridors and hangs the doors",
  content: "places enemies, hazards, loot and quests",
  verify: "proves the guarantees and the rules from the tiles",
};

/** @param {Frame} frame */
function nameOf({ pass, snapshot }) {
  return pass.snapshots.length > 1 ? (snapshot?.name ?? "") : pass.name;
}

/**
 * What the pass does, what exists after it, and a key to its lines.
 * @param {Frame} frame
 */
export function describe({ pass, snapshot }) {
  const { sites: site, rooms: room, links: link, keys: key, entities: entity } = pass;
  const counts = Object.entries({ site, room, link, key, entity })
    .filter(([, count]) => count > 0)
    .map(([name, count]) => ` · ${countOf(count, name, name === "entity" ? "entities" : undefined)}`);
  const attempt = pass.attempt > 1 ? ` · attempt ${pass.attempt}` : "";
  const kinds = new Set(snapshot?.rows.length ? [] : snapshot?.lines.map(({ kind }) => kind));
  return [
    html("b", {}, [pass.name]),
    ` ${PURPOSES[pass.name] ?? ""}${counts.join("")}${attempt}`,
    ...lineLegend([...kinds]),
  ];
}

export class Timeline {
  /** @type {Frame[]} */
  #frames = [];
  #index = 0;
  #timer = 0;
  #onMove;

  /** @param {() => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
    byId("play").onclick = () => (this.#timer ? this.#goTo(this.#index) : this.#play(0));
    document.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const typing = document.activeElement?.matches("input, select, [contenteditable]");
      if (!step || typing || event.altKey || event.metaKey || byId("map-tab").hidden) return;
      this.#goTo(this.#index + step);
      byId("passes").querySelectorAll("button")[this.#index]?.focus();
    });
  }

  /** @returns {Frame | undefined} */
  get frame() {
    return this.#frames[this.#index];
  }

  get atEnd() {
    return this.#index >= this.#frames.length - 1;
  }

  /**
   * Takes the last attempt's passes. It stays on a frame that was being looked at, so that an edit
   * shows its effect on that pass.
   * @param {Pass[]} passes
   */
  load(passes) {
    const watched = this.frame && !this.atEnd ? nameOf(this.frame) : undefined;
    this.#frames = passes
      .filter((pass) => pass.attempt === passes.at(-1)?.attempt)
      .flatMap((pass) =>
        pass.snapshots.length > 0
          ? pass.snapshots.map((snapshot) => ({ pass, snapshot }))
          : { pass },
      );
    byId("passes").replaceChildren(
      ...this.#frames.map((frame, index) => button(nameOf(frame), () => this.#goTo(index))),
    );
    const again = this.#frames.findIndex((frame) => nameOf(frame) === watched);
    this.#goTo(again >= 0 ? again : Infinity);
  }

  goToEnd() {
    this.#goTo(Infinity);
  }

  /** @param {number} index */
  #goTo(index) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#index = Math.max(0, Math.min(index, this.#frames.length - 1));
    [...byId("passes").children].forEach((chip, i) => press(chip, i === this.#index));
    press(byId("play"), false);
    this.#onMove();
  }

  /** @param {number} index */
  #play(index) {
    this.#goTo(index);
    if (this.atEnd) return;
    press(byId("play"), true);
    this.#timer = window.setTimeout(() => this.#play(index + 1), FRAME_MILLISECONDS);
  }
}
