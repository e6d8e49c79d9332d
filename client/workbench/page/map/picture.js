// The finished map as bitmaps, which move smoothly at any size where vectors do not. A coarse one
// comes first, so that an edit shows soon. Each finer one is fetched when a zoom first needs it.

import { whileBusy } from "../busy.js";
import { html } from "../dom.js";
import { exportFiles } from "../service.js";

/** @import {Dungeon, Point, Spec} from "../messages.js" */
/** @import {View} from "./viewport.js" */
/** @typedef {{cellPixels: number, asked?: boolean, bitmap?: ImageBitmap}} Level */

// Each is twice as fine as the last: shrinking a large one by more than half would be slow.
const LEVELS = [
  { mostPixels: 2_000_000, mostCellPixels: 16 },
  { mostPixels: 8_000_000, mostCellPixels: 32 },
  { mostPixels: 32_000_000, mostCellPixels: 64 },
];
const MOST_SIDE_PIXELS = 16_384; // What browsers decode.
const SAMPLE_PIXELS = 32;

export class Picture {
  #spec;
  /** @type {Level[]} The coarsest first. */
  #levels;
  #closed = new AbortController();

  /**
   * @param {Spec} spec
   * @param {Dungeon} dungeon
   * @param {AbortSignal} signal
   */
  static async fetch(spec, dungeon, signal) {
    const picture = new Picture(spec, dungeon);
    await picture.#load(picture.#levels[0], signal);
    return picture;
  }

  /**
   * @param {Spec} spec
   * @param {Dungeon} dungeon
   */
  constructor(spec, { width, height }) {
    this.#spec = spec;
    const widest = MOST_SIDE_PIXELS / Math.max(width, height);
    this.#levels = LEVELS.map(({ mostPixels, mostCellPixels }) => {
      const most = Math.min(Math.sqrt(mostPixels / (width * height)), widest, mostCellPixels);
      return { cellPixels: Math.max(1, Math.floor(most)) };
    });
  }

  close() {
    this.#closed.abort();
    for (const { bitmap } of this.#levels) bitmap?.close();
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {View} view
   * @param {() => void} onFiner called if a finer picture arrives later
   */
  paint(canvas, { visible, scale }, onFiner) {
    const pixels = scale * devicePixelRatio;
    const wanted = levelFor(pixels, this.#levels);
    if (!wanted.asked) {
      // If that fails, the coarser picture stays, which is still the right one.
      whileBusy(() => this.#load(wanted, this.#closed.signal).then(onFiner, () => {}));
    }
    const { bitmap, cellPixels } = this.#loadedLevelFor(pixels);
    const [width, height] = [visible.width, visible.height].map((side) =>
      Math.round(side * pixels),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    if (!context || !bitmap) return;
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    // Shrunk by more than half, thin lines break up unless they are averaged.
    context.imageSmoothingQuality = pixels < this.#levels[0].cellPixels / 2 ? "medium" : "low";
    const zoom = pixels / cellPixels;
    context.setTransform(zoom, 0, 0, zoom, -visible.x * pixels, -visible.y * pixels);
    context.drawImage(bitmap, 0, 0);
  }

  /**
   * A small copy of one tile, for a legend.
   * @param {Point} tile
   */
  sample({ x, y }) {
    const { bitmap, cellPixels: side } = this.#loadedLevelFor(SAMPLE_PIXELS);
    const canvas = html("canvas", { width: SAMPLE_PIXELS, height: SAMPLE_PIXELS });
    const context = canvas.getContext("2d");
    if (!context || !bitmap) return canvas;
    context.drawImage(bitmap, x * side, y * side, side, side, 0, 0, SAMPLE_PIXELS, SAMPLE_PIXELS);
    return canvas;
  }

  /** @param {number} pixels to a tile */
  #loadedLevelFor(pixels) {
    const loaded = this.#levels.filter(({ bitmap }) => bitmap);
    return levelFor(pixels, loaded);
  }

  /**
   * @param {Level} level
   * @param {AbortSignal} signal
   */
  async #load(level, signal) {
    level.asked = true;
    const options = { mapOnly: true, cellPixels: level.cellPixels };
    const { file } = await exportFiles(this.#spec, "png", options, signal);
    level.bitmap = await createImageBitmap(file);
    signal.throwIfAborted();
  }
}

/**
 * The coarsest that is sharp at this size, or else the finest.
 * @param {number} pixels to a tile
 * @param {Level[]} levels
 */
function levelFor(pixels, levels) {
  return levels.find(({ cellPixels }) => cellPixels >= pixels) ?? levels[levels.length - 1];
}
