// Saving, and keeping an edit that is not yet saved.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { closeBrowser, eventually, openBrowser, steps, withWorkbench } from "./browser.mjs";

before(openBrowser);
after(closeBrowser);

test("the starter becomes a saved recipe that gives the same dungeon on the command line", () =>
  withWorkbench({}, async (tab, bench) => {
    await tab.shoot("starter");
    await tab.page.click("#editor .cm-line:has-text('# branches')");
    await tab.press("Home", "Control+Shift+End", "Control+/");
    await tab.settled();
    assert.equal(await tab.read("#status"), "The recipe is valid.");
    assert.deepEqual([await tab.fact("loops"), await tab.fact("library")], ["6", "2"]);
    for (const key of [/moon_key/, /vault_key/]) assert.match(await tab.read("#inspector"), key);

    bench.write("taken.yaml", steps(9));
    await tab.press("Control+s");
    for (const [name, refusal] of [
      ["taken", /exists/],
      ["../up", /plain file name/],
    ]) {
      await tab.page.fill("#name", name);
      await tab.press("Enter");
      await eventually(() => tab.read("#name-error"), refusal);
    }
    await tab.shoot("name");
    await tab.page.fill("#name", "tomb");
    await tab.press("Enter");
    await eventually(() => tab.read("#file-name"), "tomb.yaml");
    await tab.settled();
    assert.equal(bench.read("taken.yaml"), steps(9));
    assert.equal(bench.dungeon("tomb.yaml").digest.slice(0, 12), await tab.fact("digest"));
    assert.equal(
      await tab.downloaded(() => tab.page.selectOption("#export", "SVG picture")),
      bench.command("generate", "--recipe", "tomb.yaml", "--seed", "1", "--format", "svg"),
    );

    await tab.reload();
    assert.deepEqual([await tab.read("#file-name"), await tab.count(".unsaved")], ["tomb.yaml", 0]);
    await tab.page.selectOption("#files", "taken.yaml");
    await tab.page.waitForURL(/taken/);
    await tab.settled();
    assert.equal(await tab.text(), steps(9));
  }));

test("a room, a rule and a key can be added to the starter by following what the page says", () =>
  withWorkbench({}, async (tab, bench) => {
    const status = () => tab.settled().then(() => tab.read("#status"));
    const take = async (...labels) => {
      for (const label of labels) await tab.take(label);
    };
    // The message changes size after each step, which must not hide the suggestions.
    const name = async (text) => {
      await tab.page.keyboard.type(`${text}:\n`);
      await tab.settled();
    };
    const newLine = (levelsOut) =>
      tab.press("Escape", "Enter", ...Array(levelsOut).fill("Backspace"));
    await tab.page.focus("#editor .cm-content");
    await tab.press("Control+End");
    await tab.page.click("#suggest");
    await take("roles");
    await name("forge");
    await take("tags", "safe");
    assert.match(await status(), /forge: never used: no production .* proposes it, and no rule/);

    await newLine(2);
    await name("rules");
    await name("one_forge");
    await take("rooms", "is", "forge");
    await newLine(1);
    await tab.page.keyboard.type("count: 1");
    assert.match(await status(), /expected a map \(its keys are .*min, max/);
    await tab.press("Backspace");
    await tab.page.keyboard.type("{min: 1, max: 1}");

    await newLine(2);
    await name("productions");
    await take("side_trip");
    await name("smithy");
    await take("rooms", "forge");

    await newLine(3);
    await name("keys");
    await name("anvil_key");
    await take("found_in", "is", "forge");
    assert.equal(await status(), "The recipe is valid.");
    assert.equal(await tab.fact("forge"), "1");
    assert.match(await tab.read("#inspector"), /anvil_key in \d+ forge/);
    await tab.shoot("newcomer");

    await tab.press("Control+s");
    await tab.page.fill("#name", "smithy");
    await tab.press("Enter");
    await eventually(() => tab.read("#file-name"), "smithy.yaml");
    await tab.settled();
    assert.equal(bench.dungeon("smithy.yaml").digest.slice(0, 12), await tab.fact("digest"));
  }));

test("no edit is lost to a second tab, to Revert or to a reload", () =>
  withWorkbench({ "mine.yaml": steps(9) }, async (tab, bench) => {
    const second = await tab.another();
    await tab.paste(steps(10));
    await eventually(() => second.text(), steps(10));
    await second.click("#next-seed");
    await second.reload();
    assert.equal(second.askedToLeave, 1, "a port that was picked at random may not come again");
    await second.page.close();
    assert.match(await tab.answer(false, () => tab.page.click("#revert")), /Discard your edit/);
    await tab.reload();
    assert.deepEqual([await tab.text(), bench.read("mine.yaml")], [steps(10), steps(9)]);

    await tab.answer(true, () => tab.page.click("#revert"));
    await eventually(() => tab.text(), steps(9));
    await tab.press("Control+z");
    await eventually(() => tab.text(), steps(10));

    const third = await tab.another();
    await third.press("Control+s");
    await eventually(() => bench.read("mine.yaml"), steps(10));
    await eventually(() => tab.count(".unsaved"), 0);
    assert.deepEqual([await tab.text(), await tab.read("#notice")], [steps(10), ""]);
  }));

test("a save that fails says why, and keeps both the file and the edit", () =>
  withWorkbench({ "mine.yaml": steps(9) }, async (tab, bench) => {
    await tab.paste(`${steps(10)}# \x01\n`);
    await tab.press("Control+s");
    await eventually(() => tab.read("#notice"), /^Not saved: mine.yaml:3: .*0x01/);
    await tab.reload();
    assert.match(await tab.text(), /steps: 10/);
    assert.equal(bench.read("mine.yaml"), steps(9));
  }));

test("a change from outside is followed, or gives a choice where an edit is pending", () =>
  withWorkbench({ "mine.yaml": steps(9) }, async (tab, bench) => {
    bench.write("mine.yaml", steps(10));
    await eventually(() => tab.fact("steps"), "10");

    await tab.paste(steps(11));
    bench.write("mine.yaml", steps(12));
    await eventually(() => tab.read("#notice"), /changed on disk/);
    await tab.shoot("changed-on-disk");
    assert.match(await tab.answer(false, () => tab.press("Control+s")), /Replace it/);
    assert.deepEqual([await tab.text(), bench.read("mine.yaml")], [steps(11), steps(12)]);
    await tab.click("#notice :text('Discard it')");
    assert.equal(await tab.text(), steps(12));

    await tab.paste(steps(13));
    bench.write("mine.yaml", steps(14));
    await tab.click("#notice :text('Keep my edit')");
    await tab.press("Control+s");
    await eventually(() => bench.read("mine.yaml"), steps(13));

    await eventually(() => tab.count(".unsaved"), 0);
    fs.rmSync(bench.path("mine.yaml"));
    await eventually(() => tab.read("#notice"), /not on disk/);
    await tab.reload();
    await tab.click("#save");
    await eventually(() => tab.count(".unsaved"), 0);
    assert.equal(bench.read("mine.yaml"), steps(13));
  }));

test("a file beside the recipe can be extended at once, and is watched too", () =>
  withWorkbench(
    { "mine.yaml": steps(9), "extra.yaml": "path: {steps: 11}\n" },
    async (tab, bench) => {
      await tab.paste("extends: [crypt, extra.yaml]\n");
      assert.equal(await tab.fact("steps"), "11");
      bench.write("extra.yaml", "path: {steps: 12}\n");
      await eventually(() => tab.fact("steps"), "12");
      for (const [mistake, message] of [
        ["\npath: {stpes: 12}\n", /^extra.yaml:2: .*"steps"/],
        ["\n\npaht: {steps: 12}\n", /^extra.yaml:3: .*"path"/],
      ]) {
        bench.write("extra.yaml", mistake);
        await eventually(() => tab.read("#status"), message);
        assert.deepEqual(await tab.all(".cm-lintRange-error"), ["extra.yaml"]);
      }
    },
  ));

test("the page goes on by itself when the program is started again", () =>
  withWorkbench({ "mine.yaml": steps(9) }, async (tab, bench) => {
    await bench.stop();
    await tab.paste(steps(10));
    await eventually(() => tab.read("#notice"), /not running/);
    await bench.run("--recipe", "mine.yaml");
    await eventually(() => tab.fact("steps"), "10");
    await eventually(() => tab.all("#notice, #status"), ["", "The recipe is valid."]);
    await tab.reload();
    assert.deepEqual([await tab.text(), tab.askedToLeave], [steps(10), 0]);

    // Started on another recipe, the edit waits for its own.
    bench.write("other.yaml", steps(7));
    for (const [name, text] of [
      ["other.yaml", steps(7)],
      ["mine.yaml", steps(10)],
    ]) {
      await bench.stop();
      await bench.run("--recipe", name);
      await eventually(() => tab.text(), text);
      assert.equal(await tab.read("#file-name"), name);
    }
  }));

test("an edit that an earlier release stored opens whole", () =>
  withWorkbench({}, async (tab) => {
    const draft = { text: steps(11), opened: "# older\n", seed: "1", tab: "sheet", overlays: [] };
    await tab.page.evaluate((json) => localStorage.setItem("crypt", json), JSON.stringify(draft));
    await tab.reload();
    assert.deepEqual([await tab.text(), await tab.read("#notice")], [steps(11), ""]);
  }));
