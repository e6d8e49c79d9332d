// The recipe's editor, and the reader that shows it resolved.

import {
  acceptCompletion,
  closeBrackets,
  closeBracketsKeymap,
  startCompletion,
} from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { bracketMatching, foldGutter, indentService } from "@codemirror/language";
import { lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, drawSelection, keymap, lineNumbers, tooltips } from "@codemirror/view";
import { completion } from "./completion.js";
import { hoverHelp } from "./help.js";
import { THEME } from "./theme.js";

/** @import {Mark} from "./marks.js" */
/** @import {Vocabulary} from "./vocabulary.js" */

// Only the designer knows where a block of YAML ends, so a new line stays at the depth of the last.
const keepIndent = indentService.of((context, at) => {
  const { text } = context.lineAt(at, -1);
  const lead = text.match(/^ *(- +(?=\S+:( |$)))?/)?.[0].length ?? 0;
  return /^[^#]*(: *[|>]?|[{[]) *$/.test(text) ? lead + context.unit : lead;
});

/**
 * @param {Vocabulary} vocabulary
 * @param {string} label
 */
function forReading(vocabulary, label) {
  return [
    yamlLanguage,
    THEME,
    lineNumbers(),
    drawSelection(),
    hoverHelp(vocabulary),
    tooltips({ parent: document.body }),
    keymap.of([...searchKeymap, ...defaultKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}

/**
 * Changes only the part that differs, so that the caret and the scroll stay where they were.
 * @param {EditorView} view
 * @param {string} text
 */
export function showText(view, text) {
  const old = view.state.doc.toString();
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let head = 0;
  while (head < shorter && old[head] === text[head]) ++head;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) ++tail;
  view.dispatch({
    changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
    annotations: [Transaction.remote.of(true), isolateHistory.of("full")],
  });
}

/**
 * @param {HTMLElement} parent
 * @param {Vocabulary} vocabulary
 */
export function makeReader(parent, vocabulary) {
  const extensions = [
    forReading(vocabulary, "Resolved recipe"),
    foldGutter(),
    EditorState.readOnly.of(true),
  ];
  return new EditorView({ parent, extensions });
}

/**
 * A message that grows takes its space from the editor. If that put the caret at the edge, its
 * suggestions would be hidden.
 * @param {EditorView} view
 */
function keepCaretInView(view) {
  let bottom = 0;
  new ResizeObserver(() => {
    const { head } = view.state.selection.main;
    const [caret, frame] = [view.coordsAtPos(head), view.scrollDOM.getBoundingClientRect()];
    const wasInView = caret && caret.top >= frame.top && caret.bottom <= bottom;
    bottom = frame.bottom;
    if (view.hasFocus && wasInView) view.dispatch({ effects: EditorView.scrollIntoView(head) });
  }).observe(view.scrollDOM);
}

export class Editor {
  #view;

  /**
   * @param {HTMLElement} parent
   * @param {Vocabulary} vocabulary
   * @param {string} text
   * @param {(text: string) => void} onEdit not called for a text given to `show`
   */
  constructor(parent, vocabulary, text, onEdit) {
    const extensions = [
      keymap.of([{ key: "Tab", run: acceptCompletion }, indentWithTab]),
      keymap.of([...closeBracketsKeymap, ...historyKeymap]),
      forReading(vocabulary, "Recipe"),
      history(),
      keepIndent,
      closeBrackets(),
      bracketMatching(),
      completion(vocabulary),
      lintGutter(),
      EditorView.updateListener.of(({ transactions, state }) => {
        const edited = transactions.some(
          (change) => change.docChanged && !change.annotation(Transaction.remote),
        );
        if (edited) onEdit(state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent, doc: text, extensions });
    keepCaretInView(this.#view);
  }

  /**
   * Replaces the text, as one step that can be undone.
   * @param {string} text
   */
  show(text) {
    showText(this.#view, text);
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    const severity = /** @type {const} */ ("error");
    const diagnostics = marks.map((mark) => ({ severity, ...mark }));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  goToNextMark() {
    this.focus();
    nextDiagnostic(this.#view);
  }

  suggest() {
    this.focus();
    startCompletion(this.#view);
  }

  focus() {
    this.#view.focus();
  }
}
