// Looks things up in a dungeon.

/** @import {Dungeon, Link, Point} from "../messages.js" */

/**
 * A key, a copy of one, or a lever.
 * @typedef {object} Key
 * @property {string} name
 * @property {string} kind "kept", "spent" or "switch"
 * @property {number} number from 1, in solving order
 * @property {string} color as in the picture
 * @property {number} room
 * @property {Point} position
 * @property {Point[]} locks a tile of each door that it opens or shuts
 */

export class DungeonIndex {
  /** @type {Uint16Array} */
  #owners;
  /** @type {string[]} For each owner, its tiles as SVG path data. */
  #outlines = [];
  /** @type {Link[][]} */
  #links;

  /**
   * @param {Dungeon} dungeon
   * @param {Record<string, string>} keyColors by name
   */
  constructor(dungeon, keyColors) {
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
    /** @type {Key[]} */
    this.keys = keyNames(dungeon).flatMap((name, index) => {
      const declared = dungeon.keys.find((key) => key.name === name);
      const kind = declared?.kind.replace("KEY_KIND_", "").toLowerCase() ?? "kept";
      const locks = dungeon.links
        .filter((link) => link.keys.includes(name) || link.shutBy.includes(name))
        .flatMap((link) => link.gates.find(({ x, y }) => dungeon.rows[y][x] === "L") ?? []);
      const color = keyColors[name];
      return dungeon.entities
        .filter((entity) => entity.category === "key" && entity.name === name)
        .map(({ room, position }) => ({
          name,
          kind,
          number: index + 1,
          color,
          room,
          position,
          locks,
        }));
    });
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
   * Every key, copy and lever that bears on the link.
   * @param {Link} link
   */
  keysOf(link) {
    return this.keys.filter(({ name }) => link.keys.includes(name) || link.shutBy.includes(name));
  }

  /**
   * The same, with one for each name.
   * @param {Link} link
   */
  namedKeysOf(link) {
    return this.keysOf(link).filter((key, i, all) => all[i - 1]?.name !== key.name);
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

  /** @param {Point} tile */
  #ownerAt({ x, y }) {
    return x >= 0 && x < this.dungeon.width ? this.#owners[y * this.dungeon.width + x] : 0;
  }

  /** @param {number} id */
  nameOf(id) {
    return `${id} ${this.room(id).role}`;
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

/**
 * @param {Link} link
 * @param {number} room
 */
export function across(link, room) {
  return link.fromRoom === room ? link.toRoom : link.fromRoom;
}

/**
 * Such as "secret door", or "corridor".
 * @param {Link} link
 */
export function kindOf({ kind, secret }) {
  return `${secret ? "secret " : ""}${kind.replace("LINK_KIND_", "").toLowerCase()}`;
}
