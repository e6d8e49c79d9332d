// The panel beside the map: the selected room, or else the dungeon as a whole.

import { across } from "./atlas.js";
import { button, html } from "./dom.js";
import { tensionColour } from "./overlays.js";

/** @import {Atlas} from "./atlas.js" */
/** @import {Link} from "./messages.js" */
/** @typedef {(room: number) => void} Select */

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
 * @param {HTMLElement[]} items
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
 * @param {Link} link
 * @param {number} room
 */
function describeLink(link, room) {
  const kind = link.kind.replace("LINK_KIND_", "").toLowerCase();
  const way = kind !== "drop" ? kind : link.fromRoom === room ? "drop down" : "drop from above";
  const keys = link.keys.length > 0 ? `, needs ${link.keys.join(" and ")}` : "";
  return `${link.secret ? "secret " : ""}${way}${keys}`;
}

/**
 * @param {Atlas} atlas
 * @param {number} id
 * @param {Select} select
 */
export function inspectRoom(atlas, id, select) {
  const { criticalPath, clusters, entities } = atlas.dungeon;
  const room = atlas.room(id);
  const step = criticalPath.indexOf(id);
  const budget = room.encounter?.budget;
  const contents = entities.filter((entity) => entity.room === id);
  const categories = [...new Set(contents.map((entity) => entity.category))];
  return [
    html("h2", {}, [atlas.nameOf(id)]),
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
      atlas
        .linksOf(id)
        .map((link) =>
          html("p", {}, [
            button(atlas.nameOf(across(link, id)), () => select(across(link, id))),
            `: ${describeLink(link, id)}`,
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
 * @param {Atlas} atlas
 * @param {Select} select
 */
export function inspectDungeon(atlas, select) {
  const { dungeon } = atlas;
  const arc = dungeon.criticalPath.map((id) => {
    const { tension } = atlas.room(id);
    return button("", () => select(id), {
      title: `${atlas.nameOf(id)}: ${tension}`,
      style: `height: ${tension}%; background: ${tensionColour(tension)}`,
    });
  });
  return [
    html("h2", {}, [`Seed ${dungeon.seed}`]),
    facts([
      ["rooms", dungeon.rooms.length],
      ["steps", dungeon.criticalPath.length - 1],
      ["loops", dungeon.links.length - dungeon.rooms.length + 1],
      ["tiles", `${dungeon.width} × ${dungeon.height}`],
      ["digest", dungeon.digest.slice(0, 12)],
    ]),
    ...section("Tension along the path", [html("div", { class: "arc" }, arc)]),
    ...section(
      "Solving order",
      dungeon.solution.map(({ key, room }, index) =>
        html("p", {}, [`${index + 1}. ${key} in `, button(atlas.nameOf(room), () => select(room))]),
      ),
    ),
    ...section("Roles", [tally(dungeon.rooms.map((room) => room.role))]),
    ...section("Contents", [tally(dungeon.entities.map((entity) => entity.category))]),
  ];
}
