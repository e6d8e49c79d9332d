// Pans and zooms the map, and says which tile the pointer is on.

import { part } from "./dom.js";

/** @import {Point} from "./messages.js" */

const MOST_TILE_PIXELS = 64;
const DRAG_PIXELS = 4;

export class Viewport {
  #view = part("view");
  #size = { x: 1, y: 1 }; // In tiles.
  #corner = { x: 0, y: 0 }; // In pixels.
  #scale = 1;
  #fitted = true; // The designer has not moved it, so it follows the window's size.

  /**
   * @param {(tile: Point) => void} onHover
   * @param {(tile: Point) => void} onClick
   */
  constructor(onHover, onClick) {
    /** @type {Point | undefined} */
    let grabbed;
    let dragged = false;
    this.#view.onpointerdown = (event) => {
      grabbed = this.#pixelOf(event);
      dragged = false;
      this.#view.setPointerCapture(event.pointerId);
    };
    this.#view.onpointermove = (event) => {
      if (!grabbed) return onHover(this.#tileOf(event));
      const at = this.#pixelOf(event);
      dragged ||= Math.hypot(at.x - grabbed.x, at.y - grabbed.y) > DRAG_PIXELS;
      if (!dragged) return;
      this.#move(grabbed, at, 1);
      grabbed = at;
    };
    this.#view.onlostpointercapture = () => (grabbed = undefined);
    this.#view.onclick = (event) => dragged || onClick(this.#tileOf(event));
    this.#view.onwheel = (event) => {
      event.preventDefault();
      const wanted = this.#scale * 2 ** (-event.deltaY / 400);
      const scale = Math.max(this.#fittingScale() / 2, Math.min(MOST_TILE_PIXELS, wanted));
      this.#move(this.#pixelOf(event), this.#pixelOf(event), scale / this.#scale);
    };
    part("fit").onclick = () => this.fit();
    new ResizeObserver(() => this.#fitted && this.fit()).observe(this.#view);
  }

  /**
   * A map of another size is fitted afresh.
   * @param {{width: number, height: number}} map
   */
  resize({ width, height }) {
    part("drawing", SVGSVGElement).setAttribute("viewBox", `0 0 ${width} ${height}`);
    if (width === this.#size.x && height === this.#size.y) return;
    this.#size = { x: width, y: height };
    this.fit();
  }

  fit() {
    this.#fitted = true;
    this.#scale = this.#fittingScale();
    this.#corner = {
      x: (this.#view.clientWidth - this.#size.x * this.#scale) / 2,
      y: (this.#view.clientHeight - this.#size.y * this.#scale) / 2,
    };
    this.#place();
  }

  #fittingScale() {
    const { clientWidth, clientHeight } = this.#view;
    return 0.97 * Math.min(clientWidth / this.#size.x, clientHeight / this.#size.y);
  }

  /**
   * Brings what is at pixel `from` to pixel `to`, enlarged by `zoom`.
   * @param {Point} from
   * @param {Point} to
   * @param {number} zoom
   */
  #move(from, to, zoom) {
    const { x, y } = this.#corner;
    this.#corner = { x: to.x + (x - from.x) * zoom, y: to.y + (y - from.y) * zoom };
    this.#scale *= zoom;
    this.#fitted = false;
    this.#place();
  }

  #place() {
    Object.assign(part("stage").style, {
      translate: `${Math.round(this.#corner.x)}px ${Math.round(this.#corner.y)}px`,
      width: `${this.#size.x * this.#scale}px`,
      height: `${this.#size.y * this.#scale}px`,
    });
  }

  /** @param {MouseEvent} event */
  #pixelOf(event) {
    const { left, top } = this.#view.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @param {MouseEvent} event */
  #tileOf(event) {
    const { x, y } = this.#pixelOf(event);
    return {
      x: Math.floor((x - this.#corner.x) / this.#scale),
      y: Math.floor((y - this.#corner.y) / this.#scale),
    };
  }
}
