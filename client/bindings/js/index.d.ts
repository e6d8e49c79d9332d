import type { Methods } from "./messages.js";

export * from "./messages.js";

export interface Options {
  /** The bytes of undercroft.wasm, where it does not lie beside the script. */
  wasm?: ArrayBuffer | Uint8Array;
  /** Memory for compiled recipes; 64 unless set. */
  recipeCacheMib?: number;
  /** Memory for dungeons in play; 64 unless set. */
  dungeonCacheMib?: number;
}

/** The service, in this thread. A method that fails throws an UndercroftError. */
export interface Undercroft extends Methods {
  /** Frees the caches. Dropping the object frees them too. */
  close(): void;
}

/** Loads the WebAssembly. Keep the result: it caches recipes, and the dungeons in play. */
export function open(options?: Options): Promise<Undercroft>;

export class UndercroftError extends Error {
  /** A gRPC status code, such as 3. */
  readonly code: number;
  /** Its name, such as "INVALID_ARGUMENT". */
  readonly status: string;
}
