// The package in Node, whose fetch reads no files.

import { readFile } from "node:fs/promises";
import { open as openWith } from "./browser.js";

export { UndercroftError } from "./browser.js";

/** @type {typeof openWith} */
export async function open(options = {}) {
  const wasm = options.wasm ?? (await readFile(new URL("undercroft.wasm", import.meta.url)));
  return openWith({ ...options, wasm });
}
