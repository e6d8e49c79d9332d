// The floors of a run: choosing one, the address, the editor inside `run`, and the exports.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { closeBrowser, eventually, openBrowser, steps, withWorkbench } from "./browser.mjs";

before(openBrowser);
after(closeBrowser);

const run = (...floors) =>
  `extends: crypt\nrun:\n  floors:\n${floors.map((floor) => `    - ${floor}\n`).join("")}`;
const THREE = run("{}", "{extends: caverns}", "{path: {steps: 8}}");
const floorsOf = (bench, seed = "1") =>
  bench
    .command("generate", "--recipe", "mine.yaml", "--seed", seed, "--format", "json")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

// The lines that have a red mark, each as its text and what is marked in it.
const markedLines = (tab) =>
  tab.page.$$eval(".cm-lintRange-error", (marks) =>
    marks.map((mark) => [mark.closest(".cm-line").textContent.trim(), mark.textContent]),
  );

test("a floor is chosen, is kept in the address, and is the command's", () =>
  withWorkbench({ "mine.yaml": THREE }, async (tab, bench) => {
    const shows = async (floor, seed = "1") => {
      await eventually(() => tab.read("#inspector h2"), `Seed ${seed}, floor ${floor}`);
      assert.equal(await tab.fact("digest"), floorsOf(bench, seed)[floor - 1].digest.slice(0, 12));
      assert.equal(await tab.page.inputValue("#floor"), `${floor}`);
      assert.equal(await tab.page.isDisabled("#floor-above"), floor === 1);
      assert.equal(await tab.page.isDisabled("#floor-below"), floor === 3);
    };
    await shows(1);
    await tab.click("#floor-below");
    await shows(2);
    assert.match(tab.page.url(), /[?&]floor=2/);
    assert.deepEqual((await tab.all(".signs span")).slice(0, 2), ["stairs up", "stairs down"]);
    await tab.shoot("floors");
    await tab.page.selectOption("#floor", "3");
    await shows(3);
    await tab.click("#next-seed");
    await shows(3, "2");
    await tab.page.goBack();
    await tab.page.goBack();
    await shows(2);
    await tab.reload();
    await shows(2);
    for (const [asked, floor] of Object.entries({ 3: 3, 99: 3, 0: 1, "<b>": 1 })) {
      await tab.open(`?seed=1&floor=${asked}`);
      await shows(floor);
    }
    const { height } = await tab.page.locator("header").boundingBox();
    assert.ok(height < 60, "the header fits one row");
  }));

test("the floors come and go with `run`, and the chosen one outlasts a mistake", () =>
  withWorkbench(
    { "mine.yaml": THREE },
    async (tab) => {
      await tab.paste(`${THREE}paht: 1\n`);
      assert.equal(await tab.page.inputValue("#floor"), "3");
      await tab.paste(steps(6));
      assert.ok(await tab.page.isHidden("#floors"));
      assert.equal(await tab.read("#inspector h2"), "Seed 1");
      assert.ok(!(await tab.all("#export option")).includes("Run as JSON"));
      await tab.paste(THREE);
      assert.equal(await tab.read("#inspector h2"), "Seed 1, floor 3");
    },
    "?floor=3",
  ));

test("the seeds, the analysis and the exports are of the chosen floor", () =>
  withWorkbench(
    { "mine.yaml": THREE },
    async (tab, bench) => {
      const floors = floorsOf(bench);
      const exported = (label) => tab.downloaded(() => tab.page.selectOption("#export", label));
      const digests = async (label) =>
        (await exported(label)).trim().split("\n").map((line) => JSON.parse(line).digest);
      assert.deepEqual(await digests("Dungeon as JSON"), [floors[1].digest]);
      assert.deepEqual(await digests("Run as JSON"), floors.map(({ digest }) => digest));
      const sheet = await exported("Sheet of all floors");
      bench.command("generate", "--recipe", "mine.yaml", "--seed", "1", "-o", "sheet.png");
      assert.ok(sheet === bench.read("sheet.png"));

      const asked = new Set();
      tab.page.on("request", (request) => {
        if (request.url().endsWith("/Export")) asked.add(request.postDataJSON().spec.floor);
      });
      await tab.click("[data-tab=seeds]");
      assert.equal(await tab.count("#seeds img"), 12);
      assert.deepEqual([...asked], [2]);
      await tab.page.$eval("#analysis-seeds", (list) => (list.value = "200"));
      await tab.click("[data-tab=analysis]");
      assert.match(await tab.page.frameLocator("#report").locator("h1").textContent(), /floor 2/i);
    },
    "?floor=2",
  ));

test("a run is written with suggestions alone", () =>
  withWorkbench({ "mine.yaml": "extends: crypt\n" }, async (tab) => {
    await tab.page.focus("#editor .cm-content");
    await tab.press("Control+End", "Control+Space");
    await tab.take("run");
    await tab.take("floors");
    await tab.page.keyboard.type("[{}, {");
    await tab.take("extends");
    await tab.take("caverns");
    await eventually(() => tab.all("#floor option"), ["Floor 1 of 2", "Floor 2 of 2"]);
    await tab.settled();
    assert.equal(await tab.read("#status"), "The recipe is valid.");
  }));

test("a mistake is marked in its own floor, and another floor's names are no mistake", () =>
  withWorkbench({ "mine.yaml": THREE }, async (tab) => {
    const second = "{extends: keep, bestiary: {knight: {lives_with: [crossbowman]}}}";
    await tab.paste(run("{path: {steps: 9}}", second, "{path: {steps: many}}", "{lokcs: {}}"));
    assert.deepEqual(await tab.marked(), ["many", "lokcs"]);
    await tab.shoot("floors-mistakes");

    await tab.paste("extends: crypt\nrun: {floors: [{locks: {count: 2}}, {locks: {count: x}}]}\n");
    assert.deepEqual(await tab.marked(), ["x"]);
    await tab.paste(run("{}", "{extends: cavern}"));
    assert.deepEqual(await tab.marked(), ["cavern"]);
    await tab.paste(`${THREE}  rules:\n    one: {content: {is: nothing, min: 1}}\n`);
    assert.deepEqual(await tab.marked(), ["nothing"]);
  }));

test("a floor that cannot be made is reported and marked while another is looked at", () =>
  withWorkbench({ "mine.yaml": THREE }, async (tab) => {
    const rule = (count) => `{rules: {many: {rooms: {is: vault}, count: {min: ${count}}}}}`;
    await tab.paste(run(rule(1), rule(200)));
    assert.match(await tab.read("#status"), /floor 2/);
    const lines = await markedLines(tab);
    assert.ok(lines.some(([line, marked]) => line.includes("200") && marked === "many"));
    assert.ok(lines.every(([line]) => !line.includes("min: 1}")));
    await tab.shoot("floors-conflict");
  }));

test("a floor that fails only when it is tried leaves the map of one above", () =>
  withWorkbench({ "mine.yaml": THREE }, async (tab) => {
    const near = "near: {rooms: {is: [entry, boss]}, distance: {to: {is: shrine}, max: 3}}";
    const single = "single: {rooms: {is: shrine}, count: {max: 1}}";
    await tab.paste(run(`{rules: {${single}}}`, `{rules: {${near}, ${single}}}`));
    assert.deepEqual(await tab.marked(), ["near", "single"]);
    assert.match(await tab.read("#status"), /floor 2/);
    assert.equal(await tab.read("#inspector h2"), "Seed 1, floor 1");
    assert.equal(await tab.count("#map-tab.stale"), 0);

    await tab.downloaded(() => tab.page.selectOption("#export", "Dungeon as JSON"));
    assert.match(await tab.read("#status"), /floor 2/, "an export makes no recipe valid");
  }));

test("a lower floor's flow that is refused is drawn and marked", () =>
  withWorkbench({ "mine.yaml": THREE }, async (tab) => {
    const rooms = "rooms: {gate: entry, way: hall, out: exit, lost: hall}";
    const flow = `{${rooms}, links: [[gate, way], [way, out]]}`;
    await tab.paste(run("{}", `{rules: null, path: {flow: own}, flows: {own: ${flow}}}`));
    assert.deepEqual(await tab.marked(), ["lost"]);
    assert.equal(await tab.count("#map-tab.refused"), 1);
  }));

test("the built-in descent shows each floor, with its own landmarks", () =>
  withWorkbench({ "mine.yaml": "extends: descent\n" }, async (tab) => {
    assert.equal(await tab.read("#status"), "The recipe is valid.");
    await tab.page.selectOption("#floor", "6");
    await eventually(() => tab.read("#inspector h2"), "Seed 1, floor 6");
    await tab.settled();
    await tab.shoot("descent");
    await tab.click("#passes button:has-text('landmarks')");
    assert.ok((await tab.all("#marks text")).some((text) => text.startsWith("boss, step")));
  }));
