// Draws the first pass, which places nothing on the map: the path's steps, and its landmarks.

import { countOf, svg, svgText } from "../dom.js";
import { tokensOfFloor } from "../editor/floors.js";
import { keysAt, tokensOf, valuesAt } from "../editor/tokens.js";

/** @import {DungeonIndex} from "./dungeon_index.js" */

export const LANDMARKS_SIZE = { width: 100, height: 40 };
const [LEFT, LENGTH, MIDDLE] = [8, 84, 20];
const LABEL_ROWS = [-5, 5, -10, 10]; // Neighbours take turns, so that their names do not collide.

/**
 * The role at each step that has a landmark.
 * @param {string[]} roles of the path's rooms, in order
 * @param {string} resolved the recipe
 * @param {number} floor
 */
function landmarksOf(roles, resolved, floor) {
  const tokens = tokensOfFloor(tokensOf(resolved), floor);
  const last = roles.length - 1;
  const landmarks = new Map([0, last].map((step) => [step, roles[step]]));
  for (const { text: role, path } of keysAt(tokens, ["path", "landmarks"])) {
    const [beforeExit] = valuesAt(tokens, [...path, "before_exit"]);
    const [progress] = valuesAt(tokens, [...path, "progress"]);
    const asked = beforeExit
      ? last - Number(beforeExit.text)
      : (last * Number(progress?.text)) / 100;
    // A production may have put the same role elsewhere on the path.
    const steps = roles.flatMap((other, step) => (other === role ? step : []));
    const [nearest] = steps.sort((a, b) => Math.abs(a - asked) - Math.abs(b - asked));
    if (nearest !== undefined) landmarks.set(nearest, role);
  }
  return [...landmarks].sort(([a], [b]) => a - b);
}

/**
 * @param {DungeonIndex | undefined} index none for an attempt that failed
 * @param {string} resolved
 */
export function drawLandmarks(index, resolved) {
  const label = (/** @type {number} */ x, /** @type {number} */ y, /** @type {string} */ text) =>
    svgText(text, { x, y, "font-size": 2 });
  if (!index) return [label(50, MIDDLE, "This attempt was given up. The later passes show where.")];

  const roles = index.dungeon.criticalPath.map((id) => index.room(id).role);
  const gap = LENGTH / (roles.length - 1);
  const dot = (/** @type {number} */ step, /** @type {string} */ kind, /** @type {number} */ r) =>
    svg("circle", { class: `box ${kind}`, cx: LEFT + step * gap, cy: MIDDLE, r });
  const branchRooms = index.dungeon.rooms.length - roles.length;
  const [steps, rooms] = [countOf(roles.length - 1, "step"), countOf(branchRooms, "room")];
  return [
    svg("path", { class: "line path", d: `M${LEFT} ${MIDDLE}h${LENGTH}` }),
    ...roles.map((_, step) => dot(step, "step", Math.min(0.8, gap / 3))),
    ...landmarksOf(roles, resolved, index.dungeon.floor).flatMap(([step, role], i) => {
      const [x, row] = [LEFT + step * gap, LABEL_ROWS[i % LABEL_ROWS.length]];
      return [
        svg("path", {
          class: "line candidate",
          d: `M${x} ${MIDDLE}v${row - 1.5 * Math.sign(row)}`,
        }),
        dot(step, "path landmark", 1.5),
        label(x, MIDDLE + row, step > 0 ? `${role}, step ${step}` : role),
      ];
    }),
    label(50, 37, `${steps}, and ${rooms} off the path`),
  ];
}
