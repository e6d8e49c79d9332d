// Says what the signs on the map mean, and what the pointer is on.

import { html } from "../dom.js";
import { kindOf } from "./room_graph.js";

/** @import {Point} from "../messages.js" */
/** @import {DungeonIndex, Key} from "./dungeon_index.js" */
/** @import {Picture} from "./picture.js" */
/** @import {GraphKey, GraphLink, RoomGraph} from "./room_graph.js" */

/** @type {Record<string, string>} */
const GLYPH_NAMES = {
  "+": "door",
  L: "locked door",
  S: "secret door",
  D: "drop",
  O: "pillar",
  "~": "water",
  ":": "chasm",
};

// A lock or a key is a few pixels wide on a whole map, so pointing near one will do.
const REACH_PIXELS = 7;

/** @param {GraphKey} key */
export function describeKey({ name, number, color }) {
  const chip = html("span", { class: "key-number", style: `background: ${color}` }, [`${number}`]);
  return html("span", {}, [chip, name]);
}

/**
 * What holds a link shut, each part after `separator`.
 * @param {RoomGraph} index
 * @param {GraphLink} link
 * @param {string} separator
 * @param {boolean} withRooms whether to say where each key lies
 * @returns {(Node | string)[]}
 */
export function describeLock(index, link, separator, withRooms) {
  const parts = index.namedKeysOf(link).flatMap((key, i) => {
    const state = link.shutBy.includes(key.name) ? " off" : " on";
    const rooms = index.keys.filter(({ name }) => name === key.name).map(({ room }) => room);
    return [
      i ? " and " : `${separator}needs `,
      describeKey(key),
      { spent: " (used up)", switch: state }[key.kind] ?? "",
      withRooms ? ` from ${rooms.map((room) => index.nameOf(room)).join(" or ")}` : "",
    ];
  });
  if (!link.opensFrom) return parts;
  return [...parts, `${separator}barred until opened from ${index.nameOf(link.opensFrom)}`];
}

/**
 * The signs that this map has. Each is cut from the picture, so the two always agree.
 * @param {DungeonIndex} index
 * @param {Picture} picture
 */
export function drawLegend({ dungeon }, picture) {
  const signs = new Map([
    ["entry", dungeon.spawnTiles[0]],
    ["exit", dungeon.exitPoint],
  ]);
  const tiles = dungeon.rows.join("");
  for (const [glyph, name] of Object.entries(GLYPH_NAMES)) {
    const last = tiles.lastIndexOf(glyph); // A room's name may cover the first.
    if (last >= 0)
      signs.set(name, { x: last % dungeon.width, y: Math.floor(last / dungeon.width) });
  }
  for (const { category, position } of dungeon.entities) {
    if (!signs.has(category)) signs.set(category, position);
  }
  const items = [...signs].map(([name, tile]) => html("span", {}, [picture.sample(tile), name]));
  return html("div", { class: "signs" }, items);
}

/**
 * What is at a place of the map, and the keys that have to do with it.
 * @param {DungeonIndex} index
 * @param {Point} at in tiles
 * @param {number} scale pixels to a tile
 * @returns {{words: (Node | string)[], keys: Key[]}}
 */
export function describePlace(index, at, scale) {
  const { rows, entities } = index.dungeon;
  const near = (/** @type {Point} */ { x, y }) =>
    Math.hypot(x + 0.5 - at.x, y + 0.5 - at.y) * scale <= REACH_PIXELS;
  const tile = index.keys.flatMap((key) => [key.position, ...key.locks]).find(near) ?? {
    x: Math.floor(at.x),
    y: Math.floor(at.y),
  };
  const glyph = rows[tile.y]?.[tile.x];
  if (!glyph) return { words: [], keys: [] };

  const here = (/** @type {{position: Point}} */ { position }) =>
    position.x === tile.x && position.y === tile.y;
  const [room, link, key] = [index.roomAt(tile), index.linkAt(tile), index.keys.find(here)];
  const needed = link ? index.keysOf(link) : [];
  const parts = [
    `${tile.x}, ${tile.y}`,
    room && index.nameOf(room),
    GLYPH_NAMES[glyph] ?? (link && kindOf(link)),
    !key && entities.find(here)?.name,
  ];
  const words = [
    parts.filter(Boolean).join(" · "),
    ...(key ? [key.kind === "switch" ? " · lever " : " · ", describeKey(key)] : []),
    ...(link ? describeLock(index, link, " · ", true) : []),
  ];
  return { words, keys: key ? [key] : needed };
}
