// Steps through the passes that made a dungeon, and draws the work in progress.

import { runPath, through } from "./atlas.js";
import { button, html, part, press, svg } from "./dom.js";

/** @import {Pass, Snapshot} from "./messages.js" */
/** @typedef {{pass: Pass, snapshot?: Snapshot}} Stage */

const STAGE_MILLISECONDS = 800;

/** @type {Record<string, string>} */
const PURPOSES = {
  landmarks: "rolls the counts, and the steps of the landmarks",
  sites: "lays out plots, and the links that may join them",
  critical_path: "gives every step a plot and a role",
  branches: "hangs side rooms off the path",
  locks: "places the locks and their keys",
  loops: "adds loops, drops and merges",
  rooms: "carves the rooms",
  corridors: "digs the corridors and hangs the doors",
  content: "places enemies, hazards, loot and quests",
  verify: "proves the guarantees and the rules from the tiles",
};

/** @type {[RegExp, string][]} */
const TILE_COLOURS = [
  [/[^#]+/g, "#fffdf6"],
  [/~+/g, "#b5d9e6"],
  [/[:O]+/g, "#4a4540"],
  [/[+LSD]+/g, "#c9803b"],
];

/** @param {string[]} rows */
function drawTiles(rows) {
  const layers = TILE_COLOURS.map(([glyphs, fill]) => {
    const runs = rows.flatMap((row, y) =>
      [...row.matchAll(glyphs)].map((run) => runPath(run.index, y, run[0].length)),
    );
    return svg("path", { d: runs.join(""), fill, "shape-rendering": "crispEdges" });
  });
  const open = layers[0].getAttribute("d") ?? "";
  return [svg("path", { d: open, stroke: "#2a2420", "stroke-width": 0.6 }), ...layers];
}

/**
 * @param {string} kind
 * @param {string} points
 */
function drawLine(kind, points) {
  return svg("polyline", { class: `line ${kind}`, points });
}

/** @param {Snapshot} snapshot */
export function drawSnapshot({ width, height, boxes, lines, rows }) {
  const frame = svg("rect", { class: "frame", width, height });
  if (rows.length > 0) return [frame, ...drawTiles(rows)];
  const drawBoxes = (/** @type {string[]} */ kinds) =>
    boxes
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ rect, kind }) => svg("rect", { class: `box ${kind}`, rx: 0.4, ...rect }));
  return [
    frame,
    ...drawBoxes(["cluster", "site"]),
    ...lines.map(({ points, kind }) => drawLine(kind, through(points))),
    ...drawBoxes(["path", "branch"]),
    ...boxes
      .filter((box) => box.label)
      .map(({ rect, kind, label }) => {
        const y = kind === "cluster" ? rect.y - 1.2 : rect.y + rect.height / 2;
        const size = Math.min(1.8, (1.4 * rect.width) / label.length);
        return svg("text", { x: rect.x + rect.width / 2, y, "font-size": size }, [label]);
      }),
  ];
}

/** @param {Stage} stage */
function nameOf({ pass, snapshot }) {
  return pass.snapshots.length > 1 ? (snapshot?.name ?? "") : pass.name;
}

/**
 * What the pass does, what exists after it, and a key to its lines.
 * @param {Stage} stage
 */
export function describe({ pass, snapshot }) {
  const { sites, rooms, links, keys, entities } = pass;
  const counts = Object.entries({ sites, rooms, links, keys, entities })
    .filter(([, count]) => count > 0)
    .map(([name, count]) => ` · ${count} ${name}`);
  const attempt = pass.attempt > 1 ? ` · attempt ${pass.attempt}` : "";
  const kinds = new Set(snapshot?.rows.length ? [] : snapshot?.lines.map(({ kind }) => kind));
  return [
    html("b", {}, [pass.name]),
    ` ${PURPOSES[pass.name] ?? ""}${counts.join("")}${attempt}`,
    ...[...kinds].flatMap((kind) => [
      svg("svg", { viewBox: "0 0 5 2" }, [drawLine(kind, "1,1 4,1")]),
      kind,
    ]),
  ];
}

export class Timeline {
  /** @type {Stage[]} */
  #stages = [];
  #index = 0;
  #timer = 0;
  #onMove;

  /** @param {() => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
    part("play").onclick = () => (this.#timer ? this.#goTo(this.#index) : this.#play(0));
    document.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const typing = document.activeElement?.matches("input, textarea, select");
      if (!step || typing || part("map-tab").hidden) return;
      this.#goTo(this.#index + step);
      part("passes").querySelectorAll("button")[this.#index]?.focus();
    });
  }

  /** @returns {Stage | undefined} */
  get stage() {
    return this.#stages[this.#index];
  }

  get atEnd() {
    return this.#index >= this.#stages.length - 1;
  }

  /**
   * Takes the last attempt's passes. It stays on a stage that was being looked at, so that an edit
   * shows its effect on that pass.
   * @param {Pass[]} passes
   */
  load(passes) {
    const watched = this.stage && !this.atEnd ? nameOf(this.stage) : undefined;
    this.#stages = passes
      .filter((pass) => pass.attempt === passes.at(-1)?.attempt)
      .flatMap((pass) =>
        pass.snapshots.length > 0
          ? pass.snapshots.map((snapshot) => ({ pass, snapshot }))
          : { pass },
      );
    part("passes").replaceChildren(
      ...this.#stages.map((stage, index) => button(nameOf(stage), () => this.#goTo(index))),
    );
    const again = this.#stages.findIndex((stage) => nameOf(stage) === watched);
    this.#goTo(again >= 0 ? again : Infinity);
  }

  /** @param {number} index */
  #goTo(index) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#index = Math.max(0, Math.min(index, this.#stages.length - 1));
    [...part("passes").children].forEach((chip, i) => press(chip, i === this.#index));
    press(part("play"), false);
    this.#onMove();
  }

  /** @param {number} index */
  #play(index) {
    this.#goTo(index);
    if (this.atEnd) return;
    press(part("play"), true);
    this.#timer = window.setTimeout(() => this.#play(index + 1), STAGE_MILLISECONDS);
  }
}
