// Looks things up in a dungeon.

/** @import {Dungeon, Link, Point} from "./messages.js" */

export class Atlas {
  /** @type {Uint16Array} */
  #owners;
  /** @type {string[]} For each owner, its tiles as SVG path data. */
  #outlines = [];
  /** @type {Link[][]} */
  #links;

  /** @param {Dungeon} dungeon */
  constructor(dungeon) {
    this.dungeon = dungeon;
    const { width, height, ownerRuns } = dungeon;
    this.#owners = new Uint16Array(width * height);
    for (let i = 0, tile = 0; i < ownerRuns.length; tile += ownerRuns[i + 1], i += 2) {
      const [owner, length] = [ownerRuns[i], ownerRuns[i + 1]];
      if (owner === 0) continue;
      this.#owners.fill(owner, tile, tile + length);
      const run = runPath(tile % width, Math.floor(tile / width), length);
      this.#outlines[owner] = (this.#outlines[owner] ?? "") + run;
    }
    this.#links = dungeon.rooms.map(() => []);
    for (const link of dungeon.links) {
      for (const room of [link.fromRoom, link.toRoom]) this.#links[room - 1].push(link);
    }
  }

  /** @param {number} id */
  room(id) {
    return this.dungeon.rooms[id - 1];
  }

  /** @param {number} room */
  linksOf(room) {
    return this.#links[room - 1];
  }

  /** @param {number} owner a room or a link */
  outline(owner) {
    return this.#outlines[owner] ?? "";
  }

  /**
   * The id of the room that the tile is in, or 0.
   * @param {Point} tile
   */
  roomAt({ x, y }) {
    const owner = x >= 0 && x < this.dungeon.width ? this.#owners[y * this.dungeon.width + x] : 0;
    return owner <= this.dungeon.rooms.length ? owner : 0;
  }

  /** @param {number} id */
  nameOf(id) {
    return `${id} ${this.room(id).role}`;
  }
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

/**
 * @param {Link} link
 * @param {number} room
 */
export function across(link, room) {
  return link.fromRoom === room ? link.toRoom : link.fromRoom;
}
