// Looks things up in a dungeon.

import { RoomGraph, keyKindOf } from "./room_graph.js";

/** @import {Dungeon, Link, Point, Terrain} from "../messages.js" */
/** @import {GraphKey} from "./room_graph.js" */

/** @typedef {GraphKey & {position: Point, locks: Point[]}} Key with a tile of each of its doors */

/**
 * @param {Dungeon} dungeon
 * @param {Record<string, string>} colors by name
 * @returns {Key[]} by number, with the copies of each together
 */
function findKeys(dungeon, colors) {
  return keyNames(dungeon).flatMap((name, index) => {
    const kind = keyKindOf(dungeon.keys.find((key) => key.name === name)?.kind ?? "kept");
    const locks = dungeon.links
      .filter((link) => link.keys.includes(name) || link.shutBy.includes(name))
      .flatMap((link) => link.gates.find(({ x, y }) => dungeon.rows[y][x] === "L") ?? []);
    const key = { name, kind, number: index + 1, color: colors[name], locks };
    return dungeon.entities
      .filter((entity) => entity.category === "key" && entity.name === name)
      .map(({ room, position }) => ({ ...key, room, position }));
  });
}

/** @extends {RoomGraph<Key, Link>} */
export class DungeonIndex extends RoomGraph {
  /** @type {Uint16Array} */
  #owners;
  /** @type {Uint8Array} */
  #terrains;
  /** @type {string[]} For each owner, its tiles as SVG path data. */
  #outlines = [];

  /**
   * @param {Dungeon} dungeon
   * @param {Record<string, string>} keyColors by name
   */
  constructor(dungeon, keyColors) {
    super(dungeon.rooms, dungeon.links, findKeys(dungeon, keyColors), dungeon.criticalPath);
    this.dungeon = dungeon;
    const { width, height, ownerRuns, terrainRuns } = dungeon;
    this.#owners = new Uint16Array(width * height);
    for (let i = 0, tile = 0; i < ownerRuns.length; tile += ownerRuns[i + 1], i += 2) {
      const [owner, length] = [ownerRuns[i], ownerRuns[i + 1]];
      if (owner === 0) continue;
      this.#owners.fill(owner, tile, tile + length);
      const run = runPath(tile % width, Math.floor(tile / width), length);
      this.#outlines[owner] = (this.#outlines[owner] ?? "") + run;
    }
    this.#terrains = new Uint8Array(width * height);
    for (let i = 0, tile = 0; i < terrainRuns.length; tile += terrainRuns[i + 1], i += 2) {
      this.#terrains.fill(terrainRuns[i], tile, tile + terrainRuns[i + 1]);
    }
  }

  /** @param {number} id */
  room(id) {
    return this.dungeon.rooms[id - 1];
  }

  /** @param {number} owner a room or a link */
  outline(owner) {
    return this.#outlines[owner] ?? "";
  }

  /**
   * The id of the room that the tile is in, or 0.
   * @param {Point} tile
   */
  roomAt(tile) {
    return this.room(this.#ownerAt(tile))?.id ?? 0;
  }

  /**
   * @param {Point} tile
   * @returns {Link | undefined}
   */
  linkAt(tile) {
    return this.dungeon.links[this.#ownerAt(tile) - this.dungeon.rooms.length - 1];
  }

  /**
   * @param {Point} tile on the map
   * @returns {Terrain | undefined}
   */
  terrainAt({ x, y }) {
    return this.dungeon.terrains[this.#terrains[y * this.dungeon.width + x] - 1];
  }

  /** @param {Point} tile */
  #ownerAt({ x, y }) {
    return x >= 0 && x < this.dungeon.width ? this.#owners[y * this.dungeon.width + x] : 0;
  }
}

/**
 * The names of a dungeon's keys, in the order in which pictures number them.
 * @param {Dungeon} dungeon
 */
export function keyNames({ solution, entities }) {
  const lying = entities.filter(({ category }) => category === "key").map(({ name }) => name);
  return [...new Set([...solution.map(({ key }) => key), ...lying])];
}

/**
 * SVG path data for a row of tiles.
 * @param {number} x
 * @param {number} y
 * @param {number} length
 */
export function runPath(x, y, length) {
  return `M${x} ${y}h${length}v1h${-length}z`;
}

/**
 * SVG points through the middles of tiles.
 * @param {Point[]} tiles
 */
export function through(tiles) {
  return tiles.map(({ x, y }) => `${x + 0.5},${y + 0.5}`).join(" ");
}
