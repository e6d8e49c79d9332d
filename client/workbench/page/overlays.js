// What can be drawn over the finished map. Each takes the room that is selected, or 0.

import { across, through } from "./atlas.js";
import { svg } from "./dom.js";

/** @import {Atlas} from "./atlas.js" */
/** @import {Point, Rect} from "./messages.js" */
/** @typedef {(atlas: Atlas, selected: number) => SVGElement[]} Overlay */

/**
 * From blue for calm, through sand, to red.
 * @param {number} tension
 */
export function tensionColour(tension) {
  const end = tension < 40 ? "#2f74b8" : "#c01818";
  const share = tension < 40 ? (40 - tension) / 40 : (tension - 40) / 60;
  return `color-mix(in oklab, #f3d27a, ${end} ${100 * share}%)`;
}

/**
 * @param {Point} tile
 * @param {number} number
 * @param {string} fill
 */
function badge({ x, y }, number, fill) {
  return svg("g", { class: "badge", transform: `translate(${x + 0.5} ${y + 0.5})` }, [
    svg("circle", { r: number > 99 ? 1.8 : 1.25, fill }),
    svg("text", {}, [String(number)]),
  ]);
}

/**
 * @param {Rect} rect
 * @param {number} by
 */
function grown({ x, y, width, height }, by) {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

/** @type {Overlay} */
function path(atlas) {
  const rooms = atlas.dungeon.criticalPath;
  const route = rooms.flatMap((room, step) => {
    const link = atlas.linksOf(room).find((way) => across(way, room) === rooms[step + 1]);
    const onward = [...(link?.path ?? [])];
    return [atlas.room(room).center, ...(link?.fromRoom === room ? onward : onward.reverse())];
  });
  return [
    svg("polyline", { class: "route", points: through(route) }),
    ...rooms.map((room) => badge(atlas.room(room).center, room, "#be2f2a")),
  ];
}

/** @type {Overlay} */
function tension(atlas) {
  return atlas.dungeon.rooms.flatMap((room) => [
    svg("path", { class: "tension", d: atlas.outline(room.id), fill: tensionColour(room.tension) }),
    badge({ x: room.center.x, y: room.center.y + 1 }, room.tension, "#2a2420"),
  ]);
}

/** @type {Overlay} Ties each key to its locks, and numbers the keys in solving order. */
function locks({ dungeon }) {
  const colour = "#2a2420";
  const keys = dungeon.entities.filter((entity) => entity.category === "key");
  return keys.flatMap(({ name, position }) => {
    const doors = dungeon.links
      .filter((link) => link.keys.includes(name))
      .flatMap((link) => link.gates.find(({ x, y }) => dungeon.rows[y][x] === "L") ?? []);
    const order = dungeon.solution.findIndex((step) => step.key === name) + 1;
    return [
      ...doors.flatMap((door) => [
        svg("polyline", { class: "tie", stroke: colour, points: through([position, door]) }),
        svg("circle", {
          class: "ring",
          stroke: colour,
          cx: door.x + 0.5,
          cy: door.y + 0.5,
          r: 1.5,
        }),
      ]),
      badge(position, order, colour),
    ];
  });
}

/** @type {Overlay} */
function clusters({ dungeon }) {
  return dungeon.clusters.flatMap(({ id, kind, bounds, margin }) => [
    svg("rect", { class: "cluster", ...bounds }),
    svg("rect", { class: "margin", ...grown(bounds, margin / 2) }),
    svg("text", { x: bounds.x + bounds.width / 2, y: bounds.y - 1.4, "font-size": 2.2 }, [
      `${id} ${kind}`,
    ]),
  ]);
}

/** @type {Overlay} Dims all but the selected room, or the entry, and its part of the fog. */
function fog(atlas, selected) {
  const { dungeon } = atlas;
  const room = atlas.room(selected || dungeon.criticalPath[0]);
  const ways = atlas.linksOf(room.id).filter((link) => !link.secret);
  const clear =
    dungeon.gameplay?.fog === "FOG_MODE_CLUSTER" && room.cluster > 0
      ? svg("rect", { ...dungeon.clusters[room.cluster - 1].fog, fill: "black" })
      : svg("path", {
          d: [room, ...ways].map(({ id }) => atlas.outline(id)).join(""),
          fill: "black",
          stroke: "black",
          "stroke-width": 1.6,
        });
  const whole = { width: dungeon.width, height: dungeon.height };
  return [
    svg("mask", { id: "unseen" }, [svg("rect", { ...whole, fill: "white" }), clear]),
    svg("rect", { class: "fog", ...whole, mask: "url(#unseen)" }),
    ...dungeon.clusters.map((cluster) => svg("rect", { class: "fog-box", ...cluster.fog })),
  ];
}

/** @type {Overlay} */
export function selection(atlas, selected) {
  if (!selected) return [];
  return [
    svg("path", { class: "selection", d: atlas.outline(selected) }),
    svg("rect", { class: "selection-box", rx: 1, ...grown(atlas.room(selected).bounds, 1) }),
  ];
}

/** From the bottom up. */
export const OVERLAYS = { tension, clusters, path, locks, fog };
