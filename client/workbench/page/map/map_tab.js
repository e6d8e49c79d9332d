// The map tab: one dungeon, with its overlays, its graph, its inspector and its passes. A flow
// that is refused has no map, and its graph takes that place.

import { byId, html, press, svg } from "../dom.js";
import { call } from "../service.js";
import { DungeonIndex, keyNames } from "./dungeon_index.js";
import { Graph } from "./graph.js";
import { inspectDungeon, inspectFlow, inspectFlowRoom, inspectRoom } from "./inspector.js";
import { LANDMARKS_SIZE, drawLandmarks } from "./landmarks.js";
import { describePlace, drawLegend } from "./legend.js";
import { OVERLAYS, drawKey, selection } from "./overlays.js";
import { Picture } from "./picture.js";
import { FlowGraph } from "./room_graph.js";
import { drawSnapshot } from "./snapshot.js";
import { Timeline, describe } from "./timeline.js";
import { Viewport } from "./viewport.js";

/** @import {Trial} from "../trial.js" */
/** @import {View} from "./viewport.js" */
/** @typedef {{index: DungeonIndex, picture: Picture}} FinishedMap */

const PASSES_WITH_PICTURE = ["content", "verify"];
const PASSES_WITH_KEYS = ["locks", "loops"];

export class MapTab {
  /** @type {Trial | undefined} */
  #trial;
  /** @type {FinishedMap | undefined} None while a failed attempt is shown. */
  #map;
  /** @type {FlowGraph | undefined} */
  #refused;
  /** @type {View | undefined} */
  #view;
  #selected = 0;
  /** @type {Set<string>} The overlays, "graph" and "large-graph", where they are on. */
  #switches = new Set(JSON.parse(sessionStorage.getItem("switches") ?? '["graph"]'));
  #canvas = byId("picture", HTMLCanvasElement);
  #timeline = new Timeline(() => this.#draw());
  #graph = new Graph((room) => this.#goTo(room));
  #viewport = new Viewport(byId("map"), byId("drawing", SVGSVGElement), {
    onMove: (view) => this.#paint(view),
    onPoint: () => this.#showPointed(),
    onClick: ({ x, y }) =>
      this.#select(this.#placed?.roomAt({ x: Math.floor(x), y: Math.floor(y) }) ?? 0),
  });

  constructor() {
    for (const name of Object.keys(OVERLAYS)) {
      const control = html("button", { id: `overlay-${name}` }, [name]);
      this.#makeSwitch(name, byId("overlays").appendChild(control));
    }
    this.#makeSwitch("graph", byId("show-graph"));
    this.#makeSwitch("large-graph", byId("large-graph"));
    this.#showGraph();
    byId("fit").onclick = () => {
      this.#viewport.fit();
      this.#graph.fit();
    };
  }

  /**
   * Where the seed fails, the last map stays, and the designer may ask for the failed attempt.
   * @param {Trial} trial
   * @param {AbortSignal} signal
   */
  async show(trial, signal) {
    if (trial === this.#trial) return true;
    const { spec, dungeon, passes, finding } = trial;
    byId("show-attempt").hidden = passes.length === 0;
    byId("show-attempt").onclick = () => {
      this.#load(trial, undefined);
      byId("map-tab").classList.remove("stale");
    };
    const colorsOf = (/** @type {string[]} */ keys) =>
      call("KeyColors", { solution: keys.map((key) => ({ key })) }, signal);
    if (finding?.flow) {
      const keyColors = await colorsOf(finding.flow.keys.map(({ name }) => name));
      this.#load(trial, undefined, new FlowGraph(finding.flow, keyColors));
      return true;
    }
    if (!dungeon) {
      if (this.#map || this.#refused) return false;
      this.#load(trial, undefined);
      return true;
    }
    const keyColors = await colorsOf(keyNames(dungeon));
    const picture = await Picture.fetch(spec, dungeon, signal);
    this.#load(trial, { index: new DungeonIndex(dungeon, keyColors), picture });
    return true;
  }

  /** Goes back to the finished map from any pass that is being looked at. */
  leavePass() {
    this.#timeline.goToEnd();
  }

  /** The dungeon, if what is drawn lies on its tiles. */
  get #placed() {
    const { pass, snapshot } = this.#timeline.frame ?? {};
    const { index } = this.#map ?? {};
    if (!snapshot) return PASSES_WITH_PICTURE.includes(pass?.name ?? "") ? index : undefined;
    const { width, height } = index?.dungeon ?? {};
    return snapshot.width === width && snapshot.height === height ? index : undefined;
  }

  /**
   * @param {string} name
   * @param {HTMLElement} control
   */
  #makeSwitch(name, control) {
    press(control, this.#switches.has(name));
    control.onclick = () => {
      if (!this.#switches.delete(name)) this.#switches.add(name);
      sessionStorage.setItem("switches", JSON.stringify([...this.#switches]));
      press(control, this.#switches.has(name));
      if (name in OVERLAYS) return this.#draw();
      this.#showGraph();
      this.#goTo(this.#selected);
    };
  }

  #showGraph() {
    const graph = this.#refused ?? this.#map?.index;
    const large = !!this.#refused || (!!graph && this.#switches.has("large-graph"));
    byId("map-tab").classList.toggle("large-graph", large);
    byId("map-tab").classList.toggle("refused", !!this.#refused);
    byId("graph").hidden = !large && !this.#switches.has("graph");
    this.#graph.load(graph, large);
  }

  /**
   * @param {Trial} trial
   * @param {FinishedMap | undefined} map
   * @param {FlowGraph} [refused]
   */
  #load(trial, map, refused) {
    if (!map || trial.dungeon?.digest !== this.#trial?.dungeon?.digest) this.#selected = 0;
    this.#map?.picture.close();
    this.#trial = trial;
    this.#map = map;
    this.#refused = refused;
    byId("overlay-clusters", HTMLButtonElement).disabled = !trial.dungeon?.clusters.length;
    this.#showGraph();
    this.#timeline.load(trial.passes);
    this.#select(this.#selected);
  }

  /** @param {number} room 0 for none */
  #goTo(room) {
    this.#select(room);
    if (room && this.#placed) this.#viewport.reveal(this.#placed.room(room).bounds);
  }

  /** @param {number} room 0 for none */
  #select(room) {
    this.#selected = room;
    this.#graph.select(room);
    this.#inspect();
    this.#draw();
  }

  #inspect() {
    byId("inspector").replaceChildren(...this.#details(this.#selected));
  }

  /** @param {number} room 0 for the whole */
  #details(room) {
    const goTo = this.#goTo.bind(this);
    if (this.#refused) {
      return room ? inspectFlowRoom(this.#refused, room, goTo) : inspectFlow(this.#refused, goTo);
    }
    if (!this.#map) return [];
    const { index, picture } = this.#map;
    return room
      ? inspectRoom(index, room, goTo)
      : inspectDungeon(index, goTo, drawLegend(index, picture));
  }

  #draw() {
    const { frame } = this.#timeline;
    const index = this.#placed;
    const marks = byId("marks", SVGGElement);
    this.#canvas.hidden = !index || !!frame?.snapshot;
    byId("caption").replaceChildren(...(frame ? describe(frame) : []));
    marks.replaceChildren();
    if (frame?.snapshot) {
      this.#viewport.resize(frame.snapshot);
      marks.append(...drawSnapshot(frame.snapshot));
      if (index && PASSES_WITH_KEYS.includes(frame.pass.name))
        marks.append(...index.keys.map(drawKey));
    } else if (index) {
      this.#viewport.resize(index.dungeon);
      for (const [name, overlay] of Object.entries(OVERLAYS)) {
        if (this.#switches.has(name)) marks.append(svg("g", {}, overlay(index, this.#selected)));
      }
    } else if (frame?.pass.name === "landmarks") {
      this.#viewport.resize(LANDMARKS_SIZE);
      marks.append(...drawLandmarks(this.#map?.index, this.#trial?.resolved ?? ""));
    }
    if (index) marks.append(...selection(index, this.#selected));
    this.#paint(this.#view);
    this.#showPointed();
  }

  /** @param {View | undefined} view */
  #paint(view) {
    this.#view = view;
    if (!view || this.#canvas.hidden) return;
    this.#map?.picture.paint(this.#canvas, view, () => {
      this.#paint(this.#view);
      this.#inspect(); // Its legend is cut from the picture.
    });
  }

  #showPointed() {
    const { pointer, scale } = this.#viewport;
    const index = this.#placed;
    const { words = [], keys = [] } = index && pointer ? describePlace(index, pointer, scale) : {};
    byId("readout").replaceChildren(...words);
    byId("pointed", SVGGElement).replaceChildren(...keys.map(drawKey));
  }
}
