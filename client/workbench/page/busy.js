// Shows that the page is working.

let jobs = 0;

/**
 * @template T
 * @param {() => Promise<T>} work
 */
export async function whileBusy(work) {
  document.body.ariaBusy = String(++jobs > 0);
  try {
    return await work();
  } finally {
    document.body.ariaBusy = String(--jobs > 0);
  }
}
