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
const BARRED = "barred door"; // It has the glyph of a locked one.

const STEPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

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
 * @param {DungeonIndex} index
 * @param {Point} tile
 */
function glyphNameAt(index, tile) {
  const glyph = index.dungeon.rows[tile.y][tile.x];
  return glyph === "L" && index.linkAt(tile)?.opensFrom ? BARRED : GLYPH_NAMES[glyph];
}

/**
 * The last tile of each sign that has no terrain, as a room's name may cover the first, and of
 * each terrain the one that is most surrounded by its like.
 * @param {DungeonIndex} index
 */
function findSamples(index) {
  const { rows, width, terrains } = index.dungeon;
  /** @type {Map<string, Point>} */
  const glyphs = new Map();
  const best = new Map(terrains.map((terrain) => [terrain, { x: 0, y: 0, alike: -1 }]));
  rows.forEach((row, y) => {
    for (let x = 0; x < width; ++x) {
      const terrain = index.terrainAt({ x, y });
      if (!terrain && row[x] in GLYPH_NAMES) glyphs.set(glyphNameAt(index, { x, y }), { x, y });
      if (!terrain) continue;
      const round = STEPS.map(([dx, dy]) => index.terrainAt({ x: x + dx, y: y + dy }));
      const alike = round.filter((other) => other === terrain).length;
      if (alike > (best.get(terrain)?.alike ?? 0)) best.set(terrain, { x, y, alike });
    }
  });
  /** @type {Map<string, Point>} */
  const byName = new Map([...best].map(([{ name }, tile]) => [name, tile]));
  return { glyphs, terrains: byName };
}

/**
 * A tile for each sign that entities are drawn with. A skull marks one enemy of a boss's room,
 * which is certain to be the first if the dungeon has no other of its kind.
 * @param {DungeonIndex} index
 */
function findEntitySamples(index) {
  const { entities } = index.dungeon;
  /** @type {Map<string, Point>} */
  const samples = new Map();
  for (const entity of entities) {
    const { category, name, position } = entity;
    const { id, role, encounter } = index.room(entity.room);
    let sign = category;
    if (category === "key" && index.keys.find((key) => key.name === name)?.kind === "switch") {
      sign = "lever";
    } else if (category === "enemy" && encounter?.tactic === "TACTIC_BOSS") {
      const first = entities.find((other) => other.category === "enemy" && other.room === id);
      if (entity !== first || entities.some((other) => other !== first && other.name === name)) {
        continue;
      }
      sign = role === "miniboss" ? role : "boss";
    }
    if (!samples.has(sign)) samples.set(sign, position);
  }
  return samples;
}

/**
 * The signs that this map has. Each is cut from the picture, so the two always agree.
 * @param {DungeonIndex} index
 * @param {Picture} picture
 */
export function drawLegend(index, picture) {
  const { dungeon } = index;
  const signs = new Map([
    [dungeon.floor > 1 ? "stairs up" : "entry", dungeon.spawnTiles[0]],
    [dungeon.floor < dungeon.floors ? "stairs down" : "exit", dungeon.exitPoint],
  ]);
  const { glyphs, terrains } = findSamples(index);
  for (const name of [...Object.values(GLYPH_NAMES), BARRED]) {
    const tile = glyphs.get(name);
    if (tile) signs.set(name, tile);
  }
  for (const [name, tile] of findEntitySamples(index)) signs.set(name, tile);
  if (signs.has("door")) terrains.delete("door");
  const items = [...signs, ...terrains].map(([name, tile]) =>
    html("span", {}, [picture.sample(tile), name]),
  );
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
  if (!rows[tile.y]?.[tile.x]) return { words: [], keys: [] };

  const here = (/** @type {{position: Point}} */ { position }) =>
    position.x === tile.x && position.y === tile.y;
  const [room, link, key] = [index.roomAt(tile), index.linkAt(tile), index.keys.find(here)];
  const needed = link ? index.keysOf(link) : [];
  const terrain = index.terrainAt(tile);
  const parts = [
    `${tile.x}, ${tile.y}`,
    room && index.nameOf(room),
    (!terrain && glyphNameAt(index, tile)) || (link && kindOf(link)),
    terrain?.name,
    terrain?.properties.map(({ name, value }) => `${name}: ${value}`).join(", "),
    !key && entities.find(here)?.name,
  ];
  const words = [
    parts.filter(Boolean).join(" · "),
    ...(key ? [key.kind === "switch" ? " · lever " : " · ", describeKey(key)] : []),
    ...(link ? describeLock(index, link, " · ", true) : []),
  ];
  return { words, keys: key ? [key] : needed };
}
