// Terrain on the map, under the pointer and among the editor's suggestions.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { closeBrowser, eventually, openBrowser, withWorkbench } from "./browser.mjs";

before(openBrowser);
after(closeBrowser);

const NAME = "<img src=x>";
const RECIPE = `extends: crypt
terrains:
  "${NAME}": {color: "#12ab9f", properties: {slow: <b>2}}
growth:
  a: {terrain: "${NAME}", share: 100}
`;

test("a terrain is drawn, listed and named under the pointer, as text", () =>
  withWorkbench({ "mine.yaml": RECIPE }, async (tab, bench) => {
    const { width, terrains, terrainRuns } = bench.dungeon("mine.yaml");
    const tiles = terrainRuns.flatMap((number, i) =>
      i % 2 ? [] : Array(terrainRuns[i + 1]).fill(terrains[number - 1]?.name),
    );
    assert.equal(await tab.fact(NAME), `${tiles.filter((name) => name === NAME).length}`);
    assert.ok((await tab.all(".signs span")).includes(NAME));
    const painted = () =>
      tab.page.$eval("#picture", (canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Uint32Array(data.buffer).includes(0xff9fab12);
      });
    await eventually(painted, true);

    const inside = tiles.findIndex((_, i) =>
      [0, -1, 1, -width, width].every((step) => tiles[i + step] === NAME),
    );
    const tile = { x: inside % width, y: Math.floor(inside / width) };
    await tab.page.mouse.move(...(await tab.pixelOf(tile)));
    await eventually(() => tab.read("#readout"), /<img src=x> · slow: <b>2/);
    await tab.shoot("terrain");
  }));

test("terrains are suggested, whether built in, the designer's own or undeclared", () =>
  withWorkbench({ "mine.yaml": "extends: crypt\nterrains: {slime: {}}\n" }, async (tab) => {
    await tab.page.focus("#editor .cm-content");
    await tab.press("Control+End");
    await tab.page.keyboard.type("props: {fern: {habitat: {beside: [");
    for (const name of ["lava", "slime", "scenery"]) {
      await tab.take(name);
      if (name !== "scenery") await tab.page.keyboard.type(", ");
    }
    await tab.settled();
    assert.match(await tab.text(), /beside: \[lava, slime, scenery\]/);
    assert.equal(await tab.read("#status"), "The recipe is valid.");
  }));
