// Lays any graph out on a lattice, with short links that seldom cross or pass behind a room. It
// sketches the graph so that distances on paper match those in links, and then anneals the sketch.

/** @import {Point} from "../messages.js" */
/** @typedef {[number, number]} Pair two rooms, each by its place in the list from 0 */

const SKETCH_PULLS = { perPair: 30, most: 1_000_000 };
const MOST_TRIES = 4; // Each from a sketch of its own, until one has no flaw.
const MOVES_PER_ROOM = 400;
const MOST_WORK = 6_000_000; // Moves times the graph's size. It bounds the wait for a huge graph.
const HEAT = 3; // The rise in cost that is usually accepted at first. A unit link costs 1.
const CROSSING_COST = 12;
const HIDING_COST = 16; // A link that passes behind a room seems to join it.
const HALF_ROOM = { x: 0.4, y: 0.3 }; // In cells.
const REACH = 2; // The farthest that a room is moved at once, in cells.

/** Numbers from 0 to 1 that are the same each time, so that a graph keeps its drawing. */
function randomNumbers() {
  let state = 1;
  return () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
}

/**
 * The fewest links from one room to each. Rooms that are not joined count as far apart.
 * @param {number[][]} neighbours
 * @param {number} from
 */
function distancesFrom(neighbours, from) {
  const distances = new Uint16Array(neighbours.length);
  const queue = [from];
  for (const room of queue) {
    for (const next of neighbours[room]) {
      if (next === from || distances[next]) continue;
      distances[next] = distances[room] + 1;
      queue.push(next);
    }
  }
  return distances.map((distance) => distance || Math.sqrt(neighbours.length));
}

/**
 * Pulls random pairs of rooms towards their distance in links, ever more gently.
 * @param {Uint16Array[]} distances
 * @param {() => number} random
 */
function sketch(distances, random) {
  const count = distances.length;
  const points = distances.map(() => ({ x: random(), y: random() }));
  const pulls = Math.min(SKETCH_PULLS.most, SKETCH_PULLS.perPair * count * count);
  for (let pull = 0; pull < pulls; ++pull) {
    const [i, j] = [Math.floor(random() * count), Math.floor(random() * count)];
    const [a, b, wanted] = [points[i], points[j], distances[i][j]];
    const apart = Math.hypot(a.x - b.x, a.y - b.y);
    if (apart === 0) continue;
    const strength = Math.min(1, (0.1 * (100 * count) ** (1 - pull / pulls)) / wanted ** 2);
    const share = (strength * (apart - wanted)) / (2 * apart);
    const [x, y] = [share * (a.x - b.x), share * (a.y - b.y)];
    points[i] = { x: a.x - x, y: a.y - y };
    points[j] = { x: b.x + x, y: b.y + y };
  }
  return points;
}

/**
 * Gives each room the free cell nearest to its point, once the points are stretched over them all.
 * @param {Point[]} points
 * @param {Point} size in cells
 */
function snap(points, size) {
  const stretched = (/** @type {"x" | "y"} */ axis) => {
    const values = points.map((point) => point[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return values.map((value) => ((value - least) / (most - least || 1)) * (size[axis] - 1));
  };
  const [xs, ys] = [stretched("x"), stretched("y")];
  const free = Array.from({ length: size.x * size.y }, (_, i) => ({
    x: i % size.x,
    y: Math.floor(i / size.x),
  }));
  return points.map((_, room) => {
    const gaps = free.map(({ x, y }) => (x - xs[room]) ** 2 + (y - ys[room]) ** 2);
    return free.splice(gaps.indexOf(Math.min(...gaps)), 1)[0];
  });
}

/** @type {(a: Point, b: Point, c: Point) => number} Its sign says on which side of ab c lies. */
const side = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

/** @type {(a: Point, b: Point, c: Point, d: Point) => boolean} */
export const cross = (a, b, c, d) =>
  side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;

/** @type {(a: Point, b: Point, room: Point) => boolean} Whether ab passes behind a third room. */
export const hides = (a, b, room) =>
  (a.x - room.x) * (b.x - room.x) <= 0 &&
  (a.y - room.y) * (b.y - room.y) <= 0 &&
  room !== a &&
  room !== b &&
  Math.abs(side(a, b, room)) <
    HALF_ROOM.x * Math.abs(b.y - a.y) + HALF_ROOM.y * Math.abs(b.x - a.x);

/**
 * What a link's crossings cost, and the rooms behind which it passes.
 * @param {Point[]} cells
 * @param {Pair[]} pairs
 * @param {Point} a
 * @param {Point} b
 */
function flawsOf(cells, pairs, a, b) {
  let cost = 0;
  for (const pair of pairs) if (cross(a, b, cells[pair[0]], cells[pair[1]])) cost += CROSSING_COST;
  for (const cell of cells) if (hides(a, b, cell)) cost += HIDING_COST;
  return cost;
}

/**
 * Moves or swaps rooms at random, and keeps ever fewer of the changes that make things worse.
 * @param {Point[]} cells changed in place
 * @param {Pair[]} pairs
 * @param {number[][]} neighbours
 * @param {Point} size
 * @param {number} moves
 * @param {() => number} random
 */
function anneal(cells, pairs, neighbours, size, moves, random) {
  const costOf = (/** @type {number} */ room) => {
    if (room < 0) return 0;
    const here = cells[room];
    let cost = 0;
    for (const next of neighbours[room]) {
      const there = cells[next];
      cost += ((here.x - there.x) ** 2 + (here.y - there.y) ** 2) ** 0.75;
      cost += flawsOf(cells, pairs, here, there);
    }
    for (const pair of pairs) if (hides(cells[pair[0]], cells[pair[1]], here)) cost += HIDING_COST;
    return cost;
  };
  const below = (/** @type {number} */ count) => Math.floor(random() * count);
  for (let move = 0; move < moves; ++move) {
    const room = below(cells.length);
    const from = cells[room];
    const near = cells[neighbours[room][below(neighbours[room].length + 1)] ?? room];
    const [x, y] = [near.x, near.y].map((at) => at + below(2 * REACH + 1) - REACH);
    if (x < 0 || y < 0 || x >= size.x || y >= size.y) continue;
    const other = cells.findIndex((cell) => cell.x === x && cell.y === y);
    const swap = (/** @type {Point} */ own, /** @type {Point} */ others) => {
      if (other >= 0) cells[other] = others;
      cells[room] = own;
    };
    const allowed = costOf(room) + costOf(other) - HEAT * (1 - move / moves) * Math.log(random());
    swap({ x, y }, from);
    if (costOf(room) + costOf(other) > allowed) swap(from, { x, y });
  }
}

/**
 * @param {(Point | undefined)[]} known for each room, where it is on a map, if there is one
 * @param {Pair[]} pairs the links
 * @param {Point} size the columns and rows that it may use, with a cell for each room at least
 * @returns {Point[]} a cell for each room
 */
export function untangle(known, pairs, size) {
  /** @type {number[][]} */
  const neighbours = known.map(() => []);
  for (const [a, b] of pairs) {
    neighbours[a].push(b);
    neighbours[b].push(a);
  }
  const mapped = known.filter((point) => point !== undefined);
  const distances = mapped.length ? [] : known.map((_, room) => distancesFrom(neighbours, room));
  const random = randomNumbers();
  let movesLeft = Math.floor(MOST_WORK / (known.length + pairs.length));
  let best = { cells: mapped, flaws: Infinity };
  for (let i = 0; i < MOST_TRIES && best.flaws > 0 && movesLeft > 0; ++i) {
    const cells = snap(mapped.length ? mapped : sketch(distances, random), size);
    const moves = Math.min(movesLeft, MOVES_PER_ROOM * cells.length);
    anneal(cells, pairs, neighbours, size, moves, random);
    movesLeft -= moves;
    const flaws = pairs.reduce((sum, [a, b]) => sum + flawsOf(cells, pairs, cells[a], cells[b]), 0);
    if (flaws < best.flaws) best = { cells, flaws };
  }
  return best.cells;
}
