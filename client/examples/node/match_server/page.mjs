// A player's browser. It knows only what the match server sends it.

import {applyDelta, glyphAt, same, stairsAt, terrainAt} from "./view.mjs";

/** @typedef {import("./view.mjs").Point} Point */

const [COLUMNS, ROWS, LOG_LINES] = [51, 27, 6];
/** @type {Record<string, string>} */
const GLYPHS = {enemy: "e", hazard: "^", pickup: "$", key: "k", quest: "?", prop: "&"};
/** @type {Record<string, string>} */
const KEYS = {
  ArrowUp: "FACING_NORTH",
  ArrowRight: "FACING_EAST",
  ArrowDown: "FACING_SOUTH",
  ArrowLeft: "FACING_WEST",
  f: "search",
};

const name = new URLSearchParams(location.search).get("name") ?? "player";
const [map, log] = document.querySelectorAll("pre");
/** @type {import("./view.mjs").View} */
let view;
/** @type {{name: string, position: Point}[]} */
let positions = [];
let token = "";

/** @param {string} line */
function say(line) {
  log.textContent = [...log.innerText.split("\n"), line].slice(-LOG_LINES).join("\n");
}

/** @param {Point} at */
function glyphOn(at) {
  const player = positions.find((each) => same(each.position, at));
  if (player) return player.name === name ? "@" : player.name[0].toUpperCase();
  const entity = view.entities.find((each) => same(each.position, at));
  if (entity) return entity.lever ? "/" : GLYPHS[entity.category];
  if (stairsAt(view, at) === "STAIRS_DIRECTION_UP") return "<";
  return view.exitPoint && same(view.exitPoint, at) ? ">" : glyphAt(view, at);
}

/** @param {Point} at */
function cellOn(at) {
  const [glyph, terrain] = [glyphOn(at), terrainAt(view, at)];
  if (terrain?.tile !== glyph) return glyph;
  const cell = document.createElement("span");
  cell.textContent = terrain.name === "door" ? "+" : glyph;
  cell.title = terrain.name;
  cell.style.background = terrain.color;
  return cell;
}

function show() {
  const me = positions.find((each) => each.name === name)?.position;
  if (!me) return;
  const [left, top] = [me.x - (COLUMNS - 1) / 2, me.y - (ROWS - 1) / 2];
  /** @type {(y: number) => (Node | string)[]} */
  const row = (y) => Array.from({length: COLUMNS}, (_, x) => cellOn({x: left + x, y}));
  map.replaceChildren(...Array.from({length: ROWS}, (_, y) => [y ? "\n" : "", ...row(top + y)]).flat());
}

// After a lost connection the browser joins again by itself, and gets the whole view.
const events = new EventSource(`events?${new URLSearchParams({name})}`);
events.onerror = () => say("Not connected. Is the name in use, or the party full?");
events.onmessage = (/** @type {MessageEvent} */ {data}) => {
  const message = JSON.parse(data);
  token = message.token ?? token;
  view = message.view ?? view;
  positions = message.positions ?? positions;
  if (message.delta) applyDelta(view, message.delta);
  for (const event of message.events ?? []) {
    const what = event.kind.replace("EVENT_KIND_", "").replaceAll("_", " ").toLowerCase();
    say(`${message.delta.actor || "the dungeon"}: ${what} ${event.name}`);
  }
  show();
};

addEventListener("keydown", async (event) => {
  if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const query = new URLSearchParams({token, do: KEYS[event.key]});
  const reply = await fetch(`act?${query}`, {method: "POST"});
  if (!reply.ok) say(await reply.text());
});
