// Keeps an edit that is not yet in the file, across reloads and restarts. A recipe has one draft,
// which all of the browser's tabs share, so that no tab holds an older text to write over it.

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} opened the text that it is an edit of
 */

/**
 * @param {string} id the recipe's
 * @returns {Draft | null}
 */
export function loadDraft(id) {
  return JSON.parse(localStorage.getItem(id) ?? "null");
}

/**
 * Returns whether the browser had room for it.
 * @param {string} id
 * @param {Draft} draft
 */
export function storeDraft(id, { text, opened }) {
  try {
    localStorage.setItem(id, JSON.stringify({ text, opened }));
    return true;
  } catch {
    return false;
  }
}

/**
 * Calls `onChange` when another tab stores the draft, or may have while this one was put away.
 * @param {() => string} id
 * @param {() => void} onChange
 */
export function watchDraft(id, onChange) {
  window.addEventListener("storage", ({ key }) => key === id() && onChange());
  window.addEventListener("pageshow", ({ persisted }) => persisted && onChange());
}
