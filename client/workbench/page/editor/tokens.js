// Finds the keys and values of a recipe's text, in YAML or JSON, even while it has mistakes.

import { yamlLanguage } from "@codemirror/lang-yaml";

/** @typedef {ReturnType<typeof yamlLanguage.parser.parse>["topNode"]} SyntaxNode */

/**
 * A key, or a value of one line.
 * @typedef {object} Token
 * @property {string} text with no quotes
 * @property {boolean} isKey
 * @property {string[]} path the keys that lead to it. A key's ends with itself. Lists add nothing
 * @property {number[]} items its place, from 0, in each of the lists that hold it
 * @property {number} from
 * @property {number} to
 * @property {string} entry for a key, the text from it to the end of its value
 */

/**
 * @param {string} text
 * @returns {Token[]} in the order written
 */
export function tokensOf(text) {
  /** @type {Token[]} */
  const tokens = [];
  const unquoted = (/** @type {SyntaxNode} */ { from, to }) =>
    text.slice(from, to).replace(/^(["'])(.*?)\1?$/s, "$2");
  /**
   * @param {SyntaxNode} node
   * @param {string[]} path
   * @param {number[]} items
   */
  function visit(node, path, items) {
    const key = node.name === "Pair" ? node.getChild("Key") : null;
    if (key) {
      // What `<<` merges in belongs to the map that holds it.
      if (unquoted(key) !== "<<") {
        path = [...path, unquoted(key)];
        const { from, to } = key;
        const entry = text.slice(from, node.to);
        tokens.push({ text: unquoted(key), isKey: true, path, items, from, to, entry });
      }
    } else if (node.name.endsWith("Literal") && node.name !== "BlockLiteral") {
      const { from, to } = node;
      tokens.push({ text: unquoted(node), isKey: false, path, items, from, to, entry: "" });
    }
    let count = 0;
    for (let child = key ? key.nextSibling : node.firstChild; child; child = child.nextSibling) {
      visit(child, path, child.name === "Item" ? [...items, count++] : items);
    }
  }
  visit(yamlLanguage.parser.parse(text).topNode, [], []);
  return tokens;
}

/**
 * What a word would be if it were typed after `before`. Nothing, in a comment or a block of text.
 * @param {string} before
 * @returns {{token: Token, inBrackets: boolean} | undefined}
 */
export function nextToken(before) {
  /** @type {string[]} */
  const closers = [];
  yamlLanguage.parser.parse(before).iterate({
    enter({ name }) {
      if (name === "{" || name === "[") closers.unshift(name === "{" ? "}" : "]");
      if (name === "}" || name === "]") closers.shift();
    },
  });
  const inBrackets = closers.length > 0;
  const quote = before.match(/["']$/)?.[0] ?? "";
  const startsLine = /^ *["']?$/.test(before.slice(before.lastIndexOf("\n") + 1));
  const ending = inBrackets ? closers.join("") : startsLine ? ":" : "";
  const token = tokensOf(`${before}x${quote}${ending}`).at(-1);
  return token?.from === before.length - quote.length ? { token, inBrackets } : undefined;
}

/**
 * @param {string[]} one
 * @param {string[]} other
 */
export function samePath(one, other) {
  return one.length === other.length && one.every((key, i) => key === other[i]);
}

/**
 * The keys of the map at `path`.
 * @param {Token[]} tokens
 * @param {string[]} path
 */
export function keysAt(tokens, path) {
  return tokens.filter((token) => token.isKey && samePath(token.path.slice(0, -1), path));
}

/**
 * The value at `path`, or each item of the list there.
 * @param {Token[]} tokens
 * @param {string[]} path
 */
export function valuesAt(tokens, path) {
  return tokens.filter((token) => !token.isKey && samePath(token.path, path));
}

/**
 * Whether it is a key that is set to null.
 * @param {Token} token
 */
export function isRemoval({ entry }) {
  return /^[^:]*:\s*(null|~)\s*$/.test(entry);
}

/**
 * Leaves out those keys, and their nulls.
 * @param {Token[]} tokens
 */
export function withoutRemovals(tokens) {
  return tokens.filter((token, i) => !isRemoval(token) && !(i > 0 && isRemoval(tokens[i - 1])));
}
