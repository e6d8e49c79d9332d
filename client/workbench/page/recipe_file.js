// The text being edited, and the file that it belongs to. The file is the truth: with no edit
// pending, the text follows it, and an edit replaces only the text that it was begun on.

import { messageOf } from "./dom.js";
import { loadDraft, storeDraft, watchDraft } from "./draft.js";
import { call } from "./service.js";

/** @import {Draft} from "./draft.js" */
/** @import {Problem} from "./messages.js" */

/**
 * @typedef {object} Opened
 * @property {string} id
 * @property {string} file empty for a new recipe
 * @property {string} path
 * @property {string | null} text null if the file is gone
 * @property {boolean} fixedPort
 */

/** @typedef {{recipeYaml?: string, problem?: Problem}} Packed */

/** @type {Draft} With nothing edited, it gives way to any file. */
const NO_DRAFT = { text: "", opened: "" };

export class RecipeFile {
  /** Called after anything here may have changed. */
  onChange = () => {};
  /** Why the file could not be read, when it was last tried. */
  readError = "";
  /** Whether the browser had room for the draft. */
  stored = true;

  #disk;
  #draft = NO_DRAFT;
  /** @type {Promise<unknown>} */
  #lastCall = Promise.resolve();

  /** @param {string} file empty for the recipe that the workbench was started on */
  static async open(file) {
    return new RecipeFile(file, await call("Open", { file }));
  }

  /**
   * @param {string} file
   * @param {Opened} disk
   */
  constructor(file, disk) {
    /** What the page asks for: empty for whichever recipe the workbench is started on. */
    this.asked = file;
    this.#disk = disk;
    this.#draft = loadDraft(disk.id) ?? this.#draft;
    this.#follow(disk);
    watchDraft(
      () => this.#disk.id,
      () => {
        this.#draft = loadDraft(this.#disk.id) ?? this.#draft;
        // The other tab may have saved, too.
        if (this.conflicted) this.reread();
        else this.onChange();
      },
    );
  }

  get text() {
    return this.#draft.text;
  }

  /** Empty for a new recipe. */
  get name() {
    return this.#disk.file;
  }

  get path() {
    return this.#disk.path;
  }

  get edited() {
    return this.text !== this.#disk.text;
  }

  get missing() {
    return this.#disk.text === null;
  }

  /** Whether the file has changed under a pending edit. */
  get conflicted() {
    return !this.missing && this.#draft.opened !== this.#disk.text;
  }

  /** Whether closing the page could lose an edit. */
  get atRisk() {
    return this.edited && !(this.stored && this.#disk.fixedPort);
  }

  /** @param {string} text */
  edit(text) {
    this.#store({ text, opened: this.#draft.opened });
    this.onChange();
  }

  /** Drops the edit for the file's text. */
  revert() {
    const text = this.#disk.text ?? this.text;
    this.#store({ text, opened: text });
    this.onChange();
  }

  /** Lets the edit replace what the file now holds, when it is saved. */
  keepEdit() {
    this.#store({ text: this.text, opened: this.#disk.text ?? "" });
    this.onChange();
  }

  /**
   * The text as the service takes it, with the files that it extends.
   * @param {string} text
   * @param {AbortSignal} [signal]
   * @returns {Promise<Packed>}
   */
  pack(text, signal) {
    return call("Pack", { file: this.asked, text }, signal);
  }

  reread() {
    return this.#inTurn(async () => {
      try {
        this.#follow(await call("Open", { file: this.asked }));
        this.readError = "";
      } catch (error) {
        this.readError = messageOf(error);
      }
    });
  }

  /** @param {string} file its own name, or one that no file has yet */
  save(file) {
    return this.#inTurn(async () => {
      const { text, opened } = this.#draft;
      const before = this.#disk;
      const replaced = file === before.file && !this.missing ? opened : null;
      await call("Save", { file, text, replaced });
      /** @type {Opened} */
      const saved = await call("Open", { file });
      if (file !== before.file) {
        storeDraft(before.id, NO_DRAFT); // It lives on in the new file.
        this.asked = file;
      }
      this.#disk = saved;
      this.#store({ text: this.text, opened: text });
    });
  }

  /**
   * One call at a time, so that a reading from before a save is never taken for a later change.
   * @param {() => Promise<void>} work
   */
  #inTurn(work) {
    const done = this.#lastCall.then(work).finally(() => this.onChange());
    this.#lastCall = done.catch(() => {});
    return done;
  }

  /** @param {Opened} disk */
  #follow(disk) {
    const before = this.#disk;
    this.#disk = disk;
    // The program was started again on another recipe. The old draft waits under its own id.
    if (disk.id !== before.id) this.#draft = loadDraft(disk.id) ?? NO_DRAFT;
    const { text, opened } = this.#draft;
    if (disk.text === null) {
      if (before.text !== null) this.#store(this.#draft); // It is now the only copy.
    } else if (text === opened) {
      this.#draft = { text: disk.text, opened: disk.text };
    } else if (opened !== disk.text && (text === disk.text || !disk.file)) {
      this.#store({ text, opened: disk.text });
    }
  }

  /** @param {Draft} draft */
  #store(draft) {
    this.#draft = draft;
    this.stored = storeDraft(this.#disk.id, draft);
  }
}
