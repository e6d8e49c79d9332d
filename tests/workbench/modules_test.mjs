// The page's modules that need no browser, with the program's own table of fields and dungeons.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { suggestions } from "../../client/workbench/page/editor/completion.js";
import { helpFor } from "../../client/workbench/page/editor/help.js";
import { marksFor } from "../../client/workbench/page/editor/marks.js";
import { tokensOf } from "../../client/workbench/page/editor/tokens.js";
import { Vocabulary } from "../../client/workbench/page/editor/vocabulary.js";
import { DungeonIndex } from "../../client/workbench/page/map/dungeon_index.js";
import { layOutGraph } from "../../client/workbench/page/map/graph_layout.js";
import { steppedSeed } from "../../client/workbench/page/seed.js";
import { Workbench } from "./program.mjs";

const BUILT_IN = ["crypt", "caverns", "ruins", "keep", "temple"];
let bench;
let table;
let vocabulary;

before(async () => {
  bench = await Workbench.start({});
  table = await bench.call("RecipeFields", {});
  vocabulary = new Vocabulary(table);
  vocabulary.setResolved((await bench.call("GetRecipe", { recipe: "crypt" })).text);
});
after(() => bench.close());

// What is offered at the ^.
function offered(text) {
  const at = text.indexOf("^");
  const found = suggestions(vocabulary, text.replace("^", ""), at, at);
  return new Map(found.map(({ label, template }) => [label, template]));
}

test("what is offered suits the place, in every style of YAML and in JSON", () => {
  const own = 'roles: {library: {}, "St. Anne": {}, cell: null}\ntags:\n  dusty:\n';
  for (const [text, label, template, never] of [
    ["extends: crypt\n^", "rules", "rules:\n\t", "extends"],
    ["path:\n  ^\n  landmarks: {}", "steps", "steps: ", "landmarks"],
    ["path:\n  ^: 3", "steps", "steps"],
    ["path: {steps: {^", "min", "min: ", "steps"],
    ["path: ^", "steps", "{steps: ${}}"],
    ["path:\r\n\r\n  # a note\r\n  ^", "steps", "steps: "],
    ["map: {layout: ^}", "clusters", "clusters", "layout"],
    ["roles:\n  ^", "vault", "vault:\n\t", "safe"],
    ["roles:\n  hall: {dead_end: ^}", "true", "true"],
    ["roles:\n  hall:\n    tags:\n      - safe\n      - ^", "dense", "dense", "vault"],
    ["rules:\n  a: {rooms: {is: vault}, ^}", "count", "count: {${}}", "rooms"],
    ["rules:\n  a: {content: {is: ^", "pickup", "pickup", "vault"],
    ["locks: {keys: [moon]}\nrules:\n  a: {content: {is: ^", "moon", "moon"],
    [`${own}locks: {rooms: {is: [vault, ^`, "library", "library", "cell"],
    [`locks: {rooms: {not: ^}}\n${own}`, "dusty", "dusty"],
    [`${own}locks: {rooms: {is: ^`, "St. Anne", '"St. Anne"'],
    ["productions: {a: {b: {rooms: [^", "passage", "passage", "safe"],
    ['{"path": {^}}', "steps", '"steps": '],
    ['{"path": {"^"}}', "steps", "steps"],
    ['{"map": {"layout": "^"}}', "grid", "grid"],
  ]) {
    assert.equal(offered(text).get(label), template, text);
    assert.ok(!offered(text).has(never), text);
  }
  for (const text of [
    "# ^",
    "path: {} # ^",
    "prefabs:\n  a:\n    map: |\n      ###\n      ^",
    "paht:\n  ^",
  ]) {
    assert.equal(offered(text).size, 0, text);
  }
});

test("help gives a key's meaning, limits and inherited value, and a name's definition", () => {
  const help = (text, word) => {
    const tokens = tokensOf(text);
    const token = tokens.find((each) => each.text === word);
    return JSON.stringify(helpFor(vocabulary, tokens, token));
  };
  assert.match(help("path: {steps: 9}", "steps"), /entry to exit.*from 2 to 2499.*min: 14/);
  assert.match(help("locks: {path_share: 9}", "path_share"), /Default: 60/);
  assert.match(help("locks: {rooms: {is: safe}}", "safe"), /tag.*A place to rest/);
  assert.match(help("locks: {rooms: {is: den}}\nroles: {den: {tension: 7}}", "den"), /role.*7/);
});

async function marked(text) {
  const { problem } = await bench.call("CheckRecipe", { recipeYaml: text, seeds: 0 });
  const marks = marksFor(vocabulary, text, "recipe_yaml", { message: "", problem });
  return marks.map(({ from, to }) => text.slice(from, to));
}

test("a mistake is marked at its word, or else at its line", async () => {
  for (const [text, marks] of [
    ["extends: [crypt, cript]\nlocks: {rooms: {is: unknown_so_far}}", ["cript"]],
    ["extends: crypt\nlocks: {rooms: {is: [vault, vualt]}}", ["vualt"]],
    ["extends: crypt\nmap: {layout: gird, cell: big}\nlcoks: {a: b}", ["lcoks", "gird", "big"]],
    ['{"extends": "crypt",\n "path": {"stpes": 3}}', ['"stpes"']],
    ["extends: crypt\npath:\n  steps: {min: 9, max: 3}", ["steps"]],
    ["extends: crypt\npath: steps: 3\n", ["path: steps: 3"]],
  ]) {
    assert.deepEqual(await marked(text), marks, text);
  }
});

test("a mistake in a parent is marked at its name, however alike the names are", () => {
  const text = "extends: [se.yaml, base.yaml]\npath: {steps: 9}\n";
  const problem = { file: "base.yaml", line: 2, key: "path.steps", message: "" };
  const marks = marksFor(vocabulary, text, "my-base.yaml", { message: "", problem });
  assert.deepEqual(
    marks.map(({ from, to }) => text.slice(from, to)),
    ["base.yaml"],
  );
});

test("nothing in a built-in recipe is marked beside a mistake", async () => {
  for (const recipe of BUILT_IN) {
    for (const format of ["RECIPE_FORMAT_YAML", "RECIPE_FORMAT_JSON"]) {
      const { text } = await bench.call("GetRecipe", { recipe, format });
      assert.match((await marked(text.replace("name", "naem"))).join(), /^"?naem"?$/);
    }
  }
});

test("a seed is stepped without losing its form", () => {
  for (const [origin, steps, seed] of [
    ["007", 1, "008"],
    ["099", 1, "100"],
    ["10", -1, "9"],
    ["0", -1, undefined],
    ["tomb", 1, "tomb1"],
    ["tomb", 0, "tomb"],
    ["2025-06-09", 1, "2025-06-10"],
    ["daily 2024-03-01", -1, "daily 2024-02-29"],
    ["2025-13-45", 1, "2025-13-46"],
    ["18446744073709551615", 1, "18446744073709551616"],
  ]) {
    assert.equal(steppedSeed(origin, steps), seed);
  }
});

test("in the room graph no two rooms share a place, and no two branches cross", () => {
  let forks = 0;
  for (const recipe of BUILT_IN) {
    const saved = bench.command(
      "generate",
      "--recipe",
      recipe,
      "--seeds",
      "1..20",
      "--format",
      "json",
    );
    for (const dungeon of saved.trim().split("\n").map(JSON.parse)) {
      const { places, treeLinks } = layOutGraph(new DungeonIndex(dungeon, {}));
      const taken = new Set(dungeon.rooms.map(({ id }) => `${places[id].x} ${places[id].y}`));
      assert.equal(taken.size, dungeon.rooms.length);
      dungeon.criticalPath.forEach((id, x) => assert.deepEqual(places[id], { x, y: 0 }));
      // The room whose links run through each row of the gap after each column.
      const gaps = new Map();
      for (const { fromRoom, toRoom } of treeLinks) {
        const [parent, child] = [places[fromRoom], places[toRoom]].sort((a, b) => a.x - b.x);
        assert.equal(child.x, parent.x + 1);
        for (let y = Math.min(parent.y, child.y); y <= Math.max(parent.y, child.y); ++y) {
          assert.equal(gaps.get(`${parent.x} ${y}`) ?? parent, parent);
          gaps.set(`${parent.x} ${y}`, parent);
        }
        if (child.y !== parent.y) ++forks;
      }
    }
  }
  assert.ok(forks > 0);
});
