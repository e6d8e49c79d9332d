// The controls round the editor that open, save and revert, and what they have to tell.

import { button, byId, download, html, menu, messageOf } from "./dom.js";

/** @import {RecipeFile} from "./recipe_file.js" */

export class FileControls {
  #file;
  #onClose;
  #dialog = byId("name-dialog", HTMLDialogElement);
  /** @type {{text: string, message: string} | undefined} Shown until the text changes. */
  #failedSave;

  /**
   * @param {RecipeFile} file
   * @param {() => void} onClose called when a question has been answered
   */
  constructor(file, onClose) {
    this.#file = file;
    this.#onClose = onClose;
    byId("save").onclick = () => this.#save();
    byId("revert").onclick = () => this.#revert();
    byId("download-recipe").onclick = () => download(file.name || file.path, new Blob([file.text]));
    menu(byId("files", HTMLSelectElement), (name) =>
      location.assign(`/?${new URLSearchParams({ file: name })}`),
    );
    byId("name-form").onsubmit = (event) => {
      event.preventDefault();
      this.#saveNew();
    };
    byId("name-cancel").onclick = () => this.#dialog.close();
    window.addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "s") return;
      event.preventDefault();
      if (!this.#dialog.open) this.#save();
    });
    window.addEventListener("beforeunload", (event) => file.atRisk && event.preventDefault());
  }

  /** @param {string[]} names of the folder's recipes */
  listFiles(names) {
    const list = byId("files", HTMLSelectElement);
    list.replaceChildren(list.options[0], ...names.map((name) => new Option(name, name)));
    list.disabled = names.length === 0;
  }

  show() {
    const { name, edited, missing } = this.#file;
    const title = name || "New recipe";
    document.title = `${edited ? "● " : ""}${title} · Undercroft workbench`;
    byId("file-name").textContent = title;
    byId("file-name").classList.toggle("unsaved", edited);
    byId("revert", HTMLButtonElement).disabled = !edited || missing;
    const notice = html("div", {}, this.#notice());
    // Drawn afresh at every look at the file, its buttons would lose clicks.
    if (notice.textContent !== byId("notice").textContent) byId("notice").replaceChildren(notice);
    byId("notice").hidden = !notice.textContent;
  }

  #notice() {
    const file = this.#file;
    if (file.readError) return [file.readError];
    if (file.conflicted) {
      return [
        html("div", {}, [`${file.name} has changed on disk since you began this edit.`]),
        button("Keep my edit", () => file.keepEdit()),
        button("Discard it for the file", () => file.revert()),
      ];
    }
    if (this.#failedSave?.text === file.text) return [`Not saved: ${this.#failedSave.message}`];
    if (file.missing) return [`${file.name} is not on disk. Save writes it.`];
    return file.stored || !file.edited ? [] : ["The browser has no room for this edit. Save it."];
  }

  async #save() {
    const file = this.#file;
    if (!file.name) {
      byId("name-error").textContent = "";
      this.#dialog.showModal();
      return;
    }
    await file.reread();
    if (!file.edited) return;
    if (file.conflicted) {
      if (!confirm(`${file.name} has changed on disk. Replace it with your edit?`)) return;
      file.keepEdit();
    }
    this.#failedSave = undefined;
    await file.save(file.name).catch((error) => {
      this.#failedSave = { text: file.text, message: messageOf(error) };
      this.show();
    });
  }

  async #saveNew() {
    const typed = byId("name", HTMLInputElement).value.trim();
    try {
      await this.#file.save(/\.(ya?ml|json)$/i.test(typed) ? typed : `${typed}.yaml`);
      this.#dialog.close();
      this.#onClose();
    } catch (error) {
      byId("name-error").textContent = messageOf(error);
    }
  }

  async #revert() {
    await this.#file.reread();
    const target = this.#file.name || "the starting text";
    if (confirm(`Discard your edit, and go back to ${target}?`)) this.#file.revert();
    this.#onClose();
  }
}
