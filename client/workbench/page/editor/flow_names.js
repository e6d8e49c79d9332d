// The names that mean something only inside one flow: its rooms, and the keys that they hold. The
// table of fields has them as plain text, since the service looks them up flow by flow.

import { keysAt, valuesAt } from "./tokens.js";

/** @import {Token} from "./tokens.js" */

export const FLOW_ROOM = "room of this flow";
export const FLOW_KEY = "key or switch";

const ANY = "*";
/** The kind of name that each field of a flow takes. */
export const FLOW_REFERENCES = [
  ...["from", "to", "opens_from"].map((key) => ({ path: ["links", key], kind: FLOW_ROOM })),
  ...["keys", "shut_by"].map((key) => ({ path: ["links", key], kind: FLOW_KEY })),
  { path: ["rooms", ANY, "holds"], kind: FLOW_KEY },
].map(({ path, kind }) => ({ path: ["flows", ANY, ...path], kind }));

/**
 * The tokens that declare names of one of these kinds, the weakest claim first.
 * @param {string} kind
 * @param {Token[]} tokens
 * @param {string} flow
 */
export function declaredInFlow(kind, tokens, flow) {
  const rooms = keysAt(tokens, ["flows", flow, "rooms"]);
  if (kind === FLOW_ROOM) return rooms;
  const held = tokens.filter(
    ({ isKey, path }) => !isKey && path[0] === "flows" && path[1] === flow && path[4] === "holds",
  );
  return [...held, ...keysAt(tokens, ["keys"])];
}

/**
 * The rooms that a flow has without listing them: those of the path, unless it is a whole dungeon.
 * @param {Token[]} tokens
 * @param {string} flow
 */
export function endsOf(tokens, flow) {
  const whole =
    valuesAt(tokens, ["path", "flow"]).some(({ text }) => text === flow) ||
    tokens.some(
      ({ isKey, path, text }) =>
        !isKey && path[1] === flow && path[2] === "rooms" && text === "entry",
    );
  return whole ? [] : ["in", "out"];
}
