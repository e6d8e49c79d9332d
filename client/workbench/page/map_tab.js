// The map tab: one dungeon, with its overlays, its inspector and its passes.

import { Atlas } from "./atlas.js";
import { button, part, press, showPicture, svg } from "./dom.js";
import { inspectDungeon, inspectRoom } from "./inspector.js";
import { OVERLAYS, selection } from "./overlays.js";
import { exportFiles, stream } from "./service.js";
import { Timeline, describe, drawSnapshot } from "./timeline.js";
import { Viewport } from "./viewport.js";

/** @import {Dungeon, Pass, Point, Spec} from "./messages.js" */

export class MapTab {
  /** @type {Atlas | undefined} */
  #atlas;
  #selected = 0;
  #overlays;
  #timeline = new Timeline(() => this.#draw());
  #viewport = new Viewport(
    (tile) => this.#describeTile(tile),
    (tile) => this.#select(this.#atlas?.roomAt(tile) ?? 0),
  );

  /**
   * @param {string[]} overlays those that are on
   * @param {(overlays: string[]) => void} onOverlays
   */
  constructor(overlays, onOverlays) {
    this.#overlays = new Set(overlays);
    for (const name of Object.keys(OVERLAYS)) {
      const toggle = button(
        name,
        () => {
          if (!this.#overlays.delete(name)) this.#overlays.add(name);
          press(toggle, this.#overlays.has(name));
          onOverlays([...this.#overlays]);
          this.#draw();
        },
        { id: `overlay-${name}` },
      );
      press(toggle, this.#overlays.has(name));
      part("overlays").append(toggle);
    }
  }

  /**
   * If the seed fails, this shows how far its last attempt came, and throws.
   * @param {Spec} spec
   * @param {AbortSignal} signal
   */
  async show(spec, signal) {
    /** @type {Pass[]} */
    const passes = [];
    /** @type {Dungeon | undefined} */
    let dungeon;
    try {
      for await (const event of stream("GenerateStream", { spec, snapshots: true }, signal)) {
        if (event.pass) passes.push(event.pass);
        dungeon = event.dungeon;
      }
      const { file } = await exportFiles(spec, "svg", { mapOnly: true }, signal);
      await showPicture(part("picture", HTMLImageElement), file);
    } finally {
      if (!signal.aborted && passes.length > 0) this.#load(passes, dungeon);
    }
  }

  /**
   * @param {Pass[]} passes
   * @param {Dungeon} [dungeon]
   */
  #load(passes, dungeon) {
    if (dungeon?.digest !== this.#atlas?.dungeon.digest) this.#selected = 0;
    this.#atlas = dungeon && new Atlas(dungeon);
    part("overlay-clusters", HTMLButtonElement).disabled = !dungeon?.clusters.length;
    this.#timeline.load(passes);
    this.#select(this.#selected);
  }

  /** @param {number} room 0 for none */
  #select(room) {
    this.#selected = room;
    const atlas = this.#atlas;
    const select = this.#select.bind(this);
    const panel =
      atlas && (room ? inspectRoom(atlas, room, select) : inspectDungeon(atlas, select));
    part("inspector").replaceChildren(...(panel ?? []));
    this.#draw();
  }

  #draw() {
    const { stage } = this.#timeline;
    if (!stage) return;
    const atlas = ["content", "verify"].includes(stage.pass.name) ? this.#atlas : undefined;
    const size = atlas?.dungeon ?? stage.snapshot;
    if (size) this.#viewport.resize(size);
    part("picture").hidden = !atlas;
    part("caption").replaceChildren(...describe(stage));

    const drawing = part("drawing", SVGSVGElement);
    drawing.replaceChildren();
    if (!atlas) {
      if (stage.snapshot) drawing.append(svg("g", {}, drawSnapshot(stage.snapshot)));
      return;
    }
    for (const [name, overlay] of Object.entries(OVERLAYS)) {
      if (!this.#overlays.has(name)) continue;
      drawing.append(svg("g", { "data-overlay": name }, overlay(atlas, this.#selected)));
    }
    drawing.append(...selection(atlas, this.#selected));
  }

  /** @param {Point} tile */
  #describeTile(tile) {
    const room = this.#atlas?.roomAt(tile);
    const entity = this.#atlas?.dungeon.entities.find(
      ({ position }) => position.x === tile.x && position.y === tile.y,
    );
    const parts = [`${tile.x}, ${tile.y}`, room && this.#atlas?.nameOf(room), entity?.name];
    part("pointer").textContent = parts.filter(Boolean).join(" · ");
  }
}
