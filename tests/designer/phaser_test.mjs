// Loads Tiled maps in Phaser as docs/exports.md says to, and walks a body round them.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import path from "node:path";
import { after, before, test } from "node:test";
import { RECIPES, folder, launch, pictures, undercroft } from "./browser.mjs";

const phaser = createRequire(import.meta.url).resolve("phaser/dist/phaser.min.js");
const server = http.createServer((request, response) => {
  const file = path.join(folder, path.basename(request.url));
  response.end(fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file) : "<body>");
});
let browser;

before(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  browser = await launch();
});
after(async () => {
  await browser.close();
  server.close();
});

// Runs in the page.
async function start() {
  const scene = await new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.CANVAS,
      width: 1200,
      height: 800,
      pixelArt: true,
      audio: { noAudio: true },
      physics: { default: "arcade" },
      scene: {
        preload() {
          this.load.tilemapTiledJSON("map", "map.tmj");
          this.load.image("art", "undercroft-autotiles-16.png");
        },
        create() {
          resolve(this);
        },
      },
    });
  });
  const map = scene.make.tilemap({ key: "map" });
  const tileset = map.addTilesetImage("undercroft", "art");
  const layers = map.getTileLayerNames().map((name) => map.createLayer(name, tileset));
  const spawn = map.findObject("markers", (marker) => marker.name === "spawn");
  const hero = scene.physics.add.existing(scene.add.rectangle(spawn.x + 8, spawn.y + 8, 10, 10, 0xff2060));
  for (const layer of layers) {
    layer.setCollisionByProperty({ walkable: false });
    scene.physics.add.collider(hero, layer);
  }
  scene.cameras.main.setZoom(1.5).setBounds(0, 0, map.widthInPixels, map.heightInPixels);
  scene.cameras.main.centerOn(spawn.x, spawn.y);
  await new Promise((resolve) => scene.game.events.once("postrender", resolve));
  scene.game.loop.sleep();
  Object.assign(window, { scene, map, hero, spawn });
}

// Runs in the page. Pushes the body a tile's length each way from every tile that it has reached.
function walkEverywhere() {
  const reached = new Map([[`${spawn.x / 16},${spawn.y / 16}`, [spawn.x / 16, spawn.y / 16]]]);
  for (const [x, y] of reached.values()) {
    if (x < 0 || y < 0 || x >= map.width || y >= map.height) break;
    for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
      hero.body.reset(x * 16 + 8, y * 16 + 8);
      for (let frame = 0; frame < 4; ++frame) {
        hero.body.setVelocity(dx * 240, dy * 240);
        scene.physics.world.singleStep();
      }
      const at = [Math.floor(hero.x / 16), Math.floor(hero.y / 16)];
      if (!reached.has(`${at}`)) reached.set(`${at}`, at);
    }
  }
  return [...reached.keys()].sort();
}

function flood(dungeon, glyphs) {
  const { x: left, y: top } = dungeon.spawnTiles[0];
  const reached = new Set([`${left},${top}`]);
  for (const tile of reached) {
    const [x, y] = tile.split(",").map(Number);
    for (const near of [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]) {
      if (glyphs.includes(dungeon.rows[near[1]][near[0]])) reached.add(`${near}`);
    }
  }
  return [...reached].sort();
}

for (const recipe of RECIPES) {
  test(`in ${recipe} a body walks the floor, and passes a lock or a secret door only once it is opened`, async (t) => {
    const flags = ["--recipe", recipe, "--seed", 1, "--set", "branches.secret_chance=60"];
    flags.push("--set", "rules.hoard={rooms: {is: cache}, count: {min: 1}}");
    const dungeon = JSON.parse(undercroft("generate", ...flags, "--format", "json"));
    undercroft("generate", ...flags, "-o", "map.tmj");
    const page = await browser.newPage({ viewport: { width: 1216, height: 816 } });
    page.setDefaultTimeout(0);
    const complaints = [];
    page.on("console", (line) => ["warning", "error"].includes(line.type()) && complaints.push(line.text()));
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.addScriptTag({ path: phaser });
    await page.evaluate(start);
    await page.screenshot({ path: path.join(pictures, `phaser-${recipe}.png`) });

    let glyphs = ".~+D";
    let before = 0;
    for (const [glyph, name] of [["", ""], ["L", "locked_door"], ["S", "secret_door"]]) {
      await page.evaluate((opened) => {
        for (const { x, y, width, height } of map.filterObjects("gates", (gate) => gate.name === opened)) {
          for (const tile of map.getTilesWithinWorldXY(x, y, width, height, {}, undefined, "gate_tiles")) {
            map.removeTileAt(tile.x, tile.y, false, true, "gate_tiles");
          }
        }
      }, name);
      const reached = await page.evaluate(walkEverywhere);
      glyphs += glyph;
      assert.deepEqual(reached, flood(dungeon, glyphs));
      assert.ok(reached.length > before, `no ${name} stood in the way`);
      before = reached.length;
    }
    assert.equal(before, dungeon.rows.join("").replace(/[#O:]/g, "").length);
    assert.deepEqual(complaints, []);
    t.diagnostic(`walked ${before} tiles`);
    await page.close();
  });
}
