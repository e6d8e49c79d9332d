// Pans and zooms a drawing, and says where on it the pointer is.

/** @import {Point, Rect} from "../messages.js" */

/**
 * @typedef {object} View
 * @property {Rect} visible in the drawing's units
 * @property {number} scale pixels to a unit
 */

/**
 * @typedef {object} Options
 * @property {number} [leastFitScale] the least at which it can be read. A drawing that is too wide
 *     to fit at this shows its left end
 * @property {(view: View) => void} [onMove]
 * @property {() => void} [onPoint] the pointer may be on something else
 * @property {(at: Point) => void} onClick
 */

const MOST_SCALE = 64;
const LEAST_LEGIBLE_SCALE = 3; // Below this, a room that is picked is also zoomed in on.
const REVEAL_SCALE = 12;
const DRAG_PIXELS = 4; // A click may slip this far.
const WHEEL_PIXELS_TO_DOUBLE = 400;
const FIT_SHARE = 0.97;
const REST_MILLISECONDS = 300; // Longer than the pause between two notches of a wheel.

export class Viewport {
  #frame;
  #drawing;
  #options;
  #size = { x: 1, y: 1 }; // In units.
  #corner = { x: 0, y: 0 }; // In pixels.
  #scale = 1;
  #fitted = true; // The designer has not moved it, so it follows the window's size.
  /** @type {Point | undefined} In pixels. */
  #pointer;
  #drawn = { corner: this.#corner, scale: this.#scale }; // When the vectors were last drawn.
  #restTimer = 0;

  /**
   * @param {HTMLElement} frame
   * @param {SVGSVGElement} drawing fills the frame
   * @param {Options} options
   */
  constructor(frame, drawing, options) {
    this.#frame = frame;
    this.#drawing = drawing;
    this.#options = options;
    /** @type {Point | undefined} */
    let grabbed;
    let dragged = false;
    frame.onpointerdown = (event) => {
      grabbed = this.#pixelOf(event);
      dragged = false;
      frame.setPointerCapture(event.pointerId);
    };
    frame.onpointermove = (event) => {
      const at = (this.#pointer = this.#pixelOf(event));
      if (!grabbed) return options.onPoint?.();
      dragged ||= Math.hypot(at.x - grabbed.x, at.y - grabbed.y) > DRAG_PIXELS;
      if (!dragged) return;
      this.#move(grabbed, at, 1);
      grabbed = at;
    };
    frame.onpointerleave = () => {
      this.#pointer = undefined;
      options.onPoint?.();
    };
    frame.onlostpointercapture = () => (grabbed = undefined);
    frame.onclick = (event) => dragged || options.onClick(this.#unitsOf(this.#pixelOf(event)));
    frame.onwheel = (event) => {
      event.preventDefault();
      const wanted = this.#scale * 2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE);
      const scale = Math.max(this.#fittingScale() / 2, Math.min(MOST_SCALE, wanted));
      this.#move(this.#pixelOf(event), this.#pixelOf(event), scale / this.#scale);
    };
    new ResizeObserver(() => (this.#fitted ? this.fit() : this.#show())).observe(frame);
  }

  /** Where the pointer is, in units, if it is over the frame. */
  get pointer() {
    return this.#pointer && this.#unitsOf(this.#pointer);
  }

  get scale() {
    return this.#scale;
  }

  /**
   * A drawing of another size is fitted afresh.
   * @param {{width: number, height: number}} size
   */
  resize({ width, height }) {
    if (width === this.#size.x && height === this.#size.y) return;
    this.#size = { x: width, y: height };
    this.fit();
  }

  fit() {
    this.#fitted = true;
    if (this.#frame.clientWidth === 0) return;
    const { leastFitScale = 0 } = this.#options;
    const least = Math.min(leastFitScale, this.#frame.clientHeight / this.#size.y);
    this.#scale = Math.max(least, this.#fittingScale());
    this.#corner = {
      x: Math.max(0, (this.#frame.clientWidth - this.#size.x * this.#scale) / 2),
      y: (this.#frame.clientHeight - this.#size.y * this.#scale) / 2,
    };
    this.#show();
  }

  /**
   * Goes to a part of the drawing, unless it can already be seen well.
   * @param {Rect} part
   */
  reveal({ x, y, width, height }) {
    const [near, far] = [this.#unitsOf({ x: 0, y: 0 }), this.#unitsOf(this.#frameSize())];
    const inside = x >= near.x && y >= near.y && x + width <= far.x && y + height <= far.y;
    const legible = this.#scale >= (this.#options.leastFitScale ?? LEAST_LEGIBLE_SCALE);
    if (this.#frame.clientWidth === 0 || (inside && legible)) return;
    const from = {
      x: this.#corner.x + (x + width / 2) * this.#scale,
      y: this.#corner.y + (y + height / 2) * this.#scale,
    };
    const middle = { x: this.#frameSize().x / 2, y: this.#frameSize().y / 2 };
    this.#move(from, middle, legible ? 1 : REVEAL_SCALE / this.#scale);
    this.#redraw();
  }

  #frameSize() {
    return { x: this.#frame.clientWidth, y: this.#frame.clientHeight };
  }

  #fittingScale() {
    const { x, y } = this.#frameSize();
    return FIT_SHARE * Math.min(x / this.#size.x, y / this.#size.y);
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
    // Hundreds of shapes take too long to draw again, so their pixels are moved until it rests.
    const { corner, scale } = this.#drawn;
    const grown = this.#scale / scale;
    const shift = [this.#corner.x - corner.x * grown, this.#corner.y - corner.y * grown];
    this.#drawing.style.transform = `matrix(${grown}, 0, 0, ${grown}, ${shift})`;
    clearTimeout(this.#restTimer);
    this.#restTimer = window.setTimeout(() => this.#redraw(), REST_MILLISECONDS);
    this.#notify();
  }

  #redraw() {
    const { x, y, width, height } = this.#visible();
    this.#drawing.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.#drawing.style.transform = "";
    this.#drawn = { corner: this.#corner, scale: this.#scale };
  }

  #show() {
    this.#redraw();
    this.#notify();
  }

  #notify() {
    this.#options.onMove?.({ visible: this.#visible(), scale: this.#scale });
    this.#options.onPoint?.();
  }

  /** @returns {Rect} */
  #visible() {
    const { x, y } = this.#frameSize();
    return { ...this.#unitsOf({ x: 0, y: 0 }), width: x / this.#scale, height: y / this.#scale };
  }

  /** @param {MouseEvent} event */
  #pixelOf(event) {
    const { left, top } = this.#frame.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @param {Point} pixel */
  #unitsOf({ x, y }) {
    return { x: (x - this.#corner.x) / this.#scale, y: (y - this.#corner.y) / this.#scale };
  }
}
