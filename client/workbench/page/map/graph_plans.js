// Where the room graph's rooms and links are drawn: in a strip along the path, or spread over a
// page. Lengths are in the drawing's own units, of which a letter is about half.

import { layOutGraph } from "./graph_layout.js";
import { cross, hides, untangle } from "./untangle.js";

/** @import {Point} from "../messages.js" */
/** @import {GraphLink, RoomGraph} from "./room_graph.js" */
/** @import {Pair} from "./untangle.js" */
/** @typedef {{width: number, height: number}} Size */

/**
 * @typedef {object} Route
 * @property {string} d the line, as SVG path data
 * @property {Point} gate the place on it for its signs
 * @property {number} angle its direction there, in radians
 * @property {boolean} [detour] whether it lies over the rooms, and so seems to join no others
 * @property {boolean} [loop] whether it is drawn apart from the others, as one that closes a loop
 */

/**
 * @typedef {object} Plan
 * @property {Size} size
 * @property {Size & {letters: number, lines: number}} box each room's, and the text that it holds
 * @property {Point[]} places the middles of the rooms, by id
 * @property {(link: GraphLink) => Route} routeOf
 */

const STRIP = {
  box: { width: 4.3, height: 1.2, letters: 9, lines: 1 },
  column: 6,
  row: { least: 1.6, most: 3 }, // A graph with few rows spreads them, to fill its frame.
  shape: 0.16, // The height that its rows may take, as a share of its width.
  fork: 2.45, // How far right of a room's middle its branches turn away.
  gate: 2.8, // How far left of a room's middle its gate stands.
  bow: { x: 2.8, y: 1.2 }, // How far a loop's link swings out, so as not to hide behind rooms.
};
const PAGE = {
  letters: { least: 4, most: 14, width: 0.48 },
  padding: 0.6,
  gap: { x: 2.1, y: 2 }, // Between two rooms, for the signs on their link.
  cellsPerRoom: 1.8, // The spare ones let links pass.
  bow: 1.3, // Between links that join the same two rooms.
  aside: 0.33, // How far along a link that crosses another its signs stand.
  least: { width: 28, height: 24 }, // A small graph is not blown up to fill its frame.
};
const DETOURS = [1, -1, 0.5, -0.5, 0.25, -0.25, 1.5, -1.5]; // As shares of the usual bow.
const DETOUR_STEPS = 64;
const OVERLAP = 0.1; // How far a detour reaches into the rooms that it joins.
const HALF_SIGN = 0.5;
const MARGIN = { x: 0.5, y: 0.6, legend: 1.2 };

/**
 * @param {Point} from
 * @param {Point} to
 * @param {Point} bow how far it swings out to its left, if it runs down and if it runs across
 * @returns {Route}
 */
function curve(from, to, bow) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const bowed = (/** @type {number} */ by) => ({
    x: (from.x + to.x) / 2 + by * bow.x * Math.sin(angle),
    y: (from.y + to.y) / 2 - by * bow.y * Math.cos(angle),
  });
  const d = `M${from.x} ${from.y}Q${bowed(2).x} ${bowed(2).y} ${to.x} ${to.y}`;
  return { d, gate: bowed(1), angle };
}

/**
 * Points at even steps along a curve.
 * @param {Point} from
 * @param {Point} middle
 * @param {Point} to
 */
function samplesOf(from, middle, to) {
  return Array.from({ length: DETOUR_STEPS + 1 }, (_, step) => {
    const t = step / DETOUR_STEPS;
    const at = (/** @type {"x" | "y"} */ axis) =>
      (1 - t) * (1 - 2 * t) * from[axis] +
      4 * t * (1 - t) * middle[axis] +
      t * (2 * t - 1) * to[axis];
    return { x: at("x"), y: at("y") };
  });
}

/**
 * The curve that meets the fewest rooms, from the edge of one end to that of the other, with its
 * signs as near its middle as they can be without covering a room.
 * @param {Point} from
 * @param {Point} to
 * @param {Point} bow the usual one
 * @param {Pick<Plan, "places" | "box">} plan
 * @returns {Route}
 */
function detour(from, to, bow, { places, box }) {
  /** @type {(rooms: Point[], margin: number) => (point: Point) => boolean} */
  const clearOf = (rooms, margin) => (point) =>
    rooms.every(
      ({ x, y }) =>
        Math.abs(point.x - x) > box.width / 2 + margin ||
        Math.abs(point.y - y) > box.height / 2 + margin,
    );
  const rooms = Object.values(places);
  const routes = DETOURS.map((share) => {
    const { gate, angle } = curve(from, to, { x: share * bow.x, y: share * bow.y });
    const points = samplesOf(from, gate, to).filter(clearOf([from, to], -OVERLAP));
    return {
      gate,
      angle,
      points,
      met: points.length - points.filter(clearOf(rooms, -OVERLAP)).length,
    };
  });
  const { gate, angle, points } = routes.sort((a, b) => a.met - b.met)[0];
  const away = (/** @type {Point} */ { x, y }) => Math.hypot(x - gate.x, y - gate.y);
  const free = points.filter(clearOf(rooms, HALF_SIGN)).sort((a, b) => away(a) - away(b));
  const d = `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  return { d, gate: free[0] ?? gate, angle, detour: true };
}

/**
 * From a lattice to the drawing's units.
 * @param {Point[]} cells by room
 * @param {Point} pitch
 * @param {Plan["box"]} box
 * @param {Size} least
 */
function spreadOut(cells, pitch, box, least = { width: 0, height: 0 }) {
  const [xs, ys] = [Object.values(cells).map(({ x }) => x), Object.values(cells).map(({ y }) => y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  const width = Math.max(least.width, (right - left) * pitch.x + box.width + 2 * MARGIN.x);
  const height = Math.max(least.height, (bottom - top) * pitch.y + box.height + 2 * MARGIN.y);
  const places = cells.map(({ x, y }) => ({
    x: width / 2 + (x - (left + right) / 2) * pitch.x,
    y: height / 2 + (y - (top + bottom) / 2) * pitch.y,
  }));
  return { box, places, size: { width, height: height + MARGIN.legend } };
}

/**
 * @param {RoomGraph} graph one with a path
 * @returns {Plan}
 */
export function planStrip(graph) {
  const { places: cells, treeLinks } = layOutGraph(graph);
  const rows = new Set(Object.values(cells).map(({ y }) => y)).size;
  const width = STRIP.column * Math.max(...Object.values(cells).map(({ x }) => x));
  const row = Math.max(STRIP.row.least, Math.min(STRIP.row.most, (STRIP.shape * width) / rows));
  const spread = spreadOut(cells, { x: STRIP.column, y: row }, STRIP.box);
  /** @param {GraphLink} link */
  function routeOf(link) {
    const [from, to] = [spread.places[link.fromRoom], spread.places[link.toRoom]];
    if (!treeLinks.has(link) && !graph.isOnPath(link)) {
      return { ...detour(from, to, STRIP.bow, spread), loop: true };
    }
    const [left, right] = from.x < to.x ? [from, to] : [to, from];
    const d = `M${left.x} ${left.y}h${STRIP.fork}V${right.y}H${right.x}`;
    return { d, gate: { x: right.x - STRIP.gate, y: right.y }, angle: from === left ? 0 : Math.PI };
  }
  return { ...spread, routeOf };
}

/** The last page's cells: most edits of a recipe leave its graph as it was. */
let kept = { request: "", cells: /** @type {Point[]} */ ([]) };

/**
 * @param {RoomGraph} graph
 * @param {number} shape the frame's width over its height
 * @returns {Plan}
 */
export function planPage({ rooms, links }, shape) {
  const longest = Math.max(...rooms.flatMap(({ name, role }) => [name.length, role.length]));
  const letters = Math.max(PAGE.letters.least, Math.min(PAGE.letters.most, longest));
  const lines = rooms.some(({ name }) => name) ? 2 : 1;
  const width = letters * PAGE.letters.width + PAGE.padding;
  const box = { width, height: 0.7 * lines + PAGE.padding, letters, lines };
  const pitch = { x: box.width + PAGE.gap.x, y: box.height + PAGE.gap.y };
  const cells = PAGE.cellsPerRoom * rooms.length;
  const columns = Math.ceil(Math.sqrt((cells * shape * pitch.y) / pitch.x));
  const size = { x: columns, y: Math.ceil(cells / columns) };

  const centers = rooms.map(({ center }) => center);
  const pairs = links.map((link) => /** @type {Pair} */ ([link.fromRoom - 1, link.toRoom - 1]));
  const request = JSON.stringify([centers, pairs, size]);
  if (request !== kept.request) kept = { request, cells: untangle(centers, pairs, size) };
  /** @type {Point[]} */
  const byId = [];
  kept.cells.forEach((cell, i) => (byId[i + 1] = cell));
  const spread = spreadOut(byId, pitch, box, PAGE.least);

  /** @param {GraphLink} link */
  function routeOf(link) {
    const ends = [link.fromRoom, link.toRoom];
    const [[from, to], [a, b]] = [spread.places, byId].map((all) => ends.map((room) => all[room]));
    const hasEnd = (/** @type {number} */ room) => ends.includes(room);
    const twins = links.filter((other) => hasEnd(other.fromRoom) && hasEnd(other.toRoom));
    const apart = Math.sign(ends[1] - ends[0]) * (2 * twins.indexOf(link) - twins.length + 1);
    if (!apart && kept.cells.some((cell) => hides(a, b, cell)))
      return detour(from, to, { x: pitch.x / 2, y: pitch.y / 2 }, spread);
    const route = curve(from, to, { x: PAGE.bow * apart, y: PAGE.bow * apart });
    // Links of a lattice tend to cross at their middles, where a sign would be on both.
    const crossed = pairs.some(([c, d]) => cross(a, b, kept.cells[c], kept.cells[d]));
    if (!crossed || apart) return route;
    const { aside } = PAGE;
    const gate = { x: from.x + aside * (to.x - from.x), y: from.y + aside * (to.y - from.y) };
    return { ...route, gate };
  }
  return { ...spread, routeOf };
}
