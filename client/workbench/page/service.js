// Calls the service, through the program that serves this page.

/** @import {Spec} from "./messages.js" */

/** The program did not answer, or stopped in the middle of a call. */
export class NotRunning extends Error {
  message = "The workbench is not running. Your edit is kept: start it again, on the same port.";
}

/** @returns {never} */
function notRunning() {
  throw new NotRunning();
}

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
  }).catch(notRunning);
  if (!response.ok || !response.body) throw new Error(await response.text());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  const read = () => reader.read().catch(notRunning);
  for (let piece = await read(); !piece.done; piece = await read()) {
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
  notRunning();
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
 * The file, any companions that belong beside it, and any warnings about it.
 * @param {Spec} spec
 * @param {string} format such as "png"
 * @param {object} options further fields of an ExportRequest
 * @param {AbortSignal} [signal]
 */
export async function exportFiles(spec, format, options, signal) {
  const request = { spec, format: `EXPORT_FORMAT_${format.toUpperCase()}`, ...options };
  /** @type {Map<string, Blob>} */
  const companions = new Map();
  /** @type {string[]} */
  const warnings = [];
  for await (const piece of stream("Export", request, signal)) {
    const { companion, chunk, mediaType } = piece;
    warnings.push(...(piece.warnings ?? [])); // JSON may leave an empty list out.
    const text = atob(chunk);
    const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
    const before = companions.get(companion) ?? "";
    companions.set(companion, new Blob([before, bytes], { type: mediaType }));
  }
  const file = companions.get("") ?? new Blob();
  companions.delete("");
  return { file, companions, warnings };
}
