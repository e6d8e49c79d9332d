// Ties the editor and the seed to whichever tab is open.

import { AnalysisTab } from "./analysis_tab.js";
import { download, html, part, press } from "./dom.js";
import { loadDraft, storeDraft, watchDrafts } from "./draft.js";
import { Editor, showYaml } from "./editor.js";
import { MapTab } from "./map_tab.js";
import { call, exportFiles, stream } from "./service.js";
import { SheetTab } from "./sheet_tab.js";

/** @import {Check, Spec} from "./messages.js" */

/** @typedef {{text: string, opened: string, seed: string, tab: string, overlays: string[]}} Draft */

const TYPING_PAUSE_MILLISECONDS = 200;

/** @type {{id: string, path: string, text: string}} */
const workspace = await call("Open", {}).catch((error) => {
  report(error.message, true);
  throw error;
});
const fileName = workspace.path.split("/").at(-1) ?? "";
const stored = loadDraft(workspace.id);
/** @type {Draft} */
const draft = {
  ...{ seed: "1", tab: "map", overlays: [] },
  ...JSON.parse(sessionStorage.getItem("view") ?? "{}"),
  ...(stored && stored.text !== stored.opened
    ? stored
    : { text: workspace.text, opened: workspace.text }),
};
let kept = true;
const editor = new Editor(draft.text, (text) => change({ text }, TYPING_PAUSE_MILLISECONDS));
const seedField = part("seed", HTMLInputElement);
let work = new AbortController();

/** @param {string} seed */
const openSeed = (seed) => change({ seed, tab: "map" });

/** @type {Record<string, {show(spec: Spec, signal: AbortSignal): Promise<void>}>} */
const tabs = {
  map: new MapTab(draft.overlays, (overlays) => remember({ overlays })),
  sheet: new SheetTab(() => change({}), openSeed),
  analysis: new AnalysisTab(() => change({}), openSeed),
  resolved: {
    async show({ recipeYaml }, signal) {
      showYaml(part("resolved"), (await call("GetRecipe", { recipeYaml }, signal)).text);
    },
  },
};

/**
 * @param {string} message
 * @param {boolean} failed
 */
function report(message, failed) {
  part("status").textContent = message;
  part("status").classList.toggle("failed", failed);
}

/** @param {Partial<Draft>} changes */
function remember(changes) {
  Object.assign(draft, changes);
  if (draft.text === workspace.text) draft.opened = workspace.text;
  let notice = "";
  if (draft.opened !== workspace.text) {
    notice = "The file has changed since you began this edit. Revert shows the file.";
  }
  if ("text" in changes) kept = storeDraft(workspace.id, draft);
  const { seed, tab, overlays } = draft;
  sessionStorage.setItem("view", JSON.stringify({ seed, tab, overlays }));
  if (!kept) notice = "The browser has no room to keep this edit. Download the recipe.";
  window.onbeforeunload = kept ? null : (event) => event.preventDefault();
  part("notice").textContent = notice;
  part("notice").hidden = !notice;
  part("revert", HTMLButtonElement).disabled = draft.text === workspace.text;
}

/**
 * Drops any work in hand, and brings the open tab up to date.
 * @param {Partial<Draft>} changes
 */
function change(changes, delay = 0) {
  remember(changes);
  seedField.value = draft.seed;
  for (const name of Object.keys(tabs)) part(`${name}-tab`).hidden = name !== draft.tab;
  for (const tab of part("tabs").querySelectorAll("button"))
    press(tab, tab.dataset.tab === draft.tab);
  work.abort();
  work = new AbortController();
  const { signal } = work;
  document.body.ariaBusy = "true";
  setTimeout(async () => {
    const error = await refresh(signal).catch((/** @type {Error} */ thrown) => thrown);
    if (signal.aborted) return;
    report(error ? error.message : "The recipe is valid.", !!error);
    document.querySelector("main")?.classList.toggle("stale", !!error);
    document.body.ariaBusy = "false";
  }, delay);
}

/**
 * @param {AbortSignal} [signal]
 * @returns {Promise<Spec>}
 */
async function currentSpec(signal) {
  return { seed: draft.seed, recipeYaml: await call("Pack", draft.text, signal) };
}

/** @param {AbortSignal} signal */
async function refresh(signal) {
  const spec = await currentSpec(signal);
  /** @type {Check} */
  const check = await call("CheckRecipe", { recipeYaml: spec.recipeYaml, seeds: 0 }, signal);
  const { problem, conflictingRules } = check;
  if (problem?.file === workspace.path && problem.line > 0) {
    editor.mark([problem.line]);
    throw new Error(
      [`Line ${problem.line}`, problem.key, problem.message].filter(Boolean).join(": "),
    );
  }
  const keys = draft.text.split("\n").map((line) => line.match(/^\s*"?([^\s":]+)"?:/)?.[1] ?? "");
  editor.mark(keys.flatMap((key, i) => (conflictingRules.includes(key) ? i + 1 : [])));
  if (check.verdict !== "RECIPE_VERDICT_SOUND") throw new Error(check.summary);
  await tabs[draft.tab].show(spec, signal);
}

/**
 * Counts the number at the seed's end up or down.
 * @param {bigint} step
 */
function stepSeed(step) {
  const digits = draft.seed.match(/\d*$/)?.[0] ?? "";
  const number = BigInt(digits) + step;
  const prefix = draft.seed.slice(0, draft.seed.length - digits.length);
  if (number >= 0n) openSeed(prefix + number);
}

/** @param {string} format */
async function downloadDungeon(format) {
  const spec = await currentSpec();
  const name = `${fileName.replace(/\.\w+$/, "")}-${draft.seed}.${format}`;
  if (format === "json") {
    for await (const { dungeon } of stream("GenerateStream", { spec })) {
      if (dungeon) download(name, new Blob([`${JSON.stringify(dungeon)}\n`]));
    }
    return;
  }
  const { file, companions } = await exportFiles(spec, format, {
    separateTileset: format === "tmj",
  });
  download(name, file);
  for (const [companion, bytes] of companions) download(companion, bytes);
}

/**
 * Makes a list act as a menu.
 * @param {string} id
 * @param {(choice: string) => unknown} action
 */
function menu(id, action) {
  const list = part(id, HTMLSelectElement);
  list.onchange = () => {
    action(list.value);
    list.value = "";
  };
}

part("file-name").textContent = fileName;
seedField.oninput = () => change({ seed: seedField.value, tab: "map" }, TYPING_PAUSE_MILLISECONDS);
part("previous-seed").onclick = () => stepSeed(-1n);
part("next-seed").onclick = () => stepSeed(1n);
part("random-seed").onclick = () => openSeed(String(Math.floor(Math.random() * 1e6)));
part("status").onclick = () => editor.goToMark();
part("revert").onclick = () => {
  if (confirm("Discard your edit, and go back to the file?")) editor.replace(workspace.text);
};
watchDrafts((id) => {
  const theirs = id === workspace.id && loadDraft(id);
  if (!theirs) return;
  Object.assign(draft, theirs);
  editor.show(draft.text);
  change({});
});
part("download-recipe").onclick = () => download(fileName, new Blob([draft.text]));
for (const tab of part("tabs").querySelectorAll("button")) {
  tab.onclick = () => change({ tab: tab.dataset.tab });
}
menu("download", (format) => downloadDungeon(format).catch((error) => report(error.message, true)));
menu("extends", (name) => {
  const line = `extends: ${name}`;
  const old = /^extends:.*/m;
  editor.replace(
    old.test(draft.text) ? draft.text.replace(old, () => line) : `${line}\n${draft.text}`,
  );
});
change({});

for (const { name, description } of (await call("ListRecipes", {})).recipes) {
  part("extends").append(html("option", { value: name, title: description }, [name]));
}
