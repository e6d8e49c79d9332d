// Ties the recipe and the address to whichever tab is open.

import { readAddress, writeAddress } from "./address.js";
import { AnalysisTab } from "./analysis_tab.js";
import { whileBusy } from "./busy.js";
import { byId, menu, messageOf, press } from "./dom.js";
import { Editor } from "./editor/editor.js";
import { ancestryOf } from "./editor/floors.js";
import { marksFor, warningMarks, warningText } from "./editor/marks.js";
import { tokensOf } from "./editor/tokens.js";
import { Vocabulary } from "./editor/vocabulary.js";
import { EXPORTS, downloadExport, exportsFor } from "./exports.js";
import { FileControls } from "./file_controls.js";
import { FloorControls, chosenFloor } from "./floor_controls.js";
import { MapTab } from "./map/map_tab.js";
import { RecipeFile } from "./recipe_file.js";
import { ResolvedTab } from "./resolved_tab.js";
import { SeedControls } from "./seed_controls.js";
import { SeedsTab } from "./seeds_tab.js";
import { NotRunning, call } from "./service.js";
import { tryRecipe } from "./trial.js";

/** @import {Address} from "./address.js" */
/** @import {Trial} from "./trial.js" */

/**
 * @typedef {object} Tab
 * @property {(trial: Trial, signal: AbortSignal) => Promise<boolean>} show gives false if it has
 *     nothing new to show, and has left what was there
 */

const TYPING_PAUSE_MILLISECONDS = 200;
const WATCH_MILLISECONDS = 1000;

const [file, fields] = await whileBusy(() =>
  Promise.all([RecipeFile.open(readAddress().file), call("RecipeFields", {})]),
).catch((error) => {
  report(messageOf(error), true);
  throw error;
});
const vocabulary = new Vocabulary(fields);
const editor = new Editor(byId("editor"), vocabulary, file.text, (text) => file.edit(text));
const fileControls = new FileControls(file, () => editor.focus());
const seedControls = new SeedControls((typing) =>
  typing ? refresh(TYPING_PAUSE_MILLISECONDS) : showAddress(),
);
const floorControls = new FloorControls((floor) => go({ floor }));
const mapTab = new MapTab();

/** @type {Map<string, Tab>} */
const tabs = new Map(
  Object.entries({
    map: mapTab,
    seeds: new SeedsTab((first) => go({ first }), pickSeed),
    analysis: new AnalysisTab(() => refresh(), pickSeed),
    resolved: new ResolvedTab(vocabulary),
  }),
);

let work = new AbortController();
let shown = { name: file.name, text: file.text };
/** The packed recipe that the page shows or is working on. Empty when a call was cut off. */
let packedJson = "";
/** @type {{packedJson: string, trial: Trial} | undefined} */
let last;

/**
 * @param {string} message
 * @param {boolean} failed
 */
function report(message, failed) {
  byId("status").textContent = message;
  byId("status").classList.toggle("failed", failed);
}

/** @param {Partial<Address>} changes */
function go(changes) {
  writeAddress(changes, "push");
  showAddress();
}

/** @param {string} seed */
function pickSeed(seed) {
  mapTab.leavePass();
  go({ seed, tab: "map" });
}

function showAddress() {
  writeAddress({ file: file.asked }, "replace");
  seedControls.show();
  floorControls.show();
  refresh();
}

/**
 * What is stale looks it, and can be neither followed nor downloaded.
 * @param {string} tab
 * @param {boolean} stale
 */
function setStale(tab, stale) {
  byId(`${tab}-tab`).classList.toggle("stale", stale);
  for (const control of byId(`${tab}-tab`).querySelectorAll("[data-needs-fresh]")) {
    control.toggleAttribute(control.matches("button") ? "disabled" : "inert", stale);
  }
}

/** Drops any work in hand, and brings the open tab up to date. */
function refresh(delay = 0) {
  const { seed, tab: asked } = readAddress();
  const tab = tabs.has(asked) ? asked : "map";
  for (const name of tabs.keys()) byId(`${name}-tab`).hidden = name !== tab;
  for (const each of byId("tabs").querySelectorAll("button")) press(each, each.dataset.tab === tab);
  setStale(tab, true);
  byId("export", HTMLSelectElement).disabled = true;
  work.abort();
  work = new AbortController();
  const { signal } = work;
  whileBusy(async () => {
    await new Promise((resolve) => setTimeout(resolve, delay));
    try {
      const trial = await tryAndReport(seed, signal);
      const fresh = await tabs.get(tab)?.show(trial, signal);
      if (!signal.aborted) setStale(tab, !fresh);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof NotRunning) packedJson = "";
      report(error instanceof NotRunning ? "Waiting for the workbench…" : messageOf(error), true);
    }
  });
}

/**
 * @param {string} seed
 * @param {AbortSignal} signal
 */
async function tryAndReport(seed, signal) {
  const packed = await file.pack(file.text, signal);
  packedJson = JSON.stringify(packed);
  const isShown = (/** @type {Trial} */ { spec, floors }) =>
    spec.seed === seed && (spec.floor ?? 0) === chosenFloor(floors);
  if (last?.packedJson !== packedJson || !isShown(last.trial)) {
    const trial = await tryRecipe(packed, seed, signal);
    const resolved = trial.resolved ?? (await resolveParents(signal));
    signal.throwIfAborted();
    if (resolved) vocabulary.setResolved(resolved);
    if (trial.resolved) showFloors(trial.floors);
    last = { packedJson, trial };
  }
  showVerdict(last.trial);
  return last.trial;
}

/** @param {Trial} trial */
function showVerdict({ finding, dungeon, warnings }) {
  const marks = finding ? marksFor(vocabulary, file.text, file.path, finding) : [];
  editor.mark([...marks, ...warningMarks(file.text, file.path, warnings)]);
  const others = finding?.problem && !finding.flow ? marks.length - 1 : 0;
  const more = others > 0 ? ` (and ${others} more)` : "";
  const unused = warnings.map((each) => `\n${each.part.key}: ${warningText(each)}`).join("");
  report(finding ? finding.message + more : `The recipe is valid.${unused}`, !!finding);
  byId("export", HTMLSelectElement).disabled = !dungeon;
}

/** @param {number} floors 0 for a recipe with no run */
function showFloors(floors) {
  floorControls.show(floors);
  const list = byId("export", HTMLSelectElement);
  const choices = exportsFor(floors).map(({ label }) => new Option(label));
  list.replaceChildren(list.options[0], ...choices);
}

/**
 * What a recipe with a mistake in it inherits, so that the editor can still offer those names.
 * @param {AbortSignal} signal
 * @returns {Promise<string | undefined>}
 */
async function resolveParents(signal) {
  const { recipeYaml } = await file.pack(JSON.stringify(ancestryOf(tokensOf(file.text))), signal);
  const reply = recipeYaml && (await call("GetRecipe", { recipeYaml }, signal).catch(() => {}));
  return reply?.text;
}

/** @param {string} label one of EXPORTS */
async function exportDungeon(label) {
  const [choice, trial] = [EXPORTS.find((each) => each.label === label), last?.trial];
  if (!choice || !trial) return;
  showVerdict(trial); // What was said of an earlier export no longer holds.
  try {
    const warnings = await downloadExport(choice, trial);
    if (warnings.length > 0) report(`Exported, with a warning: ${warnings.join("; ")}`, true);
  } catch (error) {
    report(messageOf(error), true);
  }
}

async function listRecipes() {
  /** @type {[string[], {recipes: Vocabulary["parents"]}]} */
  const [files, { recipes }] = await Promise.all([call("ListFiles", {}), call("ListRecipes", {})]);
  const others = files.filter((name) => name !== file.name);
  fileControls.listFiles(others);
  vocabulary.parents = [...recipes, ...others.map((name) => ({ name, description: "your file" }))];
}

/** Notices a change to the file or to one that it extends, and the program's stops and starts. */
async function watch() {
  if (!document.hidden) {
    await file.reread();
    const { text } = file;
    const packed = await file.pack(text).catch(() => {});
    const changed = packed && JSON.stringify(packed) !== packedJson;
    if (changed && text === file.text && document.body.ariaBusy === "false") refresh();
  }
  setTimeout(watch, WATCH_MILLISECONDS);
}

// Where a list cannot be had, `watch` has already said why.
const relist = () => listRecipes().catch(() => {});

file.onChange = () => {
  fileControls.show();
  const before = shown;
  shown = { name: file.name, text: file.text };
  editor.show(file.text);
  if (file.name !== before.name) {
    showAddress();
    relist();
  } else if (file.text !== before.text) {
    refresh(TYPING_PAUSE_MILLISECONDS);
  }
};
window.onpopstate = showAddress;
window.onfocus = relist;
byId("status").onclick = () => editor.goToNextMark();
byId("suggest").onclick = () => editor.suggest();
for (const tab of byId("tabs").querySelectorAll("button")) {
  tab.onclick = () => go({ tab: tab.dataset.tab });
}
menu(byId("export", HTMLSelectElement), (label) => whileBusy(() => exportDungeon(label)));

fileControls.show();
whileBusy(relist);
showAddress();
setTimeout(watch, WATCH_MILLISECONDS);
