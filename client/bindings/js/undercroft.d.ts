// The part of Emscripten's undercroft.js that browser.js uses. Pointers are numbers.

export interface Library {
  HEAPU8: Uint8Array;
  addFunction(callback: (user: number, data: number, size: number) => number, type: "iiii"): number;
  _malloc(size: number): number;
  _free(pointer: number): void;
  _undercroft_open_with_error(options: number, error: number, user: number): number;
  _undercroft_call_with_error(
    handle: number,
    method: number,
    encoding: number,
    request: number,
    size: number,
    reply: number,
    error: number,
    user: number,
  ): number;
  _undercroft_close(handle: number): void;
}

export default function load(settings: { wasmBinary?: ArrayBuffer | Uint8Array }): Promise<Library>;
