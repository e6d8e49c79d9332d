// The room graph beside the map, with where each key lies and the gates that it opens.

import { byId, svg, svgText } from "../dom.js";
import { layOutGraph } from "./graph_layout.js";
import { lineLegend } from "./snapshot.js";
import { Viewport } from "./viewport.js";

/** @import {Link, Point, Room} from "../messages.js" */
/** @import {DungeonIndex, Key} from "./dungeon_index.js" */

// In the drawing's own units, of which a letter is about half.
const COLUMN = 6;
const ROW = { least: 1.6, most: 3 }; // A graph with few rows spreads them, to fill its frame.
const FRAME_SHAPE = 0.16; // The height that its rows may take, as a share of its width.
const ROOM = { width: 4.3, height: 1.2 };
const FORK = 2.45; // How far right of a room's middle its branches turn away.
const GATE = 2.8; // How far left of a room's middle its gate stands.
const BOW = { x: 2.8, y: 1.2 }; // How far a loop's link swings out, so as not to hide behind rooms.
const MARGIN = { x: 2.6, y: 1.1 };
const LEGEND_HEIGHT = 1.2;
const LEAST_FIT_SCALE = 7; // At which its letters can still be read.
const MOST_LABEL_LETTERS = 9;

/** @param {Point} middle a room's */
function boxAround({ x, y }) {
  return { x: x - ROOM.width / 2, y: y - ROOM.height / 2, ...ROOM };
}

const KEY_LEGENDS = {
  kept: "● key · ■ its lock",
  spent: "◆ a lock that uses up its key",
  switch: "+ a lever, and what it opens · − what it shuts",
};

/**
 * @param {Key} key
 * @param {Point} place
 * @param {"gate" | "held-key"} sign a square on a link, or a disc on a room
 * @param {boolean} shuts whether it is a switch that shuts this link
 */
function drawKeyNumber({ kind, number, color }, { x, y }, sign, shuts = false) {
  const square = { x: x - 0.5, y: y - 0.5, width: 1, height: 1 };
  const transform = `rotate(${kind === "spent" ? 45 : 0} ${x} ${y})`;
  const label = kind === "switch" ? `${shuts ? "−" : "+"}${number}` : `${number}`;
  return svg("g", { class: sign }, [
    svg("rect", { ...square, rx: sign === "gate" ? 0.1 : 0.5, fill: color, transform }),
    svgText(label, { x, y, "font-size": label.length > 1 ? 0.6 : 0.8 }),
  ]);
}

/**
 * The line of a link, and the place on it for its gate.
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} inTree
 */
function routeOf(from, to, inTree) {
  if (inTree) {
    const [left, right] = from.x < to.x ? [from, to] : [to, from];
    const d = `M${left.x} ${left.y}h${FORK}V${right.y}H${right.x}`;
    return { d, gate: { x: right.x - GATE, y: right.y }, angle: from === left ? 0 : 180 };
  }
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const bowed = (/** @type {number} */ by) => ({
    x: (from.x + to.x) / 2 + by * BOW.x * Math.sin(angle),
    y: (from.y + to.y) / 2 - by * BOW.y * Math.cos(angle),
  });
  const d = `M${from.x} ${from.y}Q${bowed(2).x} ${bowed(2).y} ${to.x} ${to.y}`;
  return { d, gate: bowed(1), angle: (angle * 180) / Math.PI };
}

/**
 * @param {Room} room
 * @param {Point} place
 * @param {boolean} onPath
 */
function drawRoom({ id, role }, place, onPath) {
  const fits = role.length <= MOST_LABEL_LETTERS;
  return svg("g", { class: onPath ? "room on-path" : "room", "data-room": id }, [
    svg("rect", { ...boxAround(place), rx: 0.4 }),
    svgText(fits ? role : `${role.slice(0, MOST_LABEL_LETTERS - 2)}…`, place),
  ]);
}

/**
 * From the lattice to the drawing's units.
 * @param {Point[]} cells by room
 */
function spreadOut(cells) {
  const rows = Object.values(cells).map(({ y }) => y);
  const [top, bottom] = [Math.min(...rows), Math.max(...rows)];
  const width = COLUMN * Math.max(...Object.values(cells).map(({ x }) => x));
  const row = Math.max(ROW.least, Math.min(ROW.most, (FRAME_SHAPE * width) / (bottom - top + 1)));
  return {
    places: cells.map(({ x, y }) => ({ x: MARGIN.x + x * COLUMN, y: MARGIN.y + (y - top) * row })),
    size: {
      width: 2 * MARGIN.x + width,
      height: 2 * MARGIN.y + (bottom - top) * row + LEGEND_HEIGHT,
    },
  };
}

/**
 * The graph's elements from the bottom up, and the kinds of line among them.
 * @param {DungeonIndex} index
 * @param {Point[]} places by room
 * @param {Set<Link>} treeLinks
 */
function drawGraph(index, places, treeLinks) {
  const { rooms, links, criticalPath } = index.dungeon;
  const steps = new Map(criticalPath.map((room, step) => [room, step]));
  const isOnPath = (/** @type {Link} */ { fromRoom, toRoom }) =>
    Math.abs((steps.get(fromRoom) ?? NaN) - (steps.get(toRoom) ?? NaN)) === 1;

  /** @type {Set<string>} */
  const kinds = new Set();
  /** @type {SVGElement[]} */
  const gates = [];
  const pathLast = [...links].sort((a, b) => Number(isOnPath(a)) - Number(isOnPath(b)));
  const lines = pathLast.map((link) => {
    const inTree = isOnPath(link) || treeLinks.has(link);
    const route = routeOf(places[link.fromRoom], places[link.toRoom], inTree);
    let kind = isOnPath(link) ? "path" : inTree ? "branch" : "loop";
    if (link.secret) kind = "secret";
    if (link.opensFrom) kind = "barred";
    if (link.kind === "LINK_KIND_DROP") kind = "drop";
    if (kind === "barred" || kind === "drop") {
      const angle = route.angle + (link.opensFrom === link.toRoom ? 180 : 0);
      const transform = `translate(${route.gate.x} ${route.gate.y}) rotate(${angle})`;
      gates.push(svg("path", { class: "arrow", d: "M-.5 -.45L.5 0L-.5 .45z", transform }));
    }
    kinds.add(kind);
    index.namedKeysOf(link).forEach((key, i, { length }) => {
      const place = { x: route.gate.x, y: route.gate.y + i - (length - 1) / 2 };
      gates.push(drawKeyNumber(key, place, "gate", link.shutBy.includes(key.name)));
    });
    return svg("path", { class: `line ${kind}`, d: route.d });
  });
  const heldKeys = index.keys.map((key, i) => {
    const before = index.keys.slice(0, i).filter(({ room }) => room === key.room).length;
    const { x, y } = places[key.room];
    return drawKeyNumber(
      key,
      { x: x + ROOM.width / 2 - 0.2 - before, y: y - ROOM.height / 2 },
      "held-key",
    );
  });
  const nodes = rooms.map((room) => drawRoom(room, places[room.id], steps.has(room.id)));
  return { elements: [...lines, ...nodes, ...gates, ...heldKeys], kinds: [...kinds] };
}

export class Graph {
  #drawing = byId("graph-drawing", SVGSVGElement);
  #viewport;
  /** @type {Point[]} By room. */
  #places = [];

  /** @param {(room: number) => void} onPick gets 0 for a click on no room */
  constructor(onPick) {
    this.#viewport = new Viewport(byId("graph"), this.#drawing, {
      leastFitScale: LEAST_FIT_SCALE,
      onClick: ({ x, y }) => {
        const near = (/** @type {Point | undefined} */ place) =>
          place && Math.abs(place.x - x) < COLUMN / 2 && Math.abs(place.y - y) < ROW.least / 2;
        onPick(Math.max(0, this.#places.findIndex(near)));
      },
    });
  }

  /** @param {DungeonIndex | undefined} index */
  load(index) {
    this.#places = [];
    this.#drawing.replaceChildren();
    byId("graph-legend").replaceChildren();
    if (!index) return;
    const { places: cells, treeLinks } = layOutGraph(index);
    const { places, size } = spreadOut(cells);
    const { elements, kinds } = drawGraph(index, places, treeLinks);
    this.#places = places;
    this.#drawing.append(...elements);
    const keyLegend = Object.entries(KEY_LEGENDS)
      .filter(([kind]) => index.keys.some((key) => key.kind === kind))
      .map(([, words]) => words)
      .join(" · ");
    byId("graph-legend").append(keyLegend, ...lineLegend(kinds));
    this.#viewport.resize(size);
  }

  /** @param {number} room 0 for none */
  select(room) {
    this.#drawing.querySelector(".selected")?.classList.remove("selected");
    this.#drawing.querySelector(`[data-room="${room}"]`)?.classList.add("selected");
    const place = this.#places[room];
    if (place) this.#viewport.reveal(boxAround(place));
  }

  fit() {
    this.#viewport.fit();
  }
}
