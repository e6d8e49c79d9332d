// Builds elements. Text only ever enters the page as text nodes and attribute values.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, children = []) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, children = []) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Text for a drawing, with its middle at `x` and `y`.
 * @param {string | number} text
 * @param {Attributes} attributes
 */
export function svgText(text, attributes) {
  return svg("text", { dy: "0.36em", ...attributes }, [String(text)]);
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = html("button", attributes, [label]);
  element.onclick = action;
  return element;
}

/**
 * The page's element with this id.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (element));
}

/**
 * @param {Element} element
 * @param {boolean} pressed
 */
export function press(element, pressed) {
  element.setAttribute("aria-pressed", String(pressed));
}

/**
 * Resolves once the picture is ready to be seen.
 * @param {HTMLImageElement} image
 * @param {Blob} picture
 */
export async function showPicture(image, picture) {
  const url = URL.createObjectURL(picture);
  image.src = url;
  await image.decode().catch(() => {}); // It fails when a newer picture takes its place.
  URL.revokeObjectURL(url);
}

/**
 * @param {string} name
 * @param {Blob} file
 */
export function download(name, file) {
  const url = URL.createObjectURL(file);
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * Makes a list act as a menu.
 * @param {HTMLSelectElement} list its first option is the menu's title
 * @param {(choice: string) => unknown} action
 */
export function menu(list, action) {
  list.onchange = () => {
    action(list.value);
    list.selectedIndex = 0;
  };
}

/**
 * @param {number} count
 * @param {string} one
 */
export function countOf(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
