// Typing a recipe, with the editor's help and its marks.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { closeBrowser, eventually, openBrowser, steps, withWorkbench } from "./browser.mjs";

before(openBrowser);
after(closeBrowser);

test("a role and a rule can be written from suggestions, and explain themselves", () =>
  withWorkbench({ "mine.yaml": "extends: crypt\n" }, async (tab) => {
    await tab.page.focus("#editor .cm-content");
    await tab.press("Control+End", "Control+Space");
    await tab.page.waitForSelector(".cm-completionInfo");
    await tab.shoot("suggestions");
    await tab.take("roles");
    await tab.page.keyboard.type("study: {");
    await tab.take("tags");
    await tab.take("safe");
    // A new line opens a list by itself. The editor closes an open list 10 ms after it loses the
    // focus, and with it the one that a click quicker than any hand's has just asked for.
    await tab.press("End", "Enter", "Backspace", "Escape");
    await tab.page.click("#suggest");
    await tab.take("rules");
    await tab.page.keyboard.type("few:\n");
    await tab.press("Control+Space");
    await tab.take("rooms");
    await tab.take("is");
    await tab.take("study");
    await tab.press("Enter", "Backspace");
    await tab.page.keyboard.type("count: {min: 1}");
    await tab.settled();
    const rule = "rules:\n  few:\n    rooms:\n      is: study\n    count: {min: 1}";
    assert.equal(await tab.text(), `extends: crypt\nroles:\n  study: {tags: safe}\n${rule}`);
    assert.equal(await tab.read("#status"), "The recipe is valid.");

    await tab.page.hover("#editor .cm-line span:text-is('count')");
    await eventually(() => tab.read(".cm-tooltip-hover"), /How many rooms are selected/);
    await tab.shoot("help");
    await tab.click("[data-tab=resolved]");
    assert.match(await tab.read("#resolved"), /tags:.*safe/);
    await tab.shoot("resolved");
  }));

test("a new line shows what may go on it, and Enter takes only what was picked", () =>
  withWorkbench({ "mine.yaml": "extends: crypt\npath:" }, async (tab) => {
    const offers = (label) => eventually(async () => (await tab.offered()).includes(label), true);
    await tab.page.focus("#editor .cm-content");
    await tab.press("Control+End", "Enter");
    await offers("steps");
    assert.deepEqual(await tab.picked(), []);
    await tab.shoot("new-line");
    await tab.pressInList("Enter");
    assert.match(await tab.text(), /^extends: crypt\npath:\n *\n {2}$/);

    await offers("steps");
    await tab.press("Backspace");
    await offers("rules");
    await tab.press("Tab");
    await offers("steps");
    await tab.page.keyboard.type("ste");
    await eventually(() => tab.picked(), ["steps"]);
    await tab.pressInList("Enter");
    await tab.page.keyboard.type("9\n");
    await offers("landmarks");
    await tab.pressInList("ArrowUp");
    await tab.press("End", "Backspace", "8", "Control+End", "Backspace");
    await offers("rules");
    await tab.pressInList("ArrowDown");
    const [first] = await tab.offered();
    assert.deepEqual(await tab.picked(), [first]);
    await tab.pressInList("Enter");
    assert.match(await tab.text(), new RegExp(`\n {2}steps: 8\n${first}:`));
  }));

test("a value's suggestions follow its colon, and Enter there begins a new line", () =>
  withWorkbench({ "mine.yaml": "extends: crypt\n" }, async (tab) => {
    await tab.page.focus("#editor .cm-content");
    await tab.press("Control+End");
    await tab.page.keyboard.type("path: ");
    await eventually(async () => (await tab.offered()).includes("steps"), true);
    await tab.pressInList("Enter");
    assert.match(await tab.text(), /^extends: crypt\npath: ?\n {2}$/);
  }));

test("where a new name goes, the editor says so, with no backticks in its help", () =>
  withWorkbench({ "mine.yaml": "extends: crypt\nkeys:\n  " }, async (tab) => {
    await tab.page.focus("#editor .cm-content");
    await tab.press("Control+End");
    await tab.page.click("#suggest");
    await eventually(() => tab.picked(), ["(a name of your own)"]);
    await eventually(() => tab.all(".cm-completionInfo code"), ["locks"]);
    await tab.shoot("new-name");
    await tab.take("(a name of your own)");
    await tab.page.keyboard.type("a:\n");
    await eventually(async () => (await tab.offered()).includes("found_in"), true);
    assert.equal(await tab.text(), "extends: crypt\nkeys:\n  a:\n    ");

    await tab.press("Backspace", "Backspace");
    await eventually(async () => (await tab.offered()).includes("rules"), true);
    assert.doesNotMatch(await tab.read(".cm-tooltip-autocomplete"), /`/);
  }));

test("every mistake is marked where it is, and the last map stays", () =>
  withWorkbench({ "mine.yaml": steps(9) }, async (tab) => {
    await tab.paste(`${steps(1)}rules:\n  few: {rooms: {is: vualt}, cout: {max: 1}}\n`);
    assert.deepEqual(await tab.marked(), ["1", "vualt", "cout"]);
    assert.match(await tab.read("#status"), /^mine.yaml:4: .*did you mean "count"\? \(and 2 more/);
    await tab.page.click("#status");
    await tab.page.waitForSelector(".cm-tooltip-lint");
    await tab.shoot("mistakes");

    await tab.paste("extends: crypt\nrules:\n  six: {rooms: {is: vault}, count: {min: 6}}\n");
    assert.deepEqual(await tab.marked(), ["extends", "six"], "the other rule is inherited");
    assert.equal(await tab.fact("steps"), "9");
    assert.ok(await tab.page.isDisabled("#export"));

    await tab.paste(steps(10));
    assert.equal(await tab.count(".cm-lintRange-error, .failed, .stale"), 0);
  }));

test("rules that only the search finds to conflict are marked too, on every tab", () =>
  withWorkbench({ "mine.yaml": steps(9) }, async (tab) => {
    await tab.paste(`extends: crypt
rules:
  near: {rooms: {is: [entry, boss]}, distance: {to: {is: shrine}, max: 3}}
  single: {rooms: {is: shrine}, count: {max: 1}}
`);
    for (const name of ["resolved", "seeds", "map"]) {
      await tab.click(`[data-tab=${name}]`);
      assert.deepEqual(await tab.marked(), ["near", "single"]);
      assert.match(await tab.read("#status.failed"), /cannot hold together/);
    }
    assert.equal(await tab.fact("steps"), "9");
    assert.ok(await tab.page.isVisible("#map-tab.stale #picture"));
    await tab.shoot("conflict");

    await tab.click("#show-attempt");
    assert.ok(await tab.page.isHidden("#picture"));
    assert.ok((await tab.count("#marks > *")) > 0);
  }));

test("a setting in a conflict is marked as a rule is, with a change that helps", () =>
  withWorkbench({ "mine.yaml": steps(9) }, async (tab) => {
    const sealed = "rules:\n  sealed: {rooms: {is: boss}, exits: {is: locked, min: 1}}\n";
    await tab.paste(`extends: crypt\nlocks: {nest_chance: 10, count: 0}\n${sealed}`);
    assert.deepEqual(await tab.marked(), ["count", "sealed"]);
    const status = await tab.read("#status.failed");
    assert.match(status, /^ {2}mine.yaml:2: locks.count: 0$/m);
    assert.match(status, /gave dungeons:\n {2}rules.sealed=null\n {2}locks.count=null$/);
    await tab.page.click("#status");
    await eventually(() => tab.read(".cm-tooltip-lint"), /This helps: (locks.count|rules.sealed)/);
    await tab.shoot("explanation");

    await tab.paste("extends: crypt\nmap: {width: 30, height: 30}\n");
    assert.deepEqual(await tab.marked(), ["width", "height"]);
    assert.match(await tab.read("#status.failed"), /map.width=\d+ and map.height=\d+$/);

    await tab.paste("extends: crypt\nroles: {library: {}}\n");
    assert.deepEqual(await tab.all(".cm-lintRange-warning"), ["library"]);
    assert.match(await tab.read("#status:not(.failed)"), /roles.library: never used/);
  }));

test("extends is written as any other key, in JSON too", () =>
  withWorkbench(
    { "mine.json": '{"extends": ["crypt"]}', "extra.yaml": "path: {steps: 8}" },
    async (tab) => {
      await tab.page.focus("#editor .cm-content");
      await tab.press("Control+End", "ArrowLeft", "ArrowLeft");
      await tab.page.keyboard.type(", ");
      await tab.take("extra.yaml");
      await tab.settled();
      assert.equal(await tab.text(), '{"extends": ["crypt", "extra.yaml"]}');
      assert.equal(await tab.fact("steps"), "8");
    },
  ));

test("the caret stays in view, and a long recipe is indented as one step", () =>
  withWorkbench({ "mine.yaml": steps(9) + "# a note\n".repeat(350) }, async (tab, bench) => {
    const caretInView = () =>
      tab.page.$eval("#editor", (editor) => {
        const caret = editor.querySelector(".cm-cursor")?.getBoundingClientRect();
        const { left, right, top, bottom } = editor.getBoundingClientRect();
        return caret?.left >= left && caret.left <= right && caret.top >= top && caret.top < bottom;
      });
    await tab.page.focus("#editor .cm-content");
    await tab.press("Control+End", "Enter", "Enter");
    await eventually(caretInView, true);
    await tab.page.keyboard.insertText(`# ${"long ".repeat(80)}`);
    await eventually(caretInView, true);

    await tab.press("Control+a", "Tab", "Control+s");
    await eventually(() => bench.read("mine.yaml").match(/^ {2}# a note$/gm)?.length, 350);
    await tab.press("Control+z", "Control+s");
    await eventually(() => bench.read("mine.yaml").match(/^# a note$/gm)?.length, 350);
  }));
