// Draws a pass's work in progress.

import { html, svg, svgText } from "../dom.js";
import { runPath, through } from "./dungeon_index.js";

/** @import {Snapshot} from "../messages.js" */

/** @type {[RegExp, string][]} */
const TILE_COLORS = [
  [/[^#]+/g, "#fffdf6"],
  [/~+/g, "#b5d9e6"],
  [/[:O]+/g, "#4a4540"],
  [/[+LSD]+/g, "#c9803b"],
];

/** @param {string[]} rows */
function drawTiles(rows) {
  const layers = TILE_COLORS.map(([glyphs, fill]) => {
    const runs = rows.flatMap((row, y) =>
      [...row.matchAll(glyphs)].map((run) => runPath(run.index, y, run[0].length)),
    );
    return svg("path", { d: runs.join(""), fill, "shape-rendering": "crispEdges" });
  });
  const open = layers[0].getAttribute("d") ?? "";
  return [svg("path", { d: open, stroke: "#2a2420", "stroke-width": 0.6 }), ...layers];
}

/**
 * @param {string} kind
 * @param {string} points
 */
function drawLine(kind, points) {
  return svg("polyline", { class: `line ${kind}`, points });
}

/** @param {Snapshot} snapshot */
export function drawSnapshot({ width, height, boxes, lines, rows }) {
  const ground = svg("rect", { class: "ground", width, height });
  if (rows.length > 0) return [ground, ...drawTiles(rows)];
  const drawBoxes = (/** @type {string[]} */ kinds) =>
    boxes
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ rect, kind }) => svg("rect", { class: `box ${kind}`, rx: 0.4, ...rect }));
  return [
    ground,
    ...drawBoxes(["cluster", "site"]),
    ...lines.map(({ points, kind }) => drawLine(kind, through(points))),
    ...drawBoxes(["path", "branch"]),
    ...boxes
      .filter((box) => box.label)
      .map(({ rect, kind, label }) => {
        const y = kind === "cluster" ? rect.y - 1.2 : rect.y + rect.height / 2;
        const size = Math.min(1.8, (1.4 * rect.width) / label.length);
        return svgText(label, { x: rect.x + rect.width / 2, y, "font-size": size });
      }),
  ];
}

/**
 * A short line of each kind, with its name.
 * @param {string[]} kinds
 */
export function lineLegend(kinds) {
  return kinds.map((kind) =>
    html("span", { class: "legend-item" }, [
      svg("svg", { viewBox: "0 0 5 2" }, [drawLine(kind, "1,1 4,1")]),
      kind,
    ]),
  );
}
