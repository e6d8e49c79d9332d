// Keeps the designer's work across reloads and restarts.

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} opened the text that it is an edit of
 * @property {string} seed
 * @property {string} tab
 * @property {string[]} overlays
 */

/**
 * A tab's own draft comes first, so two tabs on one recipe do not take each other's.
 * @param {{id: string, text: string}} workspace
 * @returns {Draft}
 */
export function loadDraft({ id, text }) {
  const saved = JSON.parse(sessionStorage.getItem(id) ?? localStorage.getItem(id) ?? "{}");
  const draft = { text, opened: text, seed: "1", tab: "map", overlays: [], ...saved };
  const nothingToLose = draft.text === draft.opened || draft.text === text;
  return nothingToLose ? { ...draft, text, opened: text } : draft;
}

/**
 * Returns whether the browser had room for it.
 * @param {string} id
 * @param {Draft} draft
 */
export function saveDraft(id, draft) {
  try {
    for (const storage of [sessionStorage, localStorage])
      storage.setItem(id, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}
