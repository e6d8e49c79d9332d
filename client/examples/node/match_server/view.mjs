// Keeps a player view up to date, and walks in it tile by tile, as client/library/view.h does in
// C++. It imports nothing, so a match server and a browser can share it. Messages are as
// @grpc/proto-loader gives them with `defaults: true` and `enums: String`.

/**
 * The parts of play.proto that the example uses.
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Rect
 * @typedef {{kind: string, tiles: Point[], facing: string, state: string}} Gate
 * @typedef {{id: number, room: number, back: number, state: string, gates: Gate[]}} Exit
 * @typedef {{room: number, id: number, category: string, name: string, position: Point,
 *   lever: boolean}} Entity
 * @typedef {{revision: number, rooms: {id: number, role: string}[], exits: Exit[],
 *   entities: Entity[], actors: {name: string, room: number}[], quests: {name: string}[],
 *   exitPoint: ?Point, floor: number, entryPoint: ?Point, stairsDown: boolean}} Parts
 * @typedef {{name: string, tile: string, color: string}} Terrain
 * @typedef {Parts & {bounds: Rect, rows: string[], roomRuns: number[], exitRuns: number[],
 *   terrains: Terrain[], terrainRuns: number[], keys: string[]}} View
 * @typedef {{spans: number[], glyphs: string, roomSpans: number[], exitSpans: number[],
 *   terrainSpans: number[], terrains: Terrain[]}} Tiles
 * @typedef {Parts & {since: number, tiles: ?Tiles, goneEntities: {room: number, id: number}[],
 *   moves: {actor: string, room: number}[], holdings: ?object}} Delta
 */

/** @type {Record<string, Point>} */
export const STEPS = {
  FACING_NORTH: {x: 0, y: -1},
  FACING_EAST: {x: 1, y: 0},
  FACING_SOUTH: {x: 0, y: 1},
  FACING_WEST: {x: -1, y: 0},
};

/** @type {(a: Point, b: Point) => boolean} */
export const same = (a, b) => a.x === b.x && a.y === b.y;

/** @type {(bounds: Rect, at: Point) => number} */
const indexOf = (bounds, at) => (at.y - bounds.y) * bounds.width + at.x - bounds.x;

/** @type {(view: View, at: Point) => string} A space for the unknown. */
export const glyphAt = (view, at) => view.rows[at.y - view.bounds.y]?.[at.x - view.bounds.x] ?? " ";

/** @type {(view: View, runs: number[], at: Point) => number} */
function idAt(view, runs, at) {
  if (glyphAt(view, at) === " ") return 0;
  let run = 0;
  for (let left = indexOf(view.bounds, at); left >= runs[run + 1]; run += 2) left -= runs[run + 1];
  return runs[run];
}

/** @type {(view: View, at: Point) => Terrain | undefined} */
export const terrainAt = (view, at) => view.terrains[idAt(view, view.terrainRuns, at) - 1];

/** @type {(was: Rect, bounds: Rect, runs: number[], spans: number[]) => number[]} */
function redraw(was, bounds, runs, spans) {
  const ids = new Int32Array(bounds.width * bounds.height);
  for (let run = 0, tile = 0; run < runs.length; tile += runs[run + 1], run += 2) {
    for (let each = tile; runs[run] && each < tile + runs[run + 1]; ++each) {
      const at = {x: was.x + (each % was.width), y: was.y + Math.floor(each / was.width)};
      ids[indexOf(bounds, at)] = runs[run];
    }
  }
  for (let span = 0; span < spans.length; span += 4) {
    const [x, y, length, id] = spans.slice(span, span + 4);
    ids.fill(id, indexOf(bounds, {x, y}), indexOf(bounds, {x, y}) + length);
  }
  /** @type {number[]} */
  const drawn = [];
  for (const id of ids) {
    if (drawn.at(-2) === id) ++drawn[drawn.length - 1];
    else drawn.push(id, 1);
  }
  return drawn;
}

/**
 * Each drawn tile loses its terrain and gets the delta's. Then those in use are numbered afresh.
 * @type {(view: View, bounds: Rect, tiles: Tiles) => void}
 */
function redrawTerrain(view, bounds, {spans, terrainSpans, terrains}) {
  const listed = [...view.terrains, ...terrains];
  const places = terrains.map(({name}) => listed.findIndex((each) => each.name === name) + 1);
  const runs = redraw(view.bounds, bounds, view.terrainRuns, [
    ...spans.flatMap((number, i) => (i % 3 === 2 ? [number, 0] : number)),
    ...terrainSpans.map((number, i) => (i % 4 === 3 ? places[number - 1] : number)),
  ]);
  const used = [...new Set(runs.filter((number, i) => i % 2 === 0 && number !== 0))];
  const renumbered = runs.map((number, i) => (i % 2 ? number : used.indexOf(number) + 1));
  view.terrains = used.map((number) => listed[number - 1]);
  view.terrainRuns = used.length > 0 ? renumbered : [];
}

/** @type {(view: View, tiles: Tiles) => void} */
function draw(view, tiles) {
  const {spans, glyphs, roomSpans, exitSpans} = tiles;
  const was = view.bounds;
  // Once anything is known, so is the tile 0, 0, which empty bounds stand at.
  let [x, y, right, bottom] = [was.x, was.y, was.x + was.width, was.y + was.height];
  for (let span = 0; span < spans.length; span += 3) {
    [x, right] = [Math.min(x, spans[span]), Math.max(right, spans[span] + spans[span + 2])];
    [y, bottom] = [Math.min(y, spans[span + 1]), Math.max(bottom, spans[span + 1] + 1)];
  }
  const bounds = {x, y, width: right - x, height: bottom - y};
  const rows = Array.from({length: bounds.height}, (_, row) =>
    (" ".repeat(was.x - x) + (view.rows[y + row - was.y] ?? "")).padEnd(bounds.width));
  for (let span = 0, next = 0; span < spans.length; next += spans[span + 2], span += 3) {
    const [column, row, length] = [spans[span] - x, spans[span + 1] - y, spans[span + 2]];
    rows[row] = rows[row].slice(0, column) + glyphs.slice(next, next + length) +
      rows[row].slice(column + length);
  }
  view.roomRuns = redraw(was, bounds, view.roomRuns, roomSpans);
  view.exitRuns = redraw(was, bounds, view.exitRuns, exitSpans);
  redrawTerrain(view, bounds, tiles);
  view.rows = rows;
  view.bounds = bounds;
}

/**
 * @template T
 * @param {T[]} list Sorted by `compare`.
 * @param {T[]} items
 * @param {(a: T, b: T) => number} compare
 */
function addOrReplace(list, items, compare) {
  for (const item of items) {
    const place = list.findIndex((each) => compare(each, item) >= 0);
    if (place < 0) list.push(item);
    else list.splice(place, compare(list[place], item) === 0 ? 1 : 0, item);
  }
}

/** @type {(view: View, delta: Delta) => void} Throws if a delta has been missed. */
export function applyDelta(view, delta) {
  if (delta.since !== view.revision) {
    throw new Error(`the delta applies to revision ${delta.since}, not ${view.revision}`);
  }
  if (delta.floor) {
    for (const [field, value] of Object.entries(view)) {
      if (Array.isArray(value)) Object.assign(view, {[field]: []});
    }
    const {floor, entryPoint} = delta;
    const bounds = {x: 0, y: 0, width: 0, height: 0};
    Object.assign(view, {floor, entryPoint, bounds, exitPoint: null, stairsDown: false});
  }
  view.revision = delta.revision;
  if (delta.tiles) draw(view, delta.tiles);
  addOrReplace(view.rooms, delta.rooms, (a, b) => a.id - b.id);
  addOrReplace(view.exits, delta.exits, (a, b) => a.id - b.id);
  addOrReplace(view.entities, delta.entities, (a, b) => a.room - b.room || a.id - b.id);
  addOrReplace(view.quests, delta.quests, (a, b) => +(a.name > b.name) - +(a.name < b.name));
  for (const {room, id} of delta.goneEntities) {
    view.entities = view.entities.filter((entity) => entity.room !== room || entity.id !== id);
  }
  if (delta.actors.length > 0) view.actors = delta.actors;
  for (const {actor, room} of delta.moves) {
    view.actors = view.actors
      .map((each) => (each.name === actor ? {...each, room} : each))
      .filter((each) => each.room !== 0);
  }
  Object.assign(view, delta.holdings);
  view.exitPoint = delta.exitPoint ?? view.exitPoint;
  view.stairsDown ||= delta.stairsDown;
}

/** @type {(view: View, at: Point) => string | undefined} The direction of any stairs on a tile. */
export function stairsAt({floor, entryPoint, exitPoint, stairsDown}, at) {
  if (stairsDown && exitPoint && same(exitPoint, at)) return "STAIRS_DIRECTION_DOWN";
  return floor > 1 && entryPoint && same(entryPoint, at) ? "STAIRS_DIRECTION_UP" : undefined;
}

/**
 * What it takes for the actor to step from its tile to one of the four next to it.
 * @type {(view: View, actor: string, from: Point, to: Point) =>
 *   {kind: "blocked" | "walk" | "enter" | "unlock" | "jump", exit?: number}}
 */
export function checkStep(view, actor, from, to) {
  const room = view.actors.find((each) => each.name === actor)?.room;
  const back = {x: from.x - to.x, y: from.y - to.y};
  if (!room || Math.abs(back.x) + Math.abs(back.y) !== 1 || "#O:".includes(glyphAt(view, to))) {
    return {kind: "blocked"};
  }
  if (idAt(view, view.roomRuns, to) === room) return {kind: "walk"};

  /** @type {(exit: Exit, at: Point) => Gate | undefined} */
  const gateOn = (exit, at) => exit.gates.find((gate) => gate.tiles.some((tile) => same(tile, at)));
  const inRoom = idAt(view, view.roomRuns, from) === room;
  const onExit = inRoom ? to : from;
  const id = idAt(view, view.exitRuns, onExit);
  const exit = view.exits.find((each) => each.room === room &&
    ((id !== 0 && (each.id === id || each.back === id)) || gateOn(each, onExit)));
  if (!exit) return {kind: "blocked"};
  if (idAt(view, view.exitRuns, to) === 0) {
    return {kind: exit.state === "EXIT_STATE_OPEN" ? "enter" : "blocked", exit: exit.id};
  }
  // Whoever is in a corridor when a gate shuts behind it can still go back to its room.
  const gate = gateOn(exit, to);
  if (!gate || gate === gateOn(exit, from) || same(STEPS[gate.facing], back) ||
      (!inRoom && gate.kind === "GATE_KIND_OPENING")) {
    return {kind: "walk", exit: exit.id};
  }
  if (gate.state === "GATE_STATE_CLOSED") return {kind: "unlock", exit: exit.id};
  if (gate.state !== "GATE_STATE_OPEN") return {kind: "blocked", exit: exit.id};
  return {kind: gate.kind === "GATE_KIND_DROP" ? "jump" : "walk", exit: exit.id};
}
