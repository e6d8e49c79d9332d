// Reads the keyed book in headless Chromium, and prints it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { RECIPES, folder, launch, pictures, undercroft } from "./browser.mjs";

let browser;
let page;

before(async () => {
  browser = await launch();
  page = await browser.newPage();
  page.setDefaultTimeout(0);
});
after(() => browser.close());

// Shows the dungeon's book, and returns the dungeon.
async function open(...flags) {
  await page.setContent(undercroft("generate", ...flags, "--format", "html"));
  return JSON.parse(undercroft("generate", ...flags, "--format", "json"));
}

// The text of each page.
async function print(name, format) {
  const file = path.join(pictures, `${name}-${format}.pdf`);
  await page.pdf({ path: file, format });
  return execFileSync("pdftotext", ["-raw", file, "-"], { encoding: "utf8" }).split("\f").slice(0, -1);
}

const textsOf = (selector) =>
  page.$$eval(selector, (parts) => parts.map((part) => part.textContent.replace(/\s+/g, " ")));
const spaced = (name) => name.replaceAll("_", " ");
const TEN_ROOMS = ["--set", "path.steps=6", "--set", "branches.rooms=3"];

test("ten rooms print on three pages, of which the last is the players' alone", async (t) => {
  // The temple's plans are drawn, so it cannot be cut to ten rooms.
  for (const recipe of RECIPES.filter((name) => name !== "temple")) {
    const dungeon = await open("--recipe", recipe, "--seed", "telltale", ...TEN_ROOMS);
    assert.equal(dungeon.rooms.length, 10);
    assert.ok(!(await page.title()).includes("telltale"));
    for (const paper of ["A4", "Letter"]) {
      const pages = await print(`book-${recipe}`, paper);
      t.diagnostic(`${recipe} on ${paper}: ${pages.length} pages`);
      assert.ok(pages.length <= 3, `${pages.length} pages`);
      assert.ok(pages[0].includes("telltale"));
      assert.equal(pages.at(-1).trim(), "Players’ map");
    }
  }
});

test("each room's entry has its ways out, and all that is in it by name and number", async () => {
  const seen = new Set();
  for (const recipe of RECIPES) {
    const dungeon = await open("--recipe", recipe, "--seed", 3);
    const entries = await page.$$eval("section[id]", (sections) =>
      sections.map((section) => ({
        lines: [...section.querySelectorAll("p")].map((line) => line.textContent.replace(/\s+/g, " ")),
        badges: [...section.querySelectorAll("p .badge")].map((badge) => badge.textContent),
        tokens: [...section.querySelectorAll("svg text")].map((token) => token.textContent),
      })),
    );
    assert.deepEqual(
      (await textsOf("body > figure text")).slice(-dungeon.rooms.length),
      dungeon.rooms.map((room) => `${room.id}`),
    );
    for (const { id } of dungeon.rooms) {
      const { lines, badges, tokens } = entries[id - 1];
      const ways = lines[1].split(/ (?:North|East|South|West), /).slice(1);
      const links = dungeon.links.filter((link) => [link.fromRoom, link.toRoom].includes(id));
      assert.equal(ways.length, links.length);
      for (const link of links) {
        const foot = link.kind === "LINK_KIND_DROP" && link.toRoom === id;
        const other = link.fromRoom + link.toRoom - id;
        const way = ways.find((text) => text.match(/(?:to|from) (\d+)/)[1] === `${other}`);
        assert.equal(way.includes("no way up"), foot, way);
        assert.equal(way.includes("secret"), link.secret && !foot, way);
        for (const key of foot ? [] : link.keys) assert.ok(way.includes(spaced(key)), way);
        seen.add(foot ? "drop" : link.secret ? "secret" : link.keys.length > 0 ? "lock" : "plain");
      }
      const inside = dungeon.entities.filter((entity) => entity.room === id);
      const contents = lines.slice(2).join(" ");
      for (const { name } of inside) {
        const count = inside.filter((other) => other.name === name).length;
        assert.ok(contents.includes(spaced(name) + (count > 1 ? ` × ${count}` : "")), contents);
      }
      const lettered = inside.filter((entity) => !["prop", "key"].includes(entity.category));
      const letters = tokens.filter((token) => /^[A-Z]/.test(token));
      assert.equal(letters.length, lettered.length);
      for (const letter of letters) assert.ok(badges.includes(letter));
    }
    for (const { room, quest, step, skill, effects } of dungeon.gameplay.interactions) {
      const text = entries[room - 1].lines.join(" ").toLowerCase();
      for (const words of [quest ? `step ${step} of ${quest}` : skill, ...effects.map((e) => e.name)]) {
        assert.ok(text.includes(spaced(words)), text);
      }
      seen.add(quest ? "quest" : "skill");
    }
    const [book] = await textsOf(".columns");
    for (const { key, room } of dungeon.solution) {
      assert.match(book, new RegExp(`${spaced(key)} (lies|is a lever) in (\\d+(, | and ))*${room}\\b`));
    }
    for (const quest of dungeon.gameplay.quests) assert.ok(book.includes(quest.description));
  }
  assert.deepEqual([...seen].sort(), ["drop", "lock", "plain", "quest", "secret", "skill"]);
});

test("the built-in recipes describe each creature, hazard and treasure", async () => {
  for (const recipe of RECIPES) {
    await open("--recipe", recipe, "--seed", 3, "--set", "content.depth=3");
    const lines = await page.$$eval("section p", (all) =>
      all
        .filter((line) => /^(Creatures|Hazards|Treasure)/.test(line.textContent))
        .map((line) => ({
          text: line.textContent,
          bare: line.querySelectorAll(".badge").length - line.querySelectorAll("i").length,
        })),
    );
    assert.ok(lines.length > 10);
    for (const { text, bare } of lines) assert.ok(bare === 0 && !text.includes(".;"), text);
  }
});

test("a door is on the side of its room that the book says, unless it is down a passage", async () => {
  const dungeon = await open("--seed", 1);
  const entries = await textsOf("section[id]");
  const tilesOf = (owner) =>
    dungeon.ownerRuns.reduce((sum, length, i, runs) => sum + (i % 2 && runs[i - 1] === owner ? length : 0), 0);
  let [doors, passages] = [0, 0];
  for (const { id, kind, gates, fromRoom, toRoom } of dungeon.links) {
    const { x, y, width, height } = dungeon.rooms[fromRoom - 1].bounds;
    const sides = { North: gates[0]?.y < y, East: gates[0]?.x >= x + width, South: gates[0]?.y >= y + height, West: gates[0]?.x < x };
    const side = Object.keys(sides).find((name) => sides[name]);
    if (kind !== "LINK_KIND_DOOR" || !side) continue;
    if (tilesOf(id) > gates.length) {
      assert.match(entries[fromRoom - 1], new RegExp(`passage (with a door )?to ${toRoom}\\b`));
      ++passages;
    } else {
      assert.match(entries[fromRoom - 1], new RegExp(`${side}, (secret )?door to ${toRoom}\\b`));
      ++doors;
    }
  }
  assert.ok(doors > 5 && passages > 0);
});

test("the recipe's own words are quoted, and stay text", async () => {
  const words = (part) => `${part} <script>"&' Grüße`;
  const recipe = {
    extends: "crypt",
    description: words("recipe"),
    roles: { entry: { description: words("role") }, chamber: { description: "Long. ".repeat(100) } },
    bestiary: {
      lich: null,
      [words("name")]: { boss: true, habitat: { is: "boss" }, description: words("enemy"), properties: { hp: words("property") } },
    },
    quests: { errand: { text: words("quest"), steps: [{ thing: "bell", description: words("step") }] } },
  };
  fs.writeFileSync(path.join(folder, "mine.json"), JSON.stringify(recipe));
  const dungeon = await open("--recipe", "mine.json", "--seed", words("seed"));
  assert.equal(await page.locator("script").count(), 0);
  const printed = (await print("book-words", "A4")).join(" ").replace(/\s+/g, " ");
  for (const part of ["seed", "recipe", "role", "name", "enemy", "property", "quest", "step"]) {
    assert.ok(printed.includes(words(part)), part);
  }
  assert.equal(printed.split("Long.").length - 1, 100);
  assert.match(printed, /see room \d/);

  fs.writeFileSync(path.join(folder, "saved.json"), JSON.stringify(dungeon));
  const alone = undercroft("export", "saved.json", "--format", "html");
  assert.ok(alone.includes("quest &lt;script") && !alone.includes("role &lt;script"));
  assert.equal(
    undercroft("export", "saved.json", "--format", "html", "--recipe", "mine.json"),
    undercroft("generate", "--recipe", "mine.json", "--seed", words("seed"), "--format", "html"),
  );
});
