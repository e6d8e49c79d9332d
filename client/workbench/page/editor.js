// The recipe's editor: a plain text area, with line numbers, colours and marks drawn under it.

import { html, part } from "./dom.js";

const TOKEN = /(?<comment>(?<!\S)#.*)|(?<key>(?<![\w-])[\w-]+"?(?=:(?:\s|$)))|(?<number>\b\d+\b)/g;
const LINE_PIXELS = 20;

/** @param {string} line */
function coloured(line) {
  const row = html("div");
  let end = 0;
  for (const token of line.matchAll(TOKEN)) {
    const kind = Object.entries(token.groups ?? {}).find(([, text]) => text)?.[0] ?? "";
    row.append(line.slice(end, token.index), html("span", { class: kind }, [token[0]]));
    end = token.index + token[0].length;
  }
  row.append(line.slice(end));
  return row;
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
export function showYaml(element, text) {
  element.replaceChildren();
  for (const line of text.split("\n")) element.append(coloured(line));
}

/** @param {string} lines */
function toggleComments(lines) {
  const allComments = lines.split("\n").every((line) => /^\s*(#|$)/.test(line));
  return allComments ? lines.replace(/^( *)# ?/gm, "$1") : lines.replace(/^(?=.)/gm, "# ");
}

export class Editor {
  #area = part("text", HTMLTextAreaElement);
  #lines = part("lines");

  /**
   * @param {string} text
   * @param {(text: string) => void} onEdit
   */
  constructor(text, onEdit) {
    this.show(text);
    this.#area.oninput = () => {
      showYaml(this.#lines, this.#area.value);
      onEdit(this.#area.value);
    };
    this.#area.onscroll = () => {
      this.#lines.style.translate = `${-this.#area.scrollLeft}px ${-this.#area.scrollTop}px`;
    };
    this.#area.onkeydown = (event) => {
      if (this.#handleKey(event)) event.preventDefault();
    };
  }

  /** @param {string} text */
  show(text) {
    this.#area.value = text;
    showYaml(this.#lines, text);
  }

  /**
   * Replaces everything, as one step that can be undone.
   * @param {string} text
   */
  replace(text) {
    this.#area.focus();
    this.#area.select();
    this.#type(text);
  }

  /** @param {number[]} lines from 1 */
  mark(lines) {
    [...this.#lines.children].forEach((row, i) =>
      row.classList.toggle("faulty", lines.includes(i + 1)),
    );
  }

  goToMark() {
    const line = [...this.#lines.children].findIndex((row) => row.classList.contains("faulty"));
    if (line < 0) return;
    const end = this.#area.value.split("\n", line + 1).join("\n").length;
    this.#area.focus();
    this.#area.setSelectionRange(end, end);
    this.#area.scrollTop = line * LINE_PIXELS - this.#area.clientHeight / 2;
  }

  /**
   * Only execCommand keeps the browser's undo history.
   * @param {string} text
   */
  #type(text) {
    document.execCommand("insertText", false, text);
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    const { value, selectionStart, selectionEnd } = this.#area;
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    if (event.key === "Escape") {
      this.#area.blur(); // Tab indents here, so the keyboard needs this way out.
    } else if (event.key === "Enter" && !event.isComposing) {
      const before = value.slice(start, selectionStart);
      this.#type(`\n${before.match(/^ */)?.[0]}${before.endsWith(":") ? "  " : ""}`);
    } else if (event.key === "Tab" && !event.shiftKey && selectionStart === selectionEnd) {
      this.#type("  ");
    } else if (event.key === "Tab") {
      this.#editLines(start, (lines) =>
        event.shiftKey ? lines.replace(/^ {1,2}/gm, "") : lines.replace(/^(?=.)/gm, "  "),
      );
    } else if (event.key === "/" && (event.ctrlKey || event.metaKey)) {
      this.#editLines(start, toggleComments);
    } else {
      return false;
    }
    return true;
  }

  /**
   * Edits the whole lines from `start` to the end of the selection.
   * @param {number} start
   * @param {(lines: string) => string} edit
   */
  #editLines(start, edit) {
    const { value, selectionStart, selectionEnd } = this.#area;
    const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
    const edited = edit(value.slice(start, end));
    this.#area.setSelectionRange(start, end);
    this.#type(edited);
    if (selectionEnd > selectionStart) this.#area.setSelectionRange(start, start + edited.length);
  }
}
