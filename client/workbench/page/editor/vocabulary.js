// What may be written where in a recipe: the table of fields, and the names that it declares.

import { entryOf, floorOf, tokensOfFloor, withinFloor } from "./floors.js";
import { FLOW_KEY, FLOW_REFERENCES, FLOW_ROOM, declaredInFlow, endsOf } from "./flow_names.js";
import { isRemoval, tokensOf, withoutRemovals } from "./tokens.js";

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

/**
 * One value alone stands for a list of it, so a list is written much like its items.
 * @param {Field} field
 * @returns {Field}
 */
export function itemOf(field) {
  return field.type === "list" ? itemOf(field.fields[0]) : field;
}

export class Vocabulary {
  /** @type {Token[]} Of the recipe when it was last resolved: all that any floor inherits. */
  resolved = [];
  /** @type {{name: string, description: string, floors?: number}[]} What `extends` may name. */
  parents = [];
  /** @type {Token[]} The same as it was printed, with each floor in its entry. */
  #printed = [];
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
    this.#printed = tokensOf(text);
    this.resolved = withoutRemovals(this.#printed).map(withinFloor);
  }

  /**
   * A floor's entry as a text of its own, and the vocabulary to read it with.
   * @param {number} floor 0 gives the whole text, which may use the names of any floor
   * @param {Token[]} tokens of the whole text
   * @returns {{vocabulary: Vocabulary, own: Token[]}}
   */
  ofFloor(floor, tokens) {
    const entries = this.fieldAt(["run", "floors"]);
    if (floor === 0 || !entries) return { vocabulary: this, own: tokens };
    const vocabulary = new Vocabulary(itemOf(entries));
    vocabulary.parents = this.parents.filter(({ floors }) => !floors);
    if (this.#printed.length > 0) {
      const written = tokensOfFloor(tokens, floor);
      vocabulary.resolved = [...tokensOfFloor(this.#printed, floor), ...written];
    }
    return { vocabulary, own: entryOf(tokens, floor) };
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
      if (!isRemoval(token)) names.set(token.text, { token, kinds });
      else if (floorOf(token) === 0) names.delete(token.text);
    }
    return names;
  }
}
