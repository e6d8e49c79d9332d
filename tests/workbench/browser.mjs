// Uses the workbench in headless Chromium. Given a folder as the script's second argument, it saves
// screenshots there. Every wait is for a condition, so a slow machine only takes longer.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "playwright-core";
import { Workbench } from "./program.mjs";

const PATIENCE_MILLISECONDS = 180_000;
const LIST_DELAY_MILLISECONDS = 100;
const CURRENT_SUGGESTIONS = ".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)";
const screenshots = process.argv[3];
let browser;

export async function openBrowser() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
  browser = await chromium.launch({
    executablePath: executablePath.trim(),
    args: ["--headless=new", "--disable-gpu", "--disable-quic"],
    ignoreDefaultArgs: ["--headless=old"],
  });
  return browser;
}

export const closeBrowser = () => browser?.close();

// Waits until `read` gives `expected`, or a text that matches it.
export async function eventually(read, expected) {
  const pattern = expected instanceof RegExp;
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  let found = await read();
  while (!(pattern ? expected.test(found) : isDeepStrictEqual(found, expected))) {
    if (Date.now() > deadline) (pattern ? assert.match : assert.deepEqual)(found, expected);
    await setTimeout(100);
    found = await read();
  }
}

// One tab of the browser. It must throw nothing, load nothing from elsewhere, and ask no question
// that the test does not expect.
class Tab {
  #answers = [];
  askedToLeave = 0;

  constructor(page, bench, mishaps) {
    Object.assign(this, { page, bench, mishaps });
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("pageerror", (error) => mishaps.push(error.stack));
    page.on("request", (request) => {
      const ours = [bench.url, "blob:", "data:"].some((start) => request.url().startsWith(start));
      if (!ours) mishaps.push(request.url());
    });
    page.on("dialog", (dialog) => {
      if (dialog.type() === "beforeunload") {
        ++this.askedToLeave;
        return dialog.accept();
      }
      const answer = this.#answers.shift();
      if (answer) return answer(dialog);
      mishaps.push(dialog.message());
      return dialog.dismiss();
    });
  }

  async another(query = "") {
    return new Tab(await this.page.context().newPage(), this.bench, this.mishaps).open(query);
  }

  async open(query) {
    await this.page.goto(this.bench.url + query);
    await this.settled();
    return this;
  }

  async settled() {
    await this.page.waitForSelector("body[aria-busy=false] #status:not(:empty)");
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  async click(target) {
    await this.page.click(target);
    await this.settled();
  }

  // Does what raises a question, answers it, and gives the question.
  async answer(yes, act) {
    const asked = new Promise((resolve) =>
      this.#answers.push(async (dialog) => {
        await (yes ? dialog.accept() : dialog.dismiss());
        resolve(dialog.message());
      }),
    );
    await act();
    return asked;
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async startPaste(text) {
    await this.page.focus("#editor .cm-content");
    await this.press("Control+a");
    await this.page.$eval(
      "#editor .cm-content",
      (content, pasted) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", pasted);
        content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      },
      text,
    );
  }

  // Replaces the recipe.
  async paste(text) {
    await this.startPaste(text);
    await this.settled();
  }

  // The editor draws only the lines near those in view, so this suits a short recipe.
  async text() {
    return (await this.all("#editor .cm-line")).join("\n");
  }

  offered() {
    return this.all(`${CURRENT_SUGGESTIONS} .cm-completionLabel`);
  }

  picked() {
    return this.all(`${CURRENT_SUGGESTIONS} [aria-selected] .cm-completionLabel`);
  }

  // A list of suggestions ignores keys for a moment after it opens.
  async pressInList(key) {
    await setTimeout(LIST_DELAY_MILLISECONDS);
    await this.press(key);
  }

  // Takes one of the editor's suggestions.
  take(label) {
    return this.page.click(`${CURRENT_SUGGESTIONS} .cm-completionLabel:text-is("${label}")`);
  }

  marked() {
    return this.all(".cm-lintRange-error");
  }

  // Puts the pointer on the first letter of these words in the editor.
  async pointAt(words) {
    const { x, y } = await this.page.$eval(
      `#editor .cm-line:has-text("${words}")`,
      (line, sought) => {
        const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
        let offset = line.textContent.indexOf(sought);
        while (offset >= texts.nextNode().length) offset -= texts.currentNode.length;
        const letter = new Range();
        letter.setStart(texts.currentNode, offset);
        letter.setEnd(texts.currentNode, offset + 1);
        const { left, right, top, bottom } = letter.getBoundingClientRect();
        return { x: (left + right) / 2, y: (top + bottom) / 2 };
      },
      words,
    );
    await this.page.mouse.move(x, y);
  }

  all(target) {
    return this.page.locator(target).allTextContents();
  }

  count(target) {
    return this.page.locator(target).count();
  }

  read(target) {
    return this.page.textContent(target);
  }

  fact(name) {
    return this.read(`#inspector dt:text-is("${name}") + dd`);
  }

  // The pixel of the window at the middle of a tile of the map.
  pixelOf(tile) {
    return this.page.$eval(
      "#drawing",
      (drawing, { x, y }) => {
        const pixel = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(drawing.getScreenCTM());
        return [pixel.x, pixel.y];
      },
      tile,
    );
  }

  async downloaded(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return fs.readFileSync(await download.path(), "utf8");
  }

  async shoot(name) {
    if (screenshots) await this.page.screenshot({ path: path.join(screenshots, `${name}.png`) });
  }
}

// Starts a workbench in a new folder with these files, on the first of them if there is one, and
// opens it in a browser that remembers nothing.
export async function withWorkbench(files, use, query = "") {
  const [first] = Object.keys(files);
  const bench = await Workbench.start(files, ...(first ? ["--recipe", first] : []));
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  const mishaps = [];
  const tab = new Tab(await context.newPage(), bench, mishaps);
  try {
    await use(await tab.open(query), bench);
  } catch (error) {
    await tab.shoot(`failure-${Date.now()}`);
    throw error;
  } finally {
    await context.close();
    await bench.close();
    assert.deepEqual(mishaps, []);
  }
}

export const steps = (count) => `extends: crypt\npath: {steps: ${count}}\n`;
