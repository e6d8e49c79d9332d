// Each entry of `run.floors` is a recipe of its own, laid over another. These give its tokens the
// paths that they would have at the top of a text, so that the editor reads both alike.

import { keysAt, valuesAt, withoutRemovals } from "./tokens.js";

/** @import {Token} from "./tokens.js" */

/**
 * The floor whose entry holds the token, from 1, or 0.
 * @param {Token} token
 */
export function floorOf({ path, items }) {
  return path[0] === "run" && path[1] === "floors" && items.length > 0 ? items[0] + 1 : 0;
}

/**
 * @param {Token} token
 * @returns {Token}
 */
export function withinFloor(token) {
  if (floorOf(token) === 0) return token;
  return { ...token, path: token.path.slice(2), items: token.items.slice(1) };
}

/**
 * @param {Token[]} tokens
 * @param {number} floor
 */
export function entryOf(tokens, floor) {
  return tokens.filter((token) => floorOf(token) === floor).map(withinFloor);
}

/**
 * As the service merges: maps by key, and anything else whole.
 * @param {Token[]} base
 * @param {Token[]} layer
 */
function laidOver(base, layer) {
  if (layer.length === 0) return base;
  const nameOf = (/** @type {string[]} */ path) => path.join("\n");
  const replaced = new Set(
    layer.flatMap((token, i) => {
      const value = layer[i + 1];
      const whole = token.isKey && value && (!value.isKey || value.items.length > 0);
      return whole && token.items.length === 0 ? nameOf(token.path) : [];
    }),
  );
  const stays = (/** @type {Token} */ { path }) =>
    !path.some((_, i) => replaced.has(nameOf(path.slice(0, i + 1))));
  const kept = base.filter(stays);
  const known = new Set(kept.map(({ path }) => nameOf(path)));
  return [...kept, ...withoutRemovals(layer).filter(({ path }) => !known.has(nameOf(path)))];
}

/**
 * All that a text says of one floor: its entry, and what that is laid over.
 * @param {Token[]} tokens
 * @param {number} floor 0 for the text outside `run`
 * @returns {Token[]}
 */
export function tokensOfFloor(tokens, floor) {
  if (floor === 0) return tokens.filter(({ path }) => path[0] !== "run");
  const entry = entryOf(tokens, floor);
  if (keysAt(entry, []).some(({ text }) => text === "extends")) return entry;
  const like = Number(valuesAt(entry, ["like"])[0]?.text);
  const base = Number.isInteger(like) && like >= 1 && like < floor ? like : 0;
  return laidOver(tokensOfFloor(tokens, base), entry);
}

/**
 * A recipe that says only what a text and its floors extend.
 * @param {Token[]} tokens
 */
export function ancestryOf(tokens) {
  const parentsIn = (/** @type {Token[]} */ own) => valuesAt(own, ["extends"]).map((t) => t.text);
  const count = tokens.reduce((most, token) => Math.max(most, floorOf(token)), 0);
  const floors = Array.from({ length: count }, (_, i) => {
    const parents = parentsIn(tokensOfFloor(tokens, i + 1));
    return parents.length > 0 ? { extends: parents } : {};
  });
  return { extends: parentsIn(tokens), ...(count > 0 && { run: { floors } }) };
}
