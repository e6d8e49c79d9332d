// Keeps what is being looked at in the page's address, so that Back and bookmarks work.

/** What the address holds, and each value where it is left out. */
const DEFAULTS = { file: "", seed: "1", floor: "1", tab: "map", first: "1" };

/** @typedef {typeof DEFAULTS} Address `first` is the first seed of the Seeds tab */

/** @returns {Address} */
export function readAddress() {
  const given = [...new URLSearchParams(location.search)];
  const known = given.filter(([name, value]) => Object.hasOwn(DEFAULTS, name) && value);
  return { ...DEFAULTS, ...Object.fromEntries(known) };
}

/**
 * @param {Partial<Address>} changes
 * @param {"push" | "replace"} how whether Back should return to the present address
 * @param {unknown} state kept with the address, as history.state
 */
export function writeAddress(changes, how, state = history.state) {
  const address = { ...readAddress(), ...changes };
  const query = new URLSearchParams(address);
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    if (name !== "seed" && query.get(name) === usual) query.delete(name);
  }
  const search = `?${query}`;
  if (how === "push" && search !== location.search) history.pushState(state, "", search);
  else history.replaceState(state, "", search);
}
