// Offers the keys, words and names that may stand at the caret.

import { autocompletion, snippet } from "@codemirror/autocomplete";
import { floorOf, withinFloor } from "./floors.js";
import { drawHelp, keyHelp, nameHelp } from "./help.js";
import { keysAt, nextToken, tokensOf } from "./tokens.js";
import { itemOf } from "./vocabulary.js";

/** @import {Completion, CompletionContext} from "@codemirror/autocomplete" */
/** @import {Help} from "./help.js" */
/** @import {Token} from "./tokens.js" */
/** @import {Field, Vocabulary} from "./vocabulary.js" */

/**
 * @typedef {object} Suggestion
 * @property {string} label
 * @property {string} template a CodeMirror snippet. The caret goes to its `${}`, or to its end
 * @property {string} [detail]
 * @property {Help} [help]
 */

const WORD = /[\p{L}\p{N}_$./-]*$/u;
const OPENING = /(: |:\n +|[{[]|, )$/; // After which suggestions come unasked.
const CARET = "${}";

/** @param {string} text */
const escaped = (text) => text.replace(/[{}]/g, "\\$&");

/**
 * Quotes a name where YAML or JSON needs that.
 * @param {string} name
 * @param {boolean} json
 */
function spelt(name, json) {
  return escaped(!json && name.match(WORD)?.[0] === name ? name : JSON.stringify(name));
}

/**
 * @param {Vocabulary} vocabulary
 * @param {Token[]} own
 * @param {string[]} path
 * @param {Field} field
 * @returns {Omit<Suggestion, "template">[]}
 */
function namesFor(vocabulary, own, path, field) {
  const declared = vocabulary.declared(field.refers, own, path);
  const words = vocabulary.wordsOf(field, own, path).filter((word) => !declared.has(word));
  return [
    ...[...declared].map(([label, declaration]) => ({
      label,
      detail: declaration.kinds[0],
      help: nameHelp(declaration),
    })),
    ...words.map((label) => ({ label })),
  ];
}

/**
 * The keys that the map at `path` may have.
 * @param {Vocabulary} vocabulary
 * @param {Token[]} own
 * @param {string[]} path
 * @param {Field} field
 * @returns {Omit<Suggestion, "template">[]}
 */
function keysFor(vocabulary, own, path, field) {
  const key = (/** @type {string} */ label) => ({
    label,
    help: keyHelp(vocabulary, [...path, label]),
  });
  if (field.type !== "map") {
    return field.fields.map((inner) => ({ ...key(inner.key), detail: inner.help }));
  }
  if (field.refers || field.words.length > 0) return namesFor(vocabulary, own, path, field);
  const inherited = new Set(keysAt(vocabulary.resolved, path).map(({ text }) => text));
  return [...inherited].map((label) => ({ ...key(label), detail: "inherited" }));
}

/**
 * What may replace the text from `from` to `to`.
 * @param {Vocabulary} whole
 * @param {string} text
 * @param {number} from
 * @param {number} to
 * @returns {Suggestion[]}
 */
export function suggestions(whole, text, from, to) {
  const next = nextToken(text.slice(0, from));
  if (!next) return [];
  const others = tokensOf(text).filter((other) => other.to < from || other.from > to);
  const { vocabulary, own } = whole.ofFloor(floorOf(next.token), others);
  const [token, inBrackets] = [withinFloor(next.token), next.inBrackets];
  const over = vocabulary.fieldOver(token);
  if (!over) return [];
  const field = itemOf(over);
  const path = token.isKey ? token.path.slice(0, -1) : token.path;
  const json = /^\s*\{/.test(text);
  const inQuotes = token.from < from;
  const word = (/** @type {string} */ label) => (inQuotes ? escaped(label) : spelt(label, json));

  if (field.fields.length === 0) {
    if (token.isKey) return [];
    if (field.type === "flag")
      return ["true", "false"].map((label) => ({ label, template: label }));
    const names =
      path[0] === "extends"
        ? vocabulary.parents.map(({ name, description }) => ({ label: name, detail: description }))
        : namesFor(vocabulary, own, path, field);
    return names.map((name) => ({ ...name, template: word(name.label) }));
  }

  // Each item of a list may have the same keys again.
  const written = over.type === "list" ? [] : keysAt(own, path).map((key) => key.text);
  const hasColon = inQuotes || /^ *:/.test(text.slice(to));
  const templateOf = (/** @type {string} */ label) => {
    if (!token.isKey) return `{${word(label)}: ${CARET}}`;
    if (hasColon) return word(label);
    const type = vocabulary.fieldAt([...path, label])?.type;
    if (type !== "record" && type !== "map") return `${word(label)}: `;
    return inBrackets ? `${word(label)}: {${CARET}}` : `${word(label)}:\n\t`;
  };
  const keys = keysFor(vocabulary, own, path, field)
    .filter(({ label }) => !written.includes(label) && !label.startsWith("$"))
    .map((key) => ({ ...key, template: templateOf(key.label) }));
  if (token.isKey || field.shortForm.length === 0) return keys;
  return [{ label: `[${field.shortForm.join(", ")}]`, template: `[${CARET}]` }, ...keys];
}

/** @param {Vocabulary} vocabulary */
export function completion(vocabulary) {
  /** @type {WeakSet<Completion>} Keys, after which their value's suggestions follow. */
  const keys = new WeakSet();

  /** @param {CompletionContext} context */
  function source({ state, pos, explicit }) {
    const line = state.doc.lineAt(pos);
    const typed = state.sliceDoc(line.from, pos).match(WORD)?.[0] ?? "";
    const asked =
      explicit || typed || OPENING.test(state.sliceDoc(Math.max(0, line.from - 2), pos));
    const from = pos - typed.length;
    const found = asked ? suggestions(vocabulary, state.doc.toString(), from, pos) : [];
    // Enter takes a suggestion, so none may be open where Enter should begin a new line.
    const complete = found.some(({ template }) => template === typed);
    const opensMap = !typed && found.some(({ template }) => template.startsWith("{"));
    if (!explicit && (complete || opensMap)) return null;
    const options = found.map(({ label, detail, help, template }) => {
      const apply = snippet(template.includes(CARET) ? template : template + CARET);
      /** @type {Completion} */
      const option = { label, detail, apply };
      if (help) option.info = () => drawHelp(help);
      if (/:\s|^\[/.test(template)) keys.add(option);
      return option;
    });
    return { from, options };
  }

  return autocompletion({
    override: [source],
    icons: false,
    activateOnCompletion: (option) => keys.has(option),
  });
}
