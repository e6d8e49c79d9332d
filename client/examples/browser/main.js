// A small roguelike that needs no server. bundle.mjs makes one page of it.

import { open } from "undercroft";
import { draw } from "./draw.js";
import { FULL_HEALTH, Game, spoken, STEPS } from "./game.js";

const LOG_LINES = 4;
const KEYS = [["ArrowUp", "w"], ["ArrowRight", "d"], ["ArrowDown", "s"], ["ArrowLeft", "a"]];
/** @type {(id: string) => any} */
const element = (id) => document.getElementById(id);

// A page that is opened as a file may fetch no other, so the WebAssembly is inside it. On a site,
// open() alone would do.
const service = await open({ wasm: Uint8Array.from(atob(element("wasm").text), (c) => c.charCodeAt(0)) });
const [recipe, seed] = [element("recipe"), element("seed")];
const address = new URLSearchParams(location.search);
const newSeed = () => Math.random().toString(36).slice(2, 8);
for (const { name } of service.listRecipes().recipes) {
  recipe.add(new Option(name, name, false, name === (address.get("recipe") ?? "keep")));
}
seed.value = address.get("seed") ?? "";

/** @type {Game | undefined} */
let game;

function show() {
  if (!game) return;
  const { keys, spentKeys } = game.view;
  const copies = (/** @type {string} */ key) => spentKeys.find(({ name }) => name === key)?.count ?? 1;
  const held = keys.map((key) => spoken(key) + (copies(key) > 1 ? ` ×${copies(key)}` : ""));
  element("depth").textContent = `Depth ${game.depth}`;
  Object.assign(element("health"), { max: FULL_HEALTH, value: game.health });
  element("keys").textContent = `Keys: ${held.join(", ") || "none"}`;
  element("log").textContent = game.log.slice(-LOG_LINES).join("\n");
  element("over").hidden = game.health > 0;
  draw(element("map"), game);
}

/** @param {() => void} change */
function play(change) {
  try {
    change();
    show();
  } catch (error) {
    element("log").textContent = String(error);
  }
}

function start() {
  seed.value ||= newSeed();
  play(() => (game = new Game(service, recipe.value, seed.value)));
  element("map").focus();
}

element("start").onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  start();
};
element("map").onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const step = STEPS[KEYS.findIndex((keys) => keys.includes(event.key))];
  if (step) play(() => game?.step(step));
  if (step) event.preventDefault();
  if (event.key === "f") play(() => game?.search());
  if (event.key === "Enter" && game && game.health <= 0) {
    seed.value = "";
    start();
  }
};
addEventListener("resize", show);
start();
