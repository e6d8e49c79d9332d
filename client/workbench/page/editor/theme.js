// The editor's colours and sizes, in terms of the page's own.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const SUGGESTIONS = ".cm-tooltip.cm-tooltip-autocomplete > ul";
const BELOW_CARET_PIXELS = 80; // Kept free, so that a message that grows does not cover the caret.

const COLORS = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: [tags.number, tags.bool, tags.null], color: "#8fc7e0" },
  { tag: tags.comment, color: "var(--dim)" },
]);

const STYLES = {
  "&.cm-editor": { height: "100%", outline: 0 },
  ".cm-scroller": { font: "var(--mono)" },
  ".cm-content": { paddingBottom: `${BELOW_CARET_PIXELS}px` },
  ".cm-gutters": { border: 0, background: "var(--night)", color: "#85786a" },
  ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
  ".cm-selectionBackground": { background: "#e5b85c44 !important" },
  ".cm-lintRange-error": { backgroundColor: "#be2f2a55" },
  ".cm-lintRange-warning": { backgroundColor: "#d9a03533" },
  ".cm-tooltip": {
    border: "1px solid var(--dim)",
    borderRadius: "5px",
    background: "var(--panel)",
    color: "var(--text)",
    fontSize: "13px",
  },
  [SUGGESTIONS]: { maxWidth: "460px", maxHeight: "300px" },
  [`${SUGGESTIONS} > li`]: { padding: "1px 8px", font: "var(--mono)" },
  [`${SUGGESTIONS} > li[aria-selected]`]: { background: "#5c4a22" },
  ".cm-completionDetail": { marginLeft: "12px", color: "var(--dim)", font: "12px system-ui" },
  ".cm-tooltip.cm-completionInfo": { padding: 0 },
};

export const THEME = [
  syntaxHighlighting(COLORS),
  EditorView.theme(STYLES, { dark: true }),
  EditorView.scrollMargins.of(() => ({ bottom: BELOW_CARET_PIXELS })),
];
