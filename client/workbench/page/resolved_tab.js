// The tab that shows the recipe with all that it inherits.

import { byId } from "./dom.js";
import { makeReader, showText } from "./editor/editor.js";

/** @import {Vocabulary} from "./editor/vocabulary.js" */
/** @import {Trial} from "./trial.js" */

export class ResolvedTab {
  #reader;

  /** @param {Vocabulary} vocabulary */
  constructor(vocabulary) {
    this.#reader = makeReader(byId("resolved"), vocabulary);
  }

  /** @param {Trial} trial */
  async show({ resolved }) {
    if (resolved) showText(this.#reader, resolved);
    return !!resolved;
  }
}
