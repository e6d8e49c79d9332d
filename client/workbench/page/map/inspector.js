// The panel beside the map: the selected room, or else the dungeon as a whole.

import { across, kindOf } from "./dungeon_index.js";
import { button, html, svg } from "../dom.js";
import { describeKey, describeLock } from "./legend.js";
import { tensionColor } from "./overlays.js";

/** @import {DungeonIndex} from "./dungeon_index.js" */
/** @import {Link} from "../messages.js" */
/** @typedef {(room: number) => void} Select */

const LEAST_BAR_PERCENT = 4; // A room with no tension still has a bar.

/** @param {[string, string | number | undefined][]} rows those with no value are left out */
function facts(rows) {
  const known = rows.filter(([, value]) => value !== undefined && value !== "");
  return html(
    "dl",
    {},
    known.flatMap(([name, value]) => [html("dt", {}, [name]), html("dd", {}, [String(value)])]),
  );
}

/**
 * @param {string} heading
 * @param {Element[]} items
 */
function section(heading, items) {
  return items.some((item) => item.hasChildNodes()) ? [html("h3", {}, [heading]), ...items] : [];
}

/**
 * How often each name occurs, the commonest first.
 * @param {string[]} names
 */
function tally(names) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return facts([...counts].sort((a, b) => b[1] - a[1]));
}

/**
 * @param {DungeonIndex} index
 * @param {Link} link
 * @param {number} room
 */
function describeLink(index, link, room) {
  const kind = kindOf(link);
  const direction = link.fromRoom === room ? " down" : " from above";
  const needs = describeLock(index, link, ", ", false);
  return [`: ${kind}${kind.endsWith("drop") ? direction : ""}`, ...needs];
}

/**
 * A bar for each room of the path, however many there are.
 * @param {DungeonIndex} index
 * @param {Select} select
 */
function tensionChart(index, select) {
  const rooms = index.dungeon.criticalPath;
  const bars = rooms.map((id, x) => {
    const { tension } = index.room(id);
    const height = Math.max(LEAST_BAR_PERCENT, tension);
    const bar = svg("g", {}, [
      svg("title", {}, [`${index.nameOf(id)}: ${tension}`]),
      svg("rect", { x, width: 1, height: 100, fill: "transparent" }),
      svg("rect", { x, y: 100 - height, width: 0.9, height, fill: tensionColor(tension) }),
    ]);
    bar.onclick = () => select(id);
    return bar;
  });
  const viewBox = `0 0 ${rooms.length} 100`;
  return svg("svg", { class: "tension-chart", viewBox, preserveAspectRatio: "none" }, bars);
}

/**
 * @param {DungeonIndex} index
 * @param {number} id
 * @param {Select} select
 */
export function inspectRoom(index, id, select) {
  const { criticalPath, clusters, entities } = index.dungeon;
  const room = index.room(id);
  const step = criticalPath.indexOf(id);
  const budget = room.encounter?.budget;
  const contents = entities.filter((entity) => entity.room === id);
  const categories = [...new Set(contents.map((entity) => entity.category))];
  return [
    html("h2", {}, [index.nameOf(id)]),
    facts([
      ["place", step < 0 ? "branch" : `path, step ${step}`],
      ["tags", room.tags.join(", ")],
      ["order", room.order],
      ["tension", room.tension],
      ["size", `${room.bounds.width} × ${room.bounds.height}`],
      room.prefab ? ["prefab", room.prefab] : ["shape", room.shape],
      ["cluster", clusters[room.cluster - 1]?.kind],
      ["super-room", room.superRoom || undefined],
      ["encounter", budget ? `${room.encounter?.spent} of ${budget} spent` : undefined],
    ]),
    ...section(
      "Links",
      index
        .linksOf(id)
        .map((link) =>
          html("p", {}, [
            button(index.nameOf(across(link, id)), () => select(across(link, id))),
            ...describeLink(index, link, id),
          ]),
        ),
    ),
    ...categories.flatMap((category) =>
      section(category, [
        tally(contents.filter((entity) => entity.category === category).map(({ name }) => name)),
      ]),
    ),
    ...section("Properties", [facts(room.properties.map(({ name, value }) => [name, value]))]),
    html("h3", {}, [button("‹ The whole dungeon", () => select(0))]),
  ];
}

/**
 * @param {DungeonIndex} index
 * @param {Select} select
 * @param {HTMLElement} legend
 */
export function inspectDungeon(index, select, legend) {
  const { dungeon } = index;
  return [
    html("h2", {}, [`Seed ${dungeon.seed}`]),
    facts([
      ["rooms", dungeon.rooms.length],
      ["steps", dungeon.criticalPath.length - 1],
      ["loops", dungeon.links.length - dungeon.rooms.length + 1],
      ["tiles", `${dungeon.width} × ${dungeon.height}`],
      ["digest", dungeon.digest.slice(0, 12)],
    ]),
    ...section("Tension along the path", [tensionChart(index, select)]),
    ...section(
      "Keys, in solving order",
      index.keys.map((key) =>
        html("p", {}, [
          describeKey(key),
          `${{ spent: " (used up)", switch: " (a lever)" }[key.kind] ?? ""} in `,
          button(index.nameOf(key.room), () => select(key.room)),
        ]),
      ),
    ),
    ...section("Legend", [legend]),
    ...section("Roles", [tally(dungeon.rooms.map((room) => room.role))]),
    ...section("Contents", [tally(dungeon.entities.map((entity) => entity.category))]),
  ];
}
