// Says what a key or a name means.

import { hoverTooltip } from "@codemirror/view";
import { html } from "../dom.js";
import { floorOf, withinFloor } from "./floors.js";
import { samePath, tokensOf } from "./tokens.js";
import { itemOf } from "./vocabulary.js";

/** @import {Token} from "./tokens.js" */
/** @import {Declaration, Field, Vocabulary} from "./vocabulary.js" */
/** @typedef {{title: string, lines: string[], entry?: string}} Help */

const MOST_ENTRY_LINES = 12;

/**
 * What kind of value the field takes.
 * @param {Field} field
 * @returns {string}
 */
function takes({ type, fields, min, max, words, refers, shortForm }) {
  const short =
    shortForm.length > 1
      ? `[${shortForm.join(", ")}], or `
      : shortForm.map((key) => `its ${key}, or `);
  const kinds = {
    record: () => `${short}the keys ${fields.map(({ key }) => key).join(", ")}`,
    map: () => (refers ? `keys that each name a ${refers}` : "names of your choice as its keys"),
    list: () => `${takes(fields[0])}, or a list`,
    range: () => `a number or {min, max}, from ${min} to ${max}`,
    integer: () => `a number from ${min} to ${max}`,
    flag: () => "true or false",
    text: () => "any text",
    name: () => (refers ? `the name of a ${refers}` : `one of ${words.join(", ")}`),
  };
  return kinds[type]();
}

/**
 * @param {Vocabulary} vocabulary
 * @param {string[]} path
 * @returns {Help | undefined}
 */
export function keyHelp(vocabulary, path) {
  const field = vocabulary.fieldAt(path);
  if (!field) return undefined;
  const usual = field.required ? " Required." : field.usual && ` Default: ${field.usual}.`;
  return {
    title: path.join("."),
    lines: [field.help, `Takes ${takes(field)}.${usual}`],
    entry: vocabulary.resolved.find((token) => token.isKey && samePath(token.path, path))?.entry,
  };
}

/**
 * @param {Declaration} declaration
 * @returns {Help}
 */
export function nameHelp({ token, kinds }) {
  return { title: token.text, lines: [kinds[0]], entry: token.entry };
}

/**
 * @param {Vocabulary} whole
 * @param {Token[]} tokens
 * @param {Token} pointed
 */
export function helpFor(whole, tokens, pointed) {
  const { vocabulary, own } = whole.ofFloor(floorOf(pointed), tokens);
  const token = withinFloor(pointed);
  const field = vocabulary.fieldOver(token);
  const kind = field && itemOf(field).refers;
  const declaration = kind && vocabulary.declared(kind, own, token.path).get(token.text);
  return declaration ? nameHelp(declaration) : keyHelp(vocabulary, token.path);
}

/** @param {string} line in which backticks mark the recipe's own words */
function withCode(line) {
  return line.split("`").map((part, i) => (i % 2 ? html("code", {}, [part]) : part));
}

/** @param {Help} help */
export function drawHelp({ title, lines, entry }) {
  const [first, ...rest] = (entry ?? "").trimEnd().split("\n");
  const indent = Math.max(0, (rest[0] ?? "").search(/\S/) - 2);
  const shown = [first, ...rest.slice(0, MOST_ENTRY_LINES).map((line) => line.slice(indent))];
  if (rest.length > MOST_ENTRY_LINES) shown.push("  …");
  return html("div", { class: "help" }, [
    html("b", {}, [title]),
    ...lines.filter(Boolean).map((line) => html("p", {}, withCode(line))),
    ...(entry ? [html("pre", {}, [shown.join("\n")])] : []),
  ]);
}

/** @param {Vocabulary} vocabulary */
export function hoverHelp(vocabulary) {
  return hoverTooltip((view, at) => {
    const tokens = tokensOf(view.state.doc.toString());
    const token = tokens.find(({ from, to }) => from <= at && at <= to);
    const help = token && helpFor(vocabulary, tokens, token);
    return help
      ? { pos: token.from, end: token.to, create: () => ({ dom: drawHelp(help) }) }
      : null;
  });
}
