// A bot plays the example game in Node, from the player view alone. Its keys are then pressed in
// Chromium, on the page as a file and with no network, which must end as it did.
//
//   game.mjs PACKAGE_FOLDER PAGE [SCREENSHOT_FOLDER]
import assert from "node:assert/strict";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { FULL_HEALTH, Game, plus, same, STEPS } from "../../../client/examples/browser/game.js";
import { closeBrowser, openBrowser } from "../../workbench/browser.mjs";

const KEYS = "wdsa";
const MOST_STEPS = 5000;
const [folder, file, screenshots] = process.argv.slice(2);
const service = await (await import(pathToFileURL(path.resolve(folder, "node.js")))).open();
const label = ({ x, y }) => `${x},${y}`;

// The first step of the shortest known way to a tile that `wanted` accepts, or -1.
function stepTowards(game, wanted) {
  const gates = game.view.exits.flatMap((exit) => exit.gates);
  const blocked = gates.filter(({ state }) => state === "GATE_STATE_BLOCKED").flatMap(({ tiles }) => tiles);
  const reached = new Set([game.position, ...blocked].map(label));
  const queue = [{ at: game.position }];
  for (const from of queue) {
    for (const [index, step] of STEPS.entries()) {
      const at = plus(from.at, step);
      const glyph = game.glyphAt(at);
      if (reached.has(label(at)) || "#O:".includes(glyph)) continue;
      if (wanted(at, glyph)) return from.first ?? index;
      reached.add(label(at));
      if (glyph !== " ") queue.push({ at, first: from.first ?? index });
    }
  }
  return -1;
}

function nextStep(game) {
  const thingAt = (at) => game.entities.find(({ position }) => same(position, at));
  const foe = STEPS.map((step) => thingAt(plus(game.position, step))).findIndex(
    (thing) => thing?.category === "enemy" && thing.room === game.room,
  );
  if (foe >= 0) return foe;
  const useful = (thing) =>
    (thing?.category === "key" && !thing.lever) || (thing?.category === "pickup" && game.health < FULL_HEALTH - 2);
  const unentered = (at) => game.view.rooms[game.roomAt(at) - 1]?.entered === false;
  const step = stepTowards(
    game,
    (at, glyph) => glyph === " " || same(at, game.view.exitPoint) || unentered(at) || useful(thingAt(at)),
  );
  return step >= 0 ? step : stepTowards(game, (at) => thingAt(at)?.lever);
}

// Plays until the stairs, death, or no way on.
function play(seed) {
  const game = new Game(service, "keep", seed);
  const moves = [];
  while (game.depth === 1 && game.health > 0 && moves.length < MOST_STEPS) {
    const step = nextStep(game);
    if (step < 0) break;
    const before = game.log.length;
    game.step(STEPS[step]);
    moves.push({ key: KEYS[step], news: game.log.slice(before).join(" ") });
  }
  assert.ok(game.depth === 2 || game.health === 0, `stuck on seed ${seed}: ${game.log.slice(-3)}`);
  return { seed, game, moves };
}

let won;
for (let seed = 1; won?.game.depth !== 2; ++seed) {
  assert.ok(seed <= 10, "the bot never survives");
  won = play(`${seed}`);
}
const opening = won.moves.findIndex(({ news }) => /swings open/.test(news));
assert.ok(opening > 0, "a lock was opened");

try {
  const context = await (await openBrowser()).newContext({ offline: true, viewport: { width: 1100, height: 700 } });
  const page = await context.newPage();
  page.setDefaultTimeout(180_000);
  const mishaps = [];
  page.on("pageerror", (error) => mishaps.push(error));
  page.on("request", (request) => request.isNavigationRequest() || mishaps.push(request.url()));
  await page.goto(`${pathToFileURL(file)}?seed=${won.seed}`);
  await page.waitForSelector("#log:not(:empty)");
  const press = (moves) =>
    page.evaluate((keys) => {
      for (const key of keys) document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key }));
    }, moves.map(({ key }) => key));
  const shoot = (name) => screenshots && page.screenshot({ path: path.join(screenshots, `game-${name}.png`) });

  await shoot("start");
  await page.keyboard.press(won.moves[0].key);
  await press(won.moves.slice(1, opening));
  assert.doesNotMatch(await page.textContent("#keys"), /none/);
  await shoot("lock");
  await press(won.moves.slice(opening, -1));
  await shoot("stairs");
  await press(won.moves.slice(-1));
  assert.equal(await page.textContent("#depth"), "Depth 2");
  assert.equal(await page.$eval("#health", (meter) => meter.value), won.game.health);
  assert.deepEqual(mishaps, []);
  console.log(`the bot reaches the stairs of seed ${won.seed} in ${won.moves.length} steps`);
} finally {
  await closeBrowser();
}
