// Lays the room graph out on a lattice: the critical path along row 0, and each tree of side rooms
// above or below it, running to the right. Only the links that close a loop can cross another.

import { across } from "./room_graph.js";

/** @import {Point} from "../messages.js" */
/** @import {GraphLink, RoomGraph} from "./room_graph.js" */

/**
 * Hangs each side room from the neighbour that is nearest to the path.
 * @param {RoomGraph} graph
 */
function spanningTrees(graph) {
  const rooms = [...graph.path];
  /** @type {Map<number, number[]>} */
  const children = new Map(rooms.map((room) => [room, []]));
  /** @type {Set<GraphLink>} */
  const links = new Set();
  for (const room of rooms) {
    for (const link of graph.linksOf(room)) {
      const child = across(link, room);
      if (children.has(child)) continue;
      children.set(child, []).get(room)?.push(child);
      links.add(link);
      rooms.push(child);
    }
  }
  /** @type {number[]} By room: the rooms in its longest chain, itself included. */
  const depths = [];
  for (const room of rooms.reverse()) {
    const own = children.get(room)?.sort((a, b) => depths[b] - depths[a]) ?? [];
    depths[room] = 1 + (depths[own[0]] ?? 0);
  }
  return { childrenOf: (/** @type {number} */ room) => children.get(room) ?? [], depths, links };
}

/**
 * @param {RoomGraph} graph
 * @returns {{places: Point[], treeLinks: Set<GraphLink>}} a column and a row for each room, by id
 */
export function layOutGraph(graph) {
  const { childrenOf, depths, links } = spanningTrees(graph);
  /** @type {Point[]} */
  const places = [];
  /** @type {Record<number, number[]>} Above (-1) and below (1): the rows taken in each column. */
  const skylines = { [-1]: [], 1: [] };
  /**
   * The nearest row that is free for the room's longest chain.
   * @param {number} room
   * @param {number} column
   * @param {number} side
   */
  const freeRow = (room, column, side) =>
    1 +
    Math.max(...Array.from({ length: depths[room] }, (_, i) => skylines[side][column + i] ?? 0));
  /**
   * Its longest chain takes one row. Others hang from that from right to left, so that the gap
   * after each fork is still clear for the link that leaves it.
   * @param {number} room
   * @param {number} column
   * @param {number} side
   * @param {number} row
   */
  function place(room, column, side, row = freeRow(room, column, side)) {
    places[room] = { x: column, y: side * row };
    skylines[side][column] = row;
    const [longest, ...others] = childrenOf(room);
    if (longest) place(longest, column + 1, side, row);
    for (const child of others) place(child, column + 1, side);
  }

  for (const [step, room] of [...graph.path.entries()].reverse()) {
    places[room] = { x: step, y: 0 };
    for (const child of childrenOf(room)) {
      place(child, step + 1, freeRow(child, step + 1, -1) <= freeRow(child, step + 1, 1) ? -1 : 1);
    }
  }
  return { places, treeLinks: links };
}
