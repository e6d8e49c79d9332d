// Drawing a flow: its graph, what is wrong with it, and the editor's help.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { closeBrowser, eventually, openBrowser, steps, withWorkbench } from "./browser.mjs";
import { SOUND, STUCK, UNREACHED, drawn, tangled } from "./flows.mjs";

before(openBrowser);
after(closeBrowser);

const LEAST_LEGIBLE_PIXELS = 9;

const boxes = (tab, target) =>
  tab.page.$$eval(target, (all) => all.map((each) => each.getBoundingClientRect().toJSON()));
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
const roomNamed = (name) => `#graph .room:has(.name:text-is("${name}"))`;

async function clickRoom(tab, name) {
  const { x, y } = middle((await boxes(tab, `${roomNamed(name)} rect`))[0]);
  await tab.page.mouse.click(x, y);
}

test("the moves that get a party stuck are numbered on the graph, listed and marked", () =>
  withWorkbench({ "mine.yaml": steps(9) }, async (tab) => {
    await tab.paste(STUCK);
    await tab.shoot("flow-stuck");
    assert.ok(await tab.page.isHidden("#map"));
    assert.deepEqual(
      [await tab.count("#graph .held-key"), await tab.count("#graph .gate")],
      [2, 2],
    );
    const moves = await tab.all("#moves li");
    assert.match(moves.at(-1), /^spend coin on hub-cellar$/);
    const numbers = moves.map((_, i) => `${i + 1}.`);
    assert.deepEqual((await tab.all("#graph .move")).sort(), numbers);
    const [spend] = await boxes(tab, `#graph .move:has(text:text-is("${numbers.at(-1)}"))`);
    const ends = await boxes(tab, `${roomNamed("hub")} rect, ${roomNamed("cellar")} rect`);
    const away = ends.map((end) =>
      Math.hypot(...["x", "y"].map((axis) => middle(end)[axis] - middle(spend)[axis])),
    );
    assert.ok(Math.abs(away[0] - away[1]) < spend.width, "it is midway between the two rooms");
    assert.ok((await tab.marked()).includes("from: hub, to: cellar, keys: coin"));

    await clickRoom(tab, "hub");
    assert.match(await tab.read("#inspector"), /^hub.*cellar: link, needs 1coin \(used up\)/);

    await tab.paste(STUCK.replace("[gate, hub]", "[gate, hbu]"));
    assert.deepEqual(await tab.marked(), ["hbu"]);
    assert.ok(await tab.page.isVisible("#map-tab.stale #graph"));

    await tab.paste(steps(10));
    assert.ok(await tab.page.isVisible("#picture"));
    assert.equal(await tab.count("#graph .move, #graph .blamed-link, #moves"), 0);
  }));

test("rooms that cannot be reached stand out, and their names stay text", () =>
  withWorkbench({ "mine.yaml": UNREACHED }, async (tab) => {
    await tab.shoot("flow-unreached");
    const lost = ["<img src=x>", "vault"];
    assert.deepEqual(await tab.all("#graph .blamed .name"), lost);
    assert.deepEqual(await tab.all("#blamed-rooms button"), lost);
    assert.deepEqual((await tab.marked()).sort(), lost);
    await tab.page.click("#blamed-rooms button");
    assert.deepEqual(await tab.all("#graph .selected .name"), [lost[0]]);
    assert.equal(await tab.count("main img"), 0);

    await tab.paste(SOUND.replace("stairs: exit", "stairs: exit\n      attic: hall"));
    assert.deepEqual(await tab.all("#graph .blamed .name"), ["attic"], "it has no link yet");
  }));

test("the links that must cross stand out among 66 rooms, which can all be read", () =>
  withWorkbench({ "mine.yaml": tangled(12, 5) }, async (tab) => {
    await tab.shoot("flow-tangled");
    const blamed = await tab.all("#graph .blamed .name");
    assert.deepEqual(blamed, ["house1", "house2", "house3", "well1", "well2", "well3"]);
    assert.equal(await tab.count("#graph .blamed-link"), 9);
    assert.equal(await tab.count("#blamed-links > *"), 9);

    const [[frame], rooms] = [await boxes(tab, "#graph"), await boxes(tab, "#graph .room rect")];
    assert.equal(rooms.length, 66);
    for (const room of rooms) {
      assert.equal(rooms.filter((other) => overlap(room, other)).length, 1);
      assert.ok(room.left >= frame.left && room.right <= frame.right);
      assert.ok(room.top >= frame.top && room.bottom <= frame.bottom);
    }
    const letterPixels = await tab.page.$eval(
      "#graph .name",
      (name) => parseFloat(getComputedStyle(name).fontSize) * name.getScreenCTM().a,
    );
    assert.ok(letterPixels >= LEAST_LEGIBLE_PIXELS, `${letterPixels}`);
  }));

test("a finished dungeon names its flow's rooms, on the graph and in their details", () =>
  withWorkbench({ "mine.yaml": SOUND }, async (tab, bench) => {
    await tab.shoot("flow-built");
    const names = bench.dungeon("mine.yaml").rooms.map(({ name }) => name);
    assert.deepEqual([...names].sort(), ["cellar", "gate", "hub", "stairs"]);
    assert.deepEqual(await tab.all("#graph .name"), names);
    await clickRoom(tab, "cellar");
    assert.match(await tab.read("#inspector h2"), /^\d+ cellar$/);
    assert.deepEqual([await tab.fact("flow"), await tab.fact("role")], ["den", "hall"]);

    await tab.click("#large-graph");
    assert.ok(await tab.page.isHidden("#map"));
    assert.deepEqual(await tab.all("#graph .selected text"), ["cellar", "hall"]);
    await tab.click("#large-graph");
    assert.ok(await tab.page.isVisible("#picture"));
  }));

test("a flow's links can be written from suggestions, and its names explain themselves", () => {
  const rooms = ["gate: entry", "hub: {role: hall, holds: gem}", "stairs: exit"];
  const start = drawn(rooms, ["[gate, hub]"], "{gem: {}}");
  return withWorkbench({ "mine.yaml": start }, async (tab) => {
    await tab.page.focus("#editor .cm-content");
    await tab.press("Control+End");
    await tab.page.keyboard.type("      - ");
    await tab.press("Control+Space");
    await tab.take("[from, to]");
    await tab.page.waitForSelector('.cm-completionLabel:text-is("gate")');
    await tab.pressInList("ArrowDown");
    await tab.page.waitForSelector(".cm-completionInfo");
    await tab.shoot("flow-suggestions");
    await tab.take("gate");
    await tab.page.keyboard.type(", ");
    await tab.take("stairs");
    await tab.press("End", "Enter");
    await tab.page.keyboard.type("- {");
    for (const [key, value] of Object.entries({ from: "hub", to: "stairs", keys: "gem" })) {
      if (key !== "from") await tab.page.keyboard.type(", ");
      await tab.take(key);
      await tab.take(value);
    }
    await tab.settled();
    const added = "      - [gate, stairs]\n      - {from: hub, to: stairs, keys: gem}";
    assert.equal(await tab.text(), start + added);
    assert.equal(await tab.read("#status"), "The recipe is valid.");

    await tab.pointAt("hub, to");
    await eventually(() => tab.read(".cm-tooltip-hover"), /room of this flow.*role: hall/);
  });
});
