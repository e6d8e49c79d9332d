// Calls the service, through the program that serves this page.

/** @import {Spec} from "./messages.js" */

/**
 * Yields each reply, and throws the call's error.
 * @param {string} method
 * @param {unknown} request
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<any>}
 */
export async function* stream(method, request, signal) {
  const response = await fetch(`/api/${method}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal,
  }).catch(() => {
    throw new Error("The workbench is not running. Your edits are kept: start it again.");
  });
  if (!response.ok || !response.body) throw new Error(`${method}: ${response.statusText}`);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      signal?.throwIfAborted();
      const event = JSON.parse(line);
      if ("error" in event) throw new Error(event.error);
      if (event.done) return;
      yield event.reply;
    }
  }
  throw new Error(`${method} was cut short.`);
}

/**
 * @param {string} method
 * @param {unknown} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(method, request, signal) {
  let reply;
  for await (reply of stream(method, request, signal));
  return reply;
}

/**
 * The file, and any companions that belong beside it.
 * @param {Spec} spec
 * @param {string} format such as "png"
 * @param {{mapOnly?: boolean, cellPixels?: number, separateTileset?: boolean}} options
 * @param {AbortSignal} [signal]
 */
export async function exportFiles(spec, format, options, signal) {
  const request = { spec, format: `EXPORT_FORMAT_${format.toUpperCase()}`, ...options };
  /** @type {Map<string, Blob>} */
  const companions = new Map();
  for await (const { companion, chunk, mediaType } of stream("Export", request, signal)) {
    const bytes = Uint8Array.from(atob(chunk), (byte) => byte.charCodeAt(0));
    const before = companions.get(companion) ?? "";
    companions.set(companion, new Blob([before, bytes], { type: mediaType }));
  }
  const file = companions.get("") ?? new Blob();
  companions.delete("");
  return { file, companions };
}
