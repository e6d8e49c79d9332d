// Counts on from a seed.

const DAY_MILLISECONDS = 86_400_000;

/**
 * The seed that lies `steps` after `origin`, or nothing if there is none. A date moves by days, and
 * any other seed by the number at its end, which keeps its leading zeros. Counting always from the
 * same origin lets a step back undo a step on: 099, 100, 099, where 100 alone would lead to 99.
 * @param {string} origin
 * @param {number} steps
 */
export function steppedSeed(origin, steps) {
  if (steps === 0) return origin;
  const date = origin.match(/\d{4}-\d\d-\d\d$/)?.[0] ?? "";
  const dayAfter = (/** @type {number} */ days) =>
    new Date(Date.parse(date) + days * DAY_MILLISECONDS).toJSON()?.slice(0, 10);
  if (date && dayAfter(0) === date) return origin.slice(0, -date.length) + dayAfter(steps);

  const digits = origin.match(/\d*$/)?.[0] ?? "";
  const number = BigInt(digits) + BigInt(steps);
  if (number < 0n) return undefined;
  const width = digits.startsWith("0") ? digits.length : 0;
  return origin.slice(0, origin.length - digits.length) + String(number).padStart(width, "0");
}
