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
import { untangle } from "../../client/workbench/page/map/untangle.js";
import { steppedSeed } from "../../client/workbench/page/seed.js";
import { SOUND, STUCK, UNREACHED, drawn } from "./flows.mjs";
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

test("every key of the table is offered in its place", () => {
  const paths = [];
  const visit = (field, path, text) => {
    if (field.type === "list") return visit(field.fields[0], path, `${text}[`);
    if (field.type === "map") return visit(field.fields[0], [...path, "*"], `${text}{a: `);
    if (field.fields.length === 0) return;
    const labels = offered(`${text}{^`);
    for (const inner of field.fields.filter(({ key }) => key !== "$schema")) {
      paths.push([...path, inner.key].join("."));
      assert.ok(labels.has(inner.key), paths.at(-1));
      if (paths.at(-1) === "run.floors") continue; // An entry has the keys of the whole again.
      visit(inner, [...path, inner.key], `${text}{${inner.key}: `);
    }
  };
  visit(table, [], "");
  for (const path of ["features.*.form", "prefabs.*.legend", "run.rules.*.floors"]) {
    assert.ok(paths.includes(path), path);
  }
  for (const [text, label] of [
    ["features: {^", "canal"],
    ["features: {a: {form: ^", "river"],
    ["features: {a: {terrain: ^", "lava"],
    ["terrains: {slime: {}}\ngrowth: {a: {terrain: ^", "slime"],
    ["terrains: {a: {tile: ^", "water"],
    ['prefabs: {a: {legend: {"&": {terrain: ^', "door"],
  ]) {
    assert.ok(offered(text).has(label), text);
  }
});

test("the starter's examples work one by one and together, on every built-in recipe", async () => {
  const { text } = await bench.call("Open", { file: "" });
  const examples = text.split("\n\n").filter((block) => block.startsWith("##"));
  assert.equal(examples.length, 4);
  for (const { name } of (await bench.call("ListRecipes", {})).recipes) {
    for (const example of [...examples, examples.join("\n")]) {
      const recipeYaml = `extends: ${name}\n${example.replace(/^# ?/gm, "")}`;
      const { verdict, summary } = await bench.call("CheckRecipe", { recipeYaml, seeds: 1 });
      assert.equal(verdict, "RECIPE_VERDICT_SOUND", `${recipeYaml}\n${summary}`);
    }
  }
});

test("inside a run, each floor is offered its own keys and names", async () => {
  const top = "extends: crypt\nroles: {library: {}}\nrun:\n";
  const first = "{roles: {forge: {}, library: null}}";
  const floors = `${top}  floors:\n    - ${first}\n    - {extends: keep}\n`;
  const ofRun = new Vocabulary(table);
  const recipeYaml = `${floors}    - {}\n    - {like: 1}\n`;
  ofRun.setResolved((await bench.call("GetRecipe", { recipeYaml })).text);
  ofRun.parents = (await bench.call("ListRecipes", {})).recipes;
  const inSecond = (text) => floors.replace("keep}", `keep, ${text}}`);
  for (const [text, label, never] of [
    [`${top}  ^`, "floors", "path"],
    [`${floors}  ^`, "rules", "floors"],
    [`${floors}    - {^}`, "like", "run"],
    [`${floors}    - like: 1\n      ^`, "path", "like"],
    [`${floors}    - {extends: ^}`, "caverns", "descent"],
    [`${floors}    - {locks: {rooms: {is: ^}}}`, "library", "forge"],
    [`${floors}    - {}\n    - {like: 1, locks: {rooms: {is: ^}}}`, "forge", "library"],
    [inSecond("^"), "locks", "extends"],
    [inSecond("bestiary: {^}"), "knight", "skeleton"],
    [`${floors}  rules: {a: {^}}`, "floors", "distance"],
    [`${floors}  rules: {a: {content: {is: ^}}}`, "knight", "forge"],
    [`${floors}  rules: {a: {rooms: {is: ^}}}`, "library", "knight"],
  ]) {
    const at = text.indexOf("^");
    const labels = suggestions(ofRun, text.replace("^", ""), at, at).map((each) => each.label);
    assert.ok(labels.includes(label) && !labels.includes(never), `${text}: ${labels}`);
    assert.equal(new Set(labels).size, labels.length, text);
  }
});

test("inside a flow, its own rooms and keys are offered", () => {
  const other = "  other: {rooms: {far: {role: hall, holds: gem}}}\n";
  const start = `keys: {coin: {}}\nflows:\n${other}  den:\n    rooms:\n      hub: {holds: orb}\n`;
  const links = `${start}    links:\n      - `;
  for (const [text, labels] of [
    [`${links}[^`, "hub in out"],
    [`${links}[in, ^]\npath: {flow: den}`, "hub"],
    [`${start}      gate: entry\n    links: [[hub, gate], [gate, ^`, "hub gate"],
    [`${links}from: hub\n        opens_from: ^`, "hub in out"],
    [`${links}{from: hub, keys: [^`, "orb coin"],
    [`${links}{shut_by: ^`, "orb coin"],
    [`${start}      nook: {holds: [^`, "orb coin"],
  ]) {
    assert.equal([...offered(text).keys()].join(" "), labels, text);
  }
  for (const [text, label, template, never] of [
    [`${start}      nook: ^`, "shrine", "shrine", "safe"],
    [`${start}      nook: {^`, "holds", "holds: ", "shrine"],
    [`${start}      nook: {role: ^`, "shrine", "shrine"],
    [`${links}^`, "[from, to]", "[${}]", "hub"],
    [`${links}{through: {production: ^`, "passage", "passage", "shrine"],
    [`${start}path: {flow: ^`, "den", "den", "far"],
  ]) {
    assert.equal(offered(text).get(label), template, text);
    assert.ok(!offered(text).has(never), text);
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
  assert.match(help(SOUND, "den"), /flow.*gate: entry/);
  assert.match(help("flows: {a: {rooms: {b: shrine}}}", "shrine"), /role.*tags/);
  assert.match(help("flows: {a: {links: [{keys: k}]}}\nkeys: {k: {doors: 7}}", "k"), /key.*7/);
  assert.match(help(SOUND, "links"), /\[from, to], or the keys/);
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

test("a mistake in a flow is marked at its word", async () => {
  for (const [changes, marks] of [
    [{ "[gate, hub]": "[gate, hbu]" }, ["hbu"]],
    [{ "to: cellar": "to: celar", "to: stairs": "to: out" }, ["celar", "out"]],
    [{ "gate: entry": "gate: entyr", "cellar, keys: coin": "cellar, keys: con" }, ["entyr", "con"]],
    [{ "holds: [coin]": "holds: [coin, gem]" }, ["gem"]],
    [{ "flow: den": "flow: dne" }, ["dne"]],
    [{ "stairs: exit": "stairs: exit\n      attic: hall" }, ["attic"]],
  ]) {
    const text = Object.entries(changes).reduce((all, pair) => all.replace(...pair), SOUND);
    assert.deepEqual(await marked(text), marks, text);
  }
});

test("a check gives the flows as data, with the fault of one that is refused", async () => {
  const check = (recipeYaml) => bench.call("CheckRecipe", { recipeYaml, seeds: 0 });
  const rich = drawn(
    ["gate: entry", "hub: {role: hall, holds: orb}", "nook: hall", "stairs: exit"],
    [
      "{from: gate, to: hub, through: {rooms: {min: 1, max: 2}, production: walk}}",
      "{from: hub, to: nook, kind: corridor, secret: true, shut_by: orb}",
      "{from: nook, to: gate, opens_from: nook}",
      "{from: hub, to: stairs, keys: orb}",
    ],
    "{orb: {kind: switch}}\nproductions: {walk: {plain: {rooms: [hall]}}}",
  );
  const [{ rooms, links, ...flow }] = (await check(rich)).flows;
  const keys = [{ name: "orb", kind: "KEY_KIND_SWITCH" }];
  assert.deepEqual(flow, {
    name: "den",
    keys,
    firstRoom: "gate",
    lastRoom: "stairs",
    spliced: false,
    floors: [],
  });
  assert.deepEqual(rooms[1], { name: "hub", role: "hall", holds: ["orb"] });
  assert.deepEqual(links[0].through, { minRooms: 1, maxRooms: 2, production: "walk" });
  assert.deepEqual(links[1], {
    id: 2,
    fromRoom: "hub",
    toRoom: "nook",
    kind: "LINK_KIND_CORRIDOR",
    secret: true,
    keys: [],
    shutBy: ["orb"],
    opensFrom: "",
  });
  assert.deepEqual([links[2].opensFrom, links[3].keys], ["nook", ["orb"]]);

  const stuck = await check(STUCK);
  const { kind, message, moves } = stuck.flows[0].fault;
  assert.deepEqual([stuck.verdict, kind], ["RECIPE_VERDICT_INVALID", "FLOW_FAULT_KIND_STUCK"]);
  assert.equal(message, stuck.problem.message);
  assert.deepEqual(moves.at(-1), { text: "spend coin on hub-cellar", room: "", link: 2 });
  assert.deepEqual((await check(UNREACHED)).flows[0].fault.rooms, ["<img src=x>", "vault"]);
  assert.deepEqual((await check(STUCK.replace("to: cellar", "to: celar"))).flows, []);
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
  for (const recipe of [...BUILT_IN, "descent"]) {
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

test("a large graph of rings is untangled: each room has a cell, and no links cross", () => {
  // Each ring of six rooms hangs from one of an earlier ring.
  const pairs = Array.from({ length: 48 }, (_, room) => [room, room % 6 ? room - 1 : room + 5]);
  for (let ring = 1; ring < 8; ++ring) pairs.push([6 * ring, 3 * ring - 1]);
  const cells = untangle(Array(48).fill(undefined), pairs, { x: 9, y: 10 });
  assert.equal(new Set(cells.map(({ x, y }) => `${x} ${y}`)).size, 48);
  const side = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  const parts = ([a, b], [c, d]) => side(a, b, c) * side(a, b, d) < 0;
  const lines = pairs.map((pair) => pair.map((room) => cells[room]));
  assert.ok(lines.every((one) => !lines.some((other) => parts(one, other) && parts(other, one))));
});
