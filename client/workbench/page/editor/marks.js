// Finds the places in the text that a finding is about.

import { floorOf, tokensOfFloor, withinFloor } from "./floors.js";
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
    const over = floorOf(token) === 0 && vocabulary.fieldOver(token);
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
 * The service names a key of a floor's entry with or without the way to that entry.
 * @param {Token} token
 * @param {string} key
 */
function hasKey(token, key) {
  const { path } = withinFloor(token);
  const whole = floorOf(token) ? ["run", "floors", floorOf(token), ...path] : path;
  return [path, token.path, whole].some((each) => each.join(".") === key);
}

/**
 * Those of the floor's own entry, if there are any.
 * @param {Token[]} tokens
 * @param {number} floor
 */
function preferFloor(tokens, floor) {
  const own = tokens.filter((token) => floorOf(token) === floor);
  return own.length > 0 ? own : tokens;
}

/**
 * What is written in another file is marked at the `extends` that brings it in.
 * @param {string} text
 * @param {Token[]} all
 * @param {string} file
 * @param {number} floor
 */
function placeOfFile(text, all, file, floor) {
  const tokens = tokensOfFloor(all, floor);
  const parent = valuesAt(tokens, ["extends"]).find((name) => `/${file}`.endsWith(`/${name.text}`));
  const extendsKey = keysAt(tokens, []).find((key) => key.text === "extends");
  return parent ?? extendsKey ?? placeOfLine(text, 1);
}

/**
 * @param {string} text
 * @param {Token[]} tokens
 * @param {string} path what the service calls the text
 * @param {Part} part
 * @param {number} floor 0 outside a run
 * @param {string} message
 */
function markPart(text, tokens, path, { key, file, line }, floor, message) {
  if (file !== path) {
    return mark(placeOfFile(text, tokens, file, floor), `${key}, from ${file}:${line}: ${message}`);
  }
  const place = placeOfLine(text, line);
  const named = tokens.filter((token) => token.isKey && hasKey(token, key));
  // Several floors may set the key, and the line tells which is meant.
  const near = named.filter(
    ({ from, entry }) => from <= place.to && from + entry.length >= place.from,
  );
  return mark(preferFloor(near, floor)[0] ?? (named.length === 1 ? named[0] : place), message);
}

/** @param {Warning} warning */
export function warningText({ message, floors }) {
  if (floors.length === 0) return message;
  return `${message} (on floor${floors.length > 1 ? "s" : ""} ${floors.join(", ")})`;
}

/**
 * @param {string} text
 * @param {string} path what the service calls the text
 * @param {Warning[]} warnings
 * @returns {Mark[]}
 */
export function warningMarks(text, path, warnings) {
  const tokens = warnings.length > 0 ? tokensOf(text) : [];
  return warnings.map((warning) => ({
    ...markPart(text, tokens, path, warning.part, warning.floors[0] ?? 0, warningText(warning)),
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
      const said = own ? `${summary}. This helps: ${own}` : summary;
      return markPart(text, tokens, path, cause, explanation?.floor ?? 0, said);
    });
  }
  const floor = Number(problem.message.match(/\(on floor (\d+)\)$/)?.[1] ?? 0);
  const faults = flow ? faultMarks(tokensOfFloor(tokens, floor), flow, problem.message) : [];
  if (faults.length > 0) return faults;
  if (problem.file !== path) return [mark(placeOfFile(text, tokens, problem.file, floor), message)];
  const line = placeOfLine(text, problem.line);
  const onLine = tokens.filter((token) => token.from >= line.from && token.to <= line.to);
  const named = preferFloor(onLine.filter((token) => hasKey(token, problem.key)), floor);
  // A short form, and an item of a list, have no key of their own in the text.
  const suspects = named.length > 0 ? [...named] : onLine;
  // A name that no floor knows is blamed on the whole rule of the run.
  if (problem.key.startsWith("run.rules.") && problem.message.startsWith("unknown")) {
    suspects.push(...tokens.filter((token) => token.path.join(".").startsWith(`${problem.key}.`)));
  }
  const quoted = suspects.find((token) => token.text === problem.message.split('"')[1]);
  const first = mark(quoted ?? named.at(-1) ?? line, problem.message);
  // After a mistake of syntax or of `extends`, the rest of the text cannot be judged.
  if (problem.key === "" || problem.key === "extends") return [first];
  const others = [...new Set(tokens.map(floorOf))].flatMap((each) => {
    const scope = vocabulary.ofFloor(each, tokens);
    return plainMistakes(scope.vocabulary, scope.own);
  });
  return [first, ...others.filter(({ from, to }) => to <= first.from || from >= first.to)];
}
