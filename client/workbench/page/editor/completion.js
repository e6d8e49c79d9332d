// Offers the keys, words and names that may stand at the caret.

import {
  autocompletion,
  closeCompletion,
  currentCompletions,
  selectedCompletionIndex,
  setSelectedCompletion,
  snippet,
} from "@codemirror/autocomplete";
import { Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { floorOf, withinFloor } from "./floors.js";
import { drawHelp, keyHelp, nameHelp } from "./help.js";
import { keysAt, nextToken, tokensOf } from "./tokens.js";
import { itemOf } from "./vocabulary.js";

/** @import {Completion, CompletionContext} from "@codemirror/autocomplete" */
/** @import {EditorState, Transaction} from "@codemirror/state" */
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
const OPENING = /(: |[{[]|, )$/; // After which suggestions come unasked.
const CARET = "${}";
const NEW_NAME = {
  label: "(a name of your own)",
  detail: "Type it, and then a colon.",
  template: CARET,
};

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

/** @param {Field} field */
function takesNewNames({ type, refers, words }) {
  return type === "map" && !refers && words.length === 0;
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
    return field.fields.map((inner) => ({
      ...key(inner.key),
      detail: inner.help.replaceAll("`", ""),
    }));
  }
  if (!takesNewNames(field)) return namesFor(vocabulary, own, path, field);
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
  if (token.isKey && from === to && !hasColon && takesNewNames(field)) {
    return [{ ...NEW_NAME, help: keyHelp(vocabulary, path) }, ...keys];
  }
  if (token.isKey || field.shortForm.length === 0) return keys;
  return [{ label: `[${field.shortForm.join(", ")}]`, template: `[${CARET}]` }, ...keys];
}

/** @param {EditorState} state */
function onBlankLine({ doc, selection }) {
  return doc.lineAt(selection.main.head).text.trim() === "";
}

/**
 * Whether it begins a blank line, or changes the depth of one.
 * @param {Transaction} change
 */
function opensLine(change) {
  const { startState, state } = change;
  if (!change.docChanged || !onBlankLine(state)) return false;
  if (change.isUserEvent("input")) return !change.isUserEvent("input.complete");
  const sameLine = state.doc.lines === startState.doc.lines;
  return change.isUserEvent("delete") && sameLine && onBlankLine(startState);
}

/**
 * Up from a list in which nothing is picked moves the caret, as if there were no list.
 * @param {EditorView} view
 */
function leaveList(view) {
  if (selectedCompletionIndex(view.state) === null) closeCompletion(view);
  return false;
}

/** @param {Vocabulary} vocabulary */
export function completion(vocabulary) {
  /** @type {WeakSet<Completion>} Keys, after which their value's suggestions follow. */
  const keys = new WeakSet();
  // Enter takes the picked suggestion, so a list that comes before any letter, unasked, has none.
  let picksFirst = false;

  /** @param {CompletionContext} context */
  function source({ state, pos, explicit }) {
    const line = state.doc.lineAt(pos);
    const typed = state.sliceDoc(line.from, pos).match(WORD)?.[0] ?? "";
    picksFirst = explicit || typed !== "";
    const wanted = picksFirst || onBlankLine(state) || OPENING.test(state.sliceDoc(line.from, pos));
    const from = pos - typed.length;
    const found = wanted ? suggestions(vocabulary, state.doc.toString(), from, pos) : [];
    // After a whole word, Enter should begin a new line.
    if (!explicit && found.some(({ template }) => template === typed)) return null;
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

  return [
    Prec.highest(keymap.of([{ key: "ArrowUp", run: leaveList }])),
    autocompletion({
      override: [source],
      icons: false,
      selectOnOpen: false,
      activateOnCompletion: (option) => keys.has(option),
    }),
    EditorView.updateListener.of(({ view, transactions }) => {
      // CodeMirror suggests unasked only after what it takes for typing.
      if (transactions.some(opensLine)) view.dispatch({ userEvent: "input.type" });
      const isOpen = currentCompletions(view.state).length > 0;
      if (picksFirst && isOpen && selectedCompletionIndex(view.state) === null) {
        view.dispatch({ effects: setSelectedCompletion(0) });
      }
    }),
  ];
}
