// Finds the places in the text that a finding is about.

import { keysAt, samePath, tokensOf, valuesAt } from "./tokens.js";
import { itemOf } from "./vocabulary.js";

/** @import {Flow, FlowMove, Part, Warning} from "../messages.js" */
/** @import {Finding} from "../trial.js" */
/** @import {Token} from "./tokens.js" */
/** @import {Field, Vocabulary} from "./vocabulary.js" */
/** @typedef {{from: number, to: number, message: string, severity?: "warning"}} Mark */

/**
 * @param {{from: number, to: number}} place
 * @param {string} message
 * @returns {Mark}
 */
const mark = ({ from, to }, message) => ({ from, to, message });

/**
 * @param {string} text
 * @param {number} line from 1
 */
function placeOfLine(text, line) {
  const lines = text.split("\n", Math.max(1, line));
  const to = lines.join("\n").length;
  return { from: to - (lines.at(-1) ?? "").trimStart().length, to };
}

/**
 * The service stops at a recipe's first mistake. These are the others that need no merging to see.
 * @param {Vocabulary} vocabulary
 * @param {Token[]} tokens
 */
function plainMistakes(vocabulary, tokens) {
  /** @type {Map<string, Set<string>>} By their kind, and the flow that they stand in. */
  const names = new Map();
  const isDeclared = (/** @type {Field} */ field, /** @type {Token} */ { text, path }) => {
    const scope = `${field.refers}:${path[0] === "flows" ? path[1] : ""}`;
    if (!names.has(scope)) {
      const declared = vocabulary.declared(field.refers, tokens, path).keys();
      names.set(scope, new Set([...declared, ...vocabulary.wordsOf(field, tokens, path)]));
    }
    return vocabulary.resolved.length === 0 || names.get(scope)?.has(text);
  };
  return tokens.flatMap((token) => {
    const over = vocabulary.fieldOver(token);
    if (!over || /^(null|~)$/i.test(token.text)) return [];
    const { type, fields, words, refers, min, max } = itemOf(over);
    if (token.isKey && (type === "record" || type === "range")) {
      const known = fields.some(({ key }) => key === token.text);
      return known ? [] : mark(token, `unknown key "${token.text}"`);
    }
    if (!token.isKey && (type === "integer" || type === "range")) {
      const fits = Number(token.text) >= min && Number(token.text) <= max;
      return fits ? [] : mark(token, `expected a number from ${min} to ${max}`);
    }
    if (type !== (token.isKey ? "map" : "name") || words.includes(token.text.toLowerCase()))
      return [];
    const known = refers ? isDeclared(itemOf(over), token) : words.length === 0;
    return known ? [] : mark(token, `unknown ${refers || "choice"} "${token.text}"`);
  });
}

/**
 * What is written in another file is marked at the `extends` that brings it in.
 * @param {string} text
 * @param {Token[]} tokens
 * @param {string} file
 */
function placeOfFile(text, tokens, file) {
  const parent = valuesAt(tokens, ["extends"]).find((name) => `/${file}`.endsWith(`/${name.text}`));
  const extendsKey = keysAt(tokens, []).find((key) => key.text === "extends");
  return parent ?? extendsKey ?? placeOfLine(text, 1);
}

/**
 * @param {string} text
 * @param {Token[]} tokens
 * @param {string} path what the service calls the text
 * @param {Part} part
 * @param {string} message
 */
function markPart(text, tokens, path, { key, file, line }, message) {
  if (file !== path) {
    return mark(placeOfFile(text, tokens, file), `${key}, from ${file}:${line}: ${message}`);
  }
  const own = tokens.find((token) => token.isKey && token.path.join(".") === key);
  return mark(own ?? placeOfLine(text, line), message);
}

/**
 * @param {string} text
 * @param {string} path what the service calls the text
 * @param {Warning[]} warnings
 * @returns {Mark[]}
 */
export function warningMarks(text, path, warnings) {
  const tokens = warnings.length > 0 ? tokensOf(text) : [];
  return warnings.map(({ part, message }) => ({
    ...markPart(text, tokens, path, part, message),
    severity: "warning",
  }));
}

/**
 * The rooms and links of a flow's fault, where this text draws them.
 * @param {Token[]} tokens
 * @param {Flow} flow
 * @param {string} message
 */
function faultMarks(tokens, { name, fault }, message) {
  const { rooms = [], links = [], moves = [] } = fault ?? {};
  const movesAt = (/** @type {(move: FlowMove) => boolean} */ isHere) =>
    moves.flatMap((move, i) => (isHere(move) ? `Move ${i + 1}: ${move.text}` : [])).join("\n");
  const roomMarks = keysAt(tokens, ["flows", name, "rooms"]).flatMap((room) => {
    const own = movesAt((move) => !move.link && move.room === room.text);
    // The rooms that a stuck party is left in are not to blame.
    const blamed = moves.length === 0 && rooms.includes(room.text);
    return own || blamed ? mark(room, own || message) : [];
  });
  const written = tokens.filter(({ path }) => samePath(path.slice(0, 3), ["flows", name, "links"]));
  const linkMarks = [...new Set(links)].flatMap((id) => {
    const own = written.filter(({ items }) => items[0] === id - 1);
    if (own.length === 0) return [];
    const place = { from: own[0].from, to: own[own.length - 1].to };
    return mark(place, movesAt((move) => move.link === id) || message);
  });
  return [...roomMarks, ...linkMarks];
}

/**
 * @param {Vocabulary} vocabulary
 * @param {string} text
 * @param {string} path what the service calls the text
 * @param {Finding} finding
 * @returns {Mark[]} the finding's own first
 */
export function marksFor(vocabulary, text, path, { message, problem, explanation, flow }) {
  const tokens = tokensOf(text);
  if (!problem) {
    const [summary] = message.split("\n");
    return (explanation?.causes ?? []).map((cause) => {
      const changes = (explanation?.changes ?? []).map(({ overrides }) => overrides.join(" and "));
      const own = changes.find((change) => /^[.=]/.test(change.split(cause.key)[1] ?? ""));
      return markPart(text, tokens, path, cause, own ? `${summary}. This helps: ${own}` : summary);
    });
  }
  const faults = flow ? faultMarks(tokens, flow, problem.message) : [];
  if (faults.length > 0) return faults;
  if (problem.file !== path) return [mark(placeOfFile(text, tokens, problem.file), message)];
  const line = placeOfLine(text, problem.line);
  const onLine = tokens.filter((token) => token.from >= line.from && token.to <= line.to);
  const named = onLine.filter((token) => token.path.join(".") === problem.key);
  // A short form, and an item of a list, have no key of their own in the text.
  const quoted = (named.length > 0 ? named : onLine).find(
    (token) => token.text === problem.message.split('"')[1],
  );
  const first = mark(quoted ?? named.at(-1) ?? line, problem.message);
  // After a mistake of syntax or of `extends`, the rest of the text cannot be judged.
  if (problem.key === "" || problem.key === "extends") return [first];
  const others = plainMistakes(vocabulary, tokens);
  return [first, ...others.filter(({ from, to }) => to <= first.from || from >= first.to)];
}
