// The files that the page exports.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { closeBrowser, eventually, openBrowser, steps, withWorkbench } from "./browser.mjs";

before(openBrowser);
after(closeBrowser);

// The bytes of the `count` files that an export downloads, by name.
async function exported(tab, label, count = 1) {
  const downloads = [];
  const collect = (download) => downloads.push(download);
  tab.page.on("download", collect);
  await tab.page.selectOption("#export", label);
  await eventually(() => downloads.length, count);
  tab.page.off("download", collect);
  await tab.settled();
  const files = {};
  for (const download of downloads) {
    files[download.suggestedFilename()] = fs.readFileSync(await download.path());
  }
  return files;
}

test("the players' maps and the Tiled XML are the files that the command makes", () =>
  withWorkbench({ "mine.yaml": steps(6) }, async (tab, bench) => {
    const made = (name, ...flags) => {
      bench.command("generate", "--recipe", "mine.yaml", "--seed", "1", "-o", name, ...flags);
      return fs.readFileSync(bench.path(name));
    };
    const picture = await exported(tab, "Players' picture");
    assert.deepEqual(Object.keys(picture), ["mine-1-players.png"]);
    assert.ok(picture["mine-1-players.png"].equals(made("players.png", "--players")));
    const tabletop = await exported(tab, "Players' tabletop");
    assert.ok(tabletop["mine-1-players.dd2vtt"].equals(made("players.dd2vtt", "--players")));

    const { "mine-1.tmx": map, ...companions } = await exported(tab, "Tiled XML and tileset", 2);
    assert.ok(map.equals(made("map.tmx")));
    const [[name, tileset]] = Object.entries(companions);
    assert.ok(tileset.equals(fs.readFileSync(bench.path(name))));
  }));

test("the book quotes the descriptions of an edit that is not saved", () =>
  withWorkbench({ "mine.yaml": steps(6) }, async (tab) => {
    await tab.paste(`${steps(6)}roles:\n  boss: {description: Candles burn that nobody lit.}\n`);
    const book = await exported(tab, "Keyed book");
    assert.match(String(book["mine-1.html"]), /Candles burn that nobody lit\./);
  }));

test("an export's warning is shown, until the next export", () =>
  withWorkbench({ "mine.yaml": steps(6) }, async (tab) => {
    // Few pixels to a tile bring the warning that otherwise takes a huge map.
    await tab.page.route("**/api/Export", (route) =>
      route.continue({ postData: { ...route.request().postDataJSON(), cellPixels: 4 } }),
    );
    await exported(tab, "Virtual tabletop");
    assert.match(await tab.read("#status"), /warning: Foundry VTT cannot take this map/);
    await exported(tab, "SVG picture");
    assert.equal(await tab.read("#status"), "The recipe is valid.");
  }));
