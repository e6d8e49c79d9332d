// Rooms, links and keys, without tiles: a dungeon's, or those of a flow that gives none.

/** @import {Flow, Link, Point, Room} from "../messages.js" */

/** @typedef {Pick<Room, "id" | "role" | "name"> & {center?: Point}} GraphRoom */
/** @typedef {Omit<Link, "gates" | "path"> & {stretch?: string}} GraphLink */

/**
 * A key, a copy of one, or a lever.
 * @typedef {object} GraphKey
 * @property {string} name
 * @property {string} kind "kept", "spent" or "switch"
 * @property {number} number from 1
 * @property {string} color as in the picture
 * @property {number} room 0 if it lies in none of these
 */

/**
 * @template {GraphKey} [K=GraphKey]
 * @template {GraphLink} [L=GraphLink]
 */
export class RoomGraph {
  /** @type {L[][]} */
  #links;
  /** @type {Map<number, number>} */
  #steps;

  /**
   * @param {GraphRoom[]} rooms with the ids from 1
   * @param {L[]} links
   * @param {K[]} keys the copies of each together
   * @param {number[]} path the critical path, if there is one
   */
  constructor(rooms, links, keys, path) {
    this.rooms = rooms;
    this.links = links;
    this.keys = keys;
    this.path = path;
    this.#steps = new Map(path.map((room, step) => [room, step]));
    this.#links = rooms.map(() => []);
    for (const link of links) {
      for (const room of [link.fromRoom, link.toRoom]) this.#links[room - 1].push(link);
    }
  }

  /** @param {number} room */
  linksOf(room) {
    return this.#links[room - 1];
  }

  /** @param {GraphLink} link */
  isOnPath({ fromRoom, toRoom }) {
    return Math.abs((this.#steps.get(fromRoom) ?? NaN) - (this.#steps.get(toRoom) ?? NaN)) === 1;
  }

  /**
   * Every key, copy and lever that bears on the link.
   * @param {GraphLink} link
   */
  keysOf(link) {
    return this.keys.filter(({ name }) => link.keys.includes(name) || link.shutBy.includes(name));
  }

  /**
   * The same, with one for each name.
   * @param {GraphLink} link
   */
  namedKeysOf(link) {
    return this.keysOf(link).filter((key, i, all) => all[i - 1]?.name !== key.name);
  }

  /** @param {number} id */
  nameOf(id) {
    const { name, role } = this.rooms[id - 1];
    return `${id} ${name || role}`;
  }
}

export class FlowGraph extends RoomGraph {
  /**
   * @param {Flow} flow
   * @param {Record<string, string>} keyColors by name
   */
  constructor(flow, keyColors) {
    const ids = new Map(flow.rooms.map(({ name }, i) => [name, i + 1]));
    const idOf = (/** @type {string} */ name) => ids.get(name) ?? 0;
    const links = flow.links.map(({ through, ...link }) => ({
      ...link,
      fromRoom: idOf(link.fromRoom),
      toRoom: idOf(link.toRoom),
      opensFrom: idOf(link.opensFrom),
      stretch: through && [...new Set([through.minRooms, through.maxRooms])].join("–"),
    }));
    const keys = flow.keys.flatMap(({ name, kind }, i) => {
      const key = { name, kind: keyKindOf(kind), number: i + 1, color: keyColors[name] };
      const rooms = flow.rooms.flatMap((room) =>
        room.holds.filter((held) => held === name).map(() => idOf(room.name)),
      );
      return (rooms.length > 0 ? rooms : [0]).map((room) => ({ ...key, room }));
    });
    const rooms = flow.rooms.map(({ name, role }) => ({ id: idOf(name), name, role }));
    super(rooms, links, keys, []);
    this.flow = flow;
    this.idOf = idOf;
  }

  /** @param {number} id */
  nameOf(id) {
    return this.rooms[id - 1].name;
  }
}

/** @param {string} kind as a message spells it */
export function keyKindOf(kind) {
  return kind.replace("KEY_KIND_", "").toLowerCase();
}

/**
 * @param {GraphLink} link
 * @param {number} room
 */
export function across(link, room) {
  return link.fromRoom === room ? link.toRoom : link.fromRoom;
}

/**
 * Such as "secret door", or "corridor". Just "link" where a flow leaves it open.
 * @param {GraphLink} link
 */
export function kindOf({ kind, secret }) {
  const word = kind.replace("LINK_KIND_", "").replace("UNSPECIFIED", "link").toLowerCase();
  return secret ? `secret ${word}` : word;
}
