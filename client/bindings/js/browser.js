// Turns the functions of undercroft.h into an object with the service's methods. index.d.ts
// describes it.

import { METHODS } from "./methods.js";
import load from "./undercroft.js";

const STATUSES = `OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND ALREADY_EXISTS
  PERMISSION_DENIED RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE UNIMPLEMENTED
  INTERNAL UNAVAILABLE DATA_LOSS UNAUTHENTICATED`.split(/\s+/);
const JSON_ENCODING = 0;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class UndercroftError extends Error {
  /** @param {string} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.name = "UndercroftError";
    this.status = status;
    this.code = STATUSES.indexOf(status);
  }
}

/**
 * One call in progress. No exception may pass through the WebAssembly, so it is kept here.
 * @typedef {object} Call
 * @property {(reply: unknown) => unknown} each
 * @property {string} [error]
 * @property {boolean} [stopped]
 * @property {{exception: unknown}} [thrown]
 */

class Connection {
  #library;
  #handle = 0;
  #onReply;
  #onError;
  /** More than one where a reply's callback makes a call. @type {Call[]} */
  #calls = [];

  /** @param {import("./undercroft.js").Library} library @param {object} options */
  constructor(library, options) {
    this.#library = library;
    this.#onReply = this.#callback((call, text) => {
      call.stopped = call.each(JSON.parse(text)) === false;
    });
    this.#onError = this.#callback((call, text) => (call.error = text));
    this.#run({ each() {} }, (user) =>
      this.#withText(JSON.stringify(options), (text) => {
        this.#handle = library._undercroft_open_with_error(text, this.#onError, user);
        return STATUSES.indexOf(this.#handle ? "OK" : "INVALID_ARGUMENT");
      }),
    );
  }

  /** @param {string} method @param {unknown} request @param {Call["each"]} each */
  call(method, request, each) {
    if (!this.#handle) throw new UndercroftError("FAILED_PRECONDITION", "it has been closed");
    this.#run({ each }, (user) =>
      this.#withText(method, (name) =>
        this.#withText(JSON.stringify(request ?? {}), (text, size) =>
          this.#library._undercroft_call_with_error(
            this.#handle, name, JSON_ENCODING, text, size, this.#onReply, this.#onError, user),
        ),
      ),
    );
  }

  close() {
    if (this.#calls.length > 0) {
      throw new UndercroftError("FAILED_PRECONDITION", "it cannot be closed during a call");
    }
    this.#library._undercroft_close(this.#handle);
    this.#handle = 0;
  }

  /** @param {Call} call @param {(user: number) => number} act Gives a status code. */
  #run(call, act) {
    let code;
    try {
      code = act(this.#calls.push(call) - 1);
    } finally {
      this.#calls.pop();
    }
    if (call.thrown) throw call.thrown.exception;
    if (code !== 0 && !call.stopped) throw new UndercroftError(STATUSES[code], call.error ?? "");
  }

  /** @param {(call: Call, text: string) => void} take */
  #callback(take) {
    return this.#library.addFunction((user, data, size) => {
      const call = this.#calls[user];
      try {
        take(call, decoder.decode(this.#library.HEAPU8.subarray(data, data + size)));
      } catch (exception) {
        call.thrown = { exception };
      }
      return call.stopped || call.thrown ? 1 : 0;
    }, "iiii");
  }

  /** @param {string} text @param {(pointer: number, size: number) => number} use */
  #withText(text, use) {
    const bytes = encoder.encode(`${text}\0`);
    const pointer = this.#library._malloc(bytes.length);
    if (!pointer) throw new UndercroftError("RESOURCE_EXHAUSTED", "out of memory");
    try {
      this.#library.HEAPU8.set(bytes, pointer);
      return use(pointer, bytes.length - 1);
    } finally {
      this.#library._free(pointer);
    }
  }
}

/** @type {typeof import("./index.js").open} */
export async function open({ wasm, ...options } = {}) {
  const connection = new Connection(await load({ wasmBinary: wasm }), options);
  /** @type {any} */
  const service = { close: () => connection.close() };
  for (const { name, stream } of METHODS) {
    /** @param {unknown} request @param {Call["each"]} [each] */
    service[name[0].toLowerCase() + name.slice(1)] = (request, each) => {
      if (stream && each) return connection.call(name, request, each);
      /** @type {unknown[]} */
      const replies = [];
      connection.call(name, request, (reply) => replies.push(reply));
      return stream ? replies : replies[0];
    };
  }
  return service;
}
