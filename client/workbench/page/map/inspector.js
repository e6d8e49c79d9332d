// The panel beside the map: the selected room, or else the dungeon or the flow as a whole.

import { button, html, svg } from "../dom.js";
import { describeKey, describeLock } from "./legend.js";
import { tensionColor } from "./overlays.js";
import { across, kindOf } from "./room_graph.js";

/** @import {DungeonIndex} from "./dungeon_index.js" */
/** @import {FlowGraph, RoomGraph} from "./room_graph.js" */
/** @typedef {(room: number) => void} Select */

const LEAST_BAR_PERCENT = 4; // A room with no tension still has a bar.

/** @type {Record<string, {rooms: string, links?: string}>} What each kind of fault points at. */
const BLAMED = {
  FLOW_FAULT_KIND_NOT_PLANAR: { rooms: "Rooms whose links must cross", links: "Links among them" },
  FLOW_FAULT_KIND_UNREACHED: {
    rooms: "Cannot be reached",
    links: "Stretches that cannot be reached",
  },
  FLOW_FAULT_KIND_STUCK: { rooms: "Where that leaves it" },
};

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

/** @param {DungeonIndex["dungeon"]} dungeon */
function terrainAreas({ terrains, terrainRuns }) {
  const areas = terrains.map(() => 0);
  for (let i = 0; i < terrainRuns.length; i += 2) {
    if (terrainRuns[i]) areas[terrainRuns[i] - 1] += terrainRuns[i + 1];
  }
  return facts(terrains.map(({ name }, i) => [name, areas[i]]));
}

/**
 * @param {RoomGraph} graph
 * @param {number} room
 * @param {Select} select
 */
function roomButton(graph, room, select) {
  return button(graph.nameOf(room), () => select(room));
}

/**
 * @param {RoomGraph} graph
 * @param {number} room
 * @param {Select} select
 */
function listLinks(graph, room, select) {
  return graph.linksOf(room).map((link) => {
    const kind = kindOf(link);
    const direction = link.fromRoom === room ? " down" : " from above";
    return html("p", {}, [
      roomButton(graph, across(link, room), select),
      `: ${kind}${kind.endsWith("drop") ? direction : ""}`,
      link.stretch ? ` through ${link.stretch} more` : "",
      ...describeLock(graph, link, ", ", false),
    ]);
  });
}

/**
 * @param {RoomGraph} graph
 * @param {RoomGraph["keys"]} keys
 * @param {Select} select
 */
function listKeys(graph, keys, select) {
  return keys.map((key) =>
    html("p", {}, [
      describeKey(key),
      { spent: " (used up)", switch: " (a lever)" }[key.kind] ?? "",
      ...(key.room ? [" in ", roomButton(graph, key.room, select)] : []),
    ]),
  );
}

/**
 * A key for each step of the solution, and then those that it does without.
 * @param {DungeonIndex} index
 */
function inSolvingOrder({ dungeon, keys }) {
  const steps = dungeon.solution.flatMap(
    (step) => keys.find(({ name, room }) => name === step.key && room === step.room) ?? [],
  );
  const isTaken = (/** @type {typeof keys[number]} */ { name, room }) =>
    steps.some((step) => step.name === name && step.room === room);
  return [...steps, ...keys.filter((key) => !isTaken(key))];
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
      ["flow", room.flow],
      ["role", room.name && room.role],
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
    ...section("Links", listLinks(index, id, select)),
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
    html("h2", {}, [`Seed ${dungeon.seed}${dungeon.floor ? `, floor ${dungeon.floor}` : ""}`]),
    facts([
      ["rooms", dungeon.rooms.length],
      ["steps", dungeon.criticalPath.length - 1],
      ["loops", dungeon.links.length - dungeon.rooms.length + 1],
      ["tiles", `${dungeon.width} × ${dungeon.height}`],
      ["digest", dungeon.digest.slice(0, 12)],
    ]),
    ...section("Tension along the path", [tensionChart(index, select)]),
    ...section("Keys, in solving order", listKeys(index, inSolvingOrder(index), select)),
    ...section("Legend", [legend]),
    ...section("Roles", [tally(dungeon.rooms.map((room) => room.role))]),
    ...section("Terrain, in tiles", [terrainAreas(dungeon)]),
    ...section("Contents", [tally(dungeon.entities.map((entity) => entity.category))]),
  ];
}

/**
 * @param {FlowGraph} graph
 * @param {number} id
 * @param {Select} select
 */
export function inspectFlowRoom(graph, id, select) {
  const held = graph.keys.filter(({ room }) => room === id);
  return [
    html("h2", {}, [graph.nameOf(id)]),
    facts([["role", graph.rooms[id - 1].role]]),
    ...section("Links", listLinks(graph, id, select)),
    ...section("Holds", listKeys(graph, held, select)),
    html("h3", {}, [button("‹ The whole flow", () => select(0))]),
  ];
}

/**
 * @param {FlowGraph} graph
 * @param {Select} select
 */
export function inspectFlow(graph, select) {
  const { name, fault: { kind = "", rooms = [], links = [], moves = [] } = {} } = graph.flow;
  const headings = BLAMED[kind] ?? { rooms: "Rooms at fault", links: "Links at fault" };
  const moveItems = moves.map(({ text, room, link }) =>
    html("li", {}, [
      button(text, () => select(graph.idOf(room) || graph.links[link - 1]?.fromRoom)),
    ]),
  );
  const roomItems = rooms.map((room) => roomButton(graph, graph.idOf(room), select));
  const linkItems = links.map((id) => {
    const { fromRoom, toRoom } = graph.links[id - 1];
    return html("span", {}, [
      roomButton(graph, fromRoom, select),
      "–",
      roomButton(graph, toRoom, select),
    ]);
  });
  return [
    html("h2", {}, [`Flow ${name}`]),
    facts([
      ["rooms", graph.rooms.length],
      ["links", graph.links.length],
    ]),
    ...section("Moves that get a party stuck", [html("ol", { id: "moves" }, moveItems)]),
    ...section(headings.rooms, [html("p", { id: "blamed-rooms" }, roomItems)]),
    ...(headings.links
      ? section(headings.links, [html("p", { id: "blamed-links" }, linkItems)])
      : []),
    ...section("Keys", listKeys(graph, graph.keys, select)),
  ];
}
