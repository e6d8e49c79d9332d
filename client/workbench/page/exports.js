// The files that a dungeon can be downloaded as.

import { download } from "./dom.js";
import { exportFiles, stream } from "./service.js";

/** @import {Trial} from "./trial.js" */

/**
 * `format` is an ExportFormat and the file's extension, `options` are further fields of the
 * ExportRequest, and `suffix` tells two files of one format apart. `run` is for all the floors.
 * @type {{label: string, format: string, options?: object, suffix?: string, run?: boolean}[]}
 */
export const EXPORTS = [
  { label: "PNG picture", format: "png" },
  { label: "SVG picture", format: "svg" },
  { label: "Players' picture", format: "png", options: { players: true }, suffix: "-players" },
  { label: "Keyed book", format: "html" },
  { label: "Tiled map and tileset", format: "tmj", options: { separateTileset: true } },
  { label: "Tiled XML and tileset", format: "tmx", options: { separateTileset: true } },
  { label: "Virtual tabletop", format: "dd2vtt" },
  { label: "Players' tabletop", format: "dd2vtt", options: { players: true }, suffix: "-players" },
  { label: "Dungeon as JSON", format: "json" },
  { label: "Sheet of all floors", format: "png", options: { allFloors: true }, run: true },
  { label: "Run as JSON", format: "json", run: true },
];

/** @param {number} floors 0 for a recipe with no run */
export function exportsFor(floors) {
  return EXPORTS.filter(({ run }) => !run || floors > 0);
}

/** @param {Trial["spec"]} spec */
async function floorsOf(spec) {
  const floors = [];
  for await (const { dungeon } of stream("GenerateRun", { spec, withoutPasses: true })) {
    floors.push(dungeon);
  }
  return floors;
}

/**
 * It sends the spec and not the dungeon, so a book quotes the descriptions of the edited recipe.
 * @param {typeof EXPORTS[number]} choice
 * @param {Trial} trial
 * @returns {Promise<string[]>} what the designer should know about the file
 */
export async function downloadExport({ format, options = {}, suffix = "", run }, trial) {
  const spec = run ? { ...trial.spec, floor: 0 } : trial.spec;
  const floor = spec.floor ? `-floor-${spec.floor}` : "";
  const name = `${trial.dungeon?.recipe}-${spec.seed}${floor}${suffix}.${format}`;
  if (format === "json") {
    const dungeons = run ? await floorsOf(spec) : [trial.dungeon];
    download(name, new Blob(dungeons.map((dungeon) => `${JSON.stringify(dungeon)}\n`)));
    return [];
  }
  const { file, companions, warnings } = await exportFiles(spec, format, options);
  download(name, file);
  for (const [companion, bytes] of companions) download(companion, bytes);
  return warnings;
}
