// The files that a dungeon can be downloaded as.

import { download } from "./dom.js";
import { exportFiles } from "./service.js";

/** @import {Trial} from "./trial.js" */

/**
 * `format` is an ExportFormat and the file's extension, `options` are further fields of the
 * ExportRequest, and `suffix` tells two files of one format apart.
 * @type {{label: string, format: string, options?: object, suffix?: string}[]}
 */
export const EXPORTS = [
  { label: "PNG picture", format: "png" },
  { label: "SVG picture", format: "svg" },
  { label: "Players' picture", format: "png", options: { players: true }, suffix: "-players" },
  { label: "Keyed book", format: "html" },
  { label: "Tiled map and tileset", format: "tmj", options: { separateTileset: true } },
  { label: "Tiled XML and tileset", format: "tmx", options: { separateTileset: true } },
  { label: "Virtual tabletop", format: "dd2vtt" },
  { label: "Dungeon as JSON", format: "json" },
];

/**
 * It sends the spec and not the dungeon, so a book quotes the descriptions of the edited recipe.
 * @param {typeof EXPORTS[number]} choice
 * @param {Trial} trial
 * @returns {Promise<string[]>} what the designer should know about the file
 */
export async function downloadExport({ format, options = {}, suffix = "" }, { spec, dungeon }) {
  const name = `${dungeon?.recipe}-${spec.seed}${suffix}.${format}`;
  if (format === "json") {
    download(name, new Blob([`${JSON.stringify(dungeon)}\n`]));
    return [];
  }
  const { file, companions, warnings } = await exportFiles(spec, format, options);
  download(name, file);
  for (const [companion, bytes] of companions) download(companion, bytes);
  return warnings;
}
