// What can be drawn over the finished map. Each takes the room that is selected, or 0.

import { through } from "./dungeon_index.js";
import { across } from "./room_graph.js";
import { svg, svgText } from "../dom.js";

/** @import {DungeonIndex, Key} from "./dungeon_index.js" */
/** @import {Point, Rect} from "../messages.js" */
/** @typedef {(index: DungeonIndex, selected: number) => SVGElement[]} Overlay */

/**
 * From blue for calm, through sand, to red.
 * @param {number} tension
 */
export function tensionColor(tension) {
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
  return svg("g", { class: "badge" }, [
    svg("circle", { cx: x + 0.5, cy: y + 0.5, r: number > 99 ? 1.8 : 1.25, fill }),
    svgText(number, { x: x + 0.5, y: y + 0.5, stroke: "none" }),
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
function path(index) {
  const rooms = index.dungeon.criticalPath;
  const route = rooms.flatMap((room, step) => {
    const link = index.linksOf(room).find((way) => across(way, room) === rooms[step + 1]);
    const onward = [...(link?.path ?? [])];
    return [index.room(room).center, ...(link?.fromRoom === room ? onward : onward.reverse())];
  });
  return [
    svg("polyline", { class: "route", points: through(route) }),
    ...rooms.map((room) => badge(index.room(room).center, room, "#be2f2a")),
  ];
}

/** @type {Overlay} */
function tension(index) {
  return index.dungeon.rooms.flatMap((room) => [
    svg("path", { class: "tension", d: index.outline(room.id), fill: tensionColor(room.tension) }),
    badge({ x: room.center.x, y: room.center.y + 1 }, room.tension, "#2a2420"),
  ]);
}

/**
 * Ties a key to its locks, in its colour.
 * @param {Key} key
 */
export function drawKey({ number, color, position, locks }) {
  return svg("g", { stroke: color }, [
    ...locks.flatMap((lock) => [
      svg("polyline", { class: "tie", points: through([position, lock]) }),
      svg("circle", { class: "ring", cx: lock.x + 0.5, cy: lock.y + 0.5, r: 1.5 }),
    ]),
    badge(position, number, color),
  ]);
}

/** @type {Overlay} */
function locks({ keys }) {
  return keys.map(drawKey);
}

/** @type {Overlay} */
function clusters({ dungeon }) {
  return dungeon.clusters.flatMap(({ id, kind, bounds, margin }) => [
    svg("rect", { class: "cluster", ...bounds }),
    svg("rect", { class: "margin", ...grown(bounds, margin / 2) }),
    svgText(`${id} ${kind}`, {
      x: bounds.x + bounds.width / 2,
      y: bounds.y - 1.4,
      "font-size": 2.2,
    }),
  ]);
}

/** @type {Overlay} Dims all but the selected room, or the entry, and its part of the fog. */
function fog(index, selected) {
  const { dungeon } = index;
  const room = index.room(selected || dungeon.criticalPath[0]);
  const ways = index.linksOf(room.id).filter((link) => !link.secret);
  const clear =
    dungeon.gameplay?.fog === "FOG_MODE_CLUSTER" && room.cluster > 0
      ? svg("rect", { ...dungeon.clusters[room.cluster - 1].fog, fill: "black" })
      : svg("path", {
          d: [room, ...ways].map(({ id }) => index.outline(id)).join(""),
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
export function selection(index, selected) {
  if (!selected) return [];
  return [
    svg("path", { class: "selection", d: index.outline(selected) }),
    svg("rect", { class: "selection-box", rx: 1, ...grown(index.room(selected).bounds, 1) }),
  ];
}

/** From the bottom up. */
export const OVERLAYS = { tension, clusters, path, locks, fog };
