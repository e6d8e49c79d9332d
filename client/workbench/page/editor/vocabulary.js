// What may be written where in a recipe: the table of fields, and the names that it declares.

import { FLOW_KEY, FLOW_REFERENCES, FLOW_ROOM, declaredInFlow, endsOf } from "./flow_names.js";
import { tokensOf } from "./tokens.js";

/** @import {Token} from "./tokens.js" */

/**
 * As core/formats/recipe/tree/field.h describes it.
 * @typedef {object} Field
 * @property {string} key
 * @property {string} help
 * @property {"record" | "map" | "list" | "range" | "integer" | "flag" | "text" | "name"} type
 * @property {Field[]} fields a record's or a range's; for a map or a list, that of each item
 * @property {number} min
 * @property {number} max
 * @property {string} usual
 * @property {boolean} required
 * @property {string[]} words
 * @property {string[]} shortForm a record's keys that may be left out, as in `[from, to]`
 * @property {string} refers the kind of name that it takes, such as "role or tag"
 * @property {string[]} declares the kinds of name that it declares, the narrowest first
 */

/** @typedef {{token: Token, kinds: string[]}} Declaration */

const UNDECLARED_TERRAINS = ["door", "scenery"];

/**
 * One value alone stands for a list of it, so a list is written much like its items.
 * @param {Field} field
 * @returns {Field}
 */
export function itemOf(field) {
  return field.type === "list" ? itemOf(field.fields[0]) : field;
}

export class Vocabulary {
  /** @type {Token[]} Of the recipe when it was last resolved, with all that it inherits. */
  resolved = [];
  /** @type {{name: string, description: string}[]} What `extends` may name. */
  parents = [];
  #table;

  /** @param {Field} table */
  constructor(table) {
    this.#table = table;
    for (const { path, kind } of FLOW_REFERENCES) {
      const field = this.fieldAt(path);
      if (field) Object.assign(itemOf(field), { type: "name", refers: kind });
    }
  }

  /** @param {string} text */
  setResolved(text) {
    this.resolved = tokensOf(text);
  }

  /**
   * @param {string[]} path
   * @returns {Field | undefined}
   */
  fieldAt(path) {
    /** @type {Field | undefined} */
    let field = this.#table;
    for (const key of path) {
      if (!field) break;
      const { type, fields } = itemOf(field);
      field = type === "map" ? fields[0] : fields.find((inner) => inner.key === key);
    }
    return field;
  }

  /**
   * The field that says what the token may be: for a key, that of the map that holds it.
   * @param {Token} token
   */
  fieldOver({ isKey, path, items }) {
    if (isKey) return this.fieldAt(path.slice(0, -1));
    const field = this.fieldAt(path);
    const keys = field ? itemOf(field).shortForm : [];
    // One key's short form is its value, and that of several is a list inside the list of records.
    const key = keys.length === 1 ? keys[0] : keys[items[1]];
    return key ? this.fieldAt([...path, key]) : field;
  }

  /**
   * The names that a field takes although nothing declares them.
   * @param {Field} field
   * @param {Token[]} own
   * @param {string[]} path where the name is to stand
   */
  wordsOf({ words, refers }, own, path) {
    if (refers === "terrain") return UNDECLARED_TERRAINS;
    return refers === FLOW_ROOM ? endsOf([...this.resolved, ...own], path[1]) : words;
  }

  /**
   * The kinds of name that the token declares.
   * @param {Token} token
   */
  kindsOf(token) {
    const field = this.fieldOver(token);
    if (!field || token.isKey !== (itemOf(field).type === "map")) return [];
    return field.declares.length > 0 ? field.declares : itemOf(field).declares;
  }

  /**
   * The names of one kind, by name: the text's own, and those that it inherits and does not remove.
   * @param {string} kind
   * @param {Token[]} own
   * @param {string[]} path where the name is to stand
   */
  declared(kind, own, path) {
    /** @type {Map<string, Declaration>} */
    const names = new Map();
    const tokens = [...this.resolved, ...own];
    const ofFlow = kind === FLOW_ROOM || kind === FLOW_KEY;
    for (const token of ofFlow ? declaredInFlow(kind, tokens, path[1]) : tokens) {
      const kinds = ofFlow ? [kind] : this.kindsOf(token);
      if (!kinds.includes(kind)) continue;
      if (/^[^:]*:\s*(null|~)\s*$/.test(token.entry)) names.delete(token.text);
      else names.set(token.text, { token, kinds });
    }
    return names;
  }
}
