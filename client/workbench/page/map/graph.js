// The room graph, with where each key lies, the gates that it opens, and any fault of a flow.

import { byId, html, svg, svgText } from "../dom.js";
import { planPage, planStrip } from "./graph_plans.js";
import { FlowGraph } from "./room_graph.js";
import { lineLegend } from "./snapshot.js";
import { Viewport } from "./viewport.js";

/** @import {FlowMove, Point} from "../messages.js" */
/** @import {Plan, Route} from "./graph_plans.js" */
/** @import {GraphKey, GraphLink, GraphRoom, RoomGraph} from "./room_graph.js" */

const LEAST_FIT_SCALE = 7; // At which its letters can still be read.
const USUAL_SHAPE = 1.1; // Of the large graph's frame, for when it is hidden.
const SIGN_PITCH = { x: 1.4, y: 1.1 };
const LETTER_WIDTH = 0.42; // In a tag.

const KEY_LEGENDS = {
  kept: "● key · ■ its lock",
  spent: "◆ a lock that uses up its key",
  switch: "+ a lever, and what it opens · − what it shuts",
};

/**
 * @param {Plan} plan
 * @param {number} room
 */
function boxOf({ places, box: { width, height } }, room) {
  return { x: places[room].x - width / 2, y: places[room].y - height / 2, width, height };
}

/**
 * @param {Point} place
 * @param {SVGElement} sign drawn round 0, 0
 */
function placed({ x, y }, sign) {
  sign.setAttribute("transform", `translate(${x} ${y})`);
  return sign;
}

/**
 * @param {GraphKey} key
 * @param {"gate" | "held-key"} sign a square on a link, or a disc on a room
 * @param {boolean} shuts whether it is a switch that shuts this link
 */
function drawKeyNumber({ kind, number, color }, sign, shuts = false) {
  const square = { x: -0.5, y: -0.5, width: 1, height: 1 };
  const transform = `rotate(${kind === "spent" ? 45 : 0})`;
  const label = kind === "switch" ? `${shuts ? "−" : "+"}${number}` : `${number}`;
  return svg("g", { class: sign }, [
    svg("rect", { ...square, rx: sign === "gate" ? 0.1 : 0.5, fill: color, transform }),
    svgText(label, { "font-size": label.length > 1 ? 0.6 : 0.8 }),
  ]);
}

/**
 * @param {"move" | "stretch"} kind
 * @param {string} text
 */
function drawTag(kind, text) {
  const width = LETTER_WIDTH * (text.length + 1);
  return svg("g", { class: kind }, [
    svg("rect", { x: -width / 2, y: -0.5, width, height: 1, rx: 0.2 }),
    svgText(text, { "font-size": 0.75 }),
  ]);
}

/**
 * One tag with the numbers of the moves that are made at a place, if any are.
 * @param {FlowMove[]} moves
 * @param {(move: FlowMove) => boolean} isHere
 */
function drawMoves(moves, isHere) {
  const numbers = moves.flatMap((move, i) => (isHere(move) ? `${i + 1}.` : []));
  return numbers.length > 0 ? [drawTag("move", numbers.join(" "))] : [];
}

/**
 * A flow's room shows its name, and under it its role where there is space.
 * @param {GraphRoom} room
 * @param {Plan} plan
 * @param {string} classes
 */
function drawRoom({ id, name, role }, plan, classes) {
  const { letters, lines } = plan.box;
  const { x, y } = plan.places[id];
  const labels = [name, role].filter(Boolean).slice(0, lines);
  return svg("g", { class: `room ${classes}`, "data-room": id }, [
    svg("rect", { ...boxOf(plan, id), rx: 0.4 }),
    ...labels.map((label, i) =>
      svgText(
        [...label].length <= letters ? label : `${[...label].slice(0, letters - 2).join("")}…`,
        {
          x,
          y: y + 0.8 * (i - (labels.length - 1) / 2),
          class: name && i === 0 ? "name" : "role",
        },
      ),
    ),
  ]);
}

/**
 * @param {RoomGraph} graph
 * @param {GraphLink} link
 * @param {Route} route
 */
function lineKindOf(graph, link, { loop }) {
  if (link.kind === "LINK_KIND_DROP") return "drop";
  if (link.opensFrom) return "barred";
  if (link.secret) return "secret";
  if (graph.path.length === 0) return "link";
  return graph.isOnPath(link) ? "path" : loop ? "loop" : "branch";
}

/**
 * What stands on a link, in a row across it.
 * @param {RoomGraph} graph
 * @param {GraphLink} link
 * @param {Route} route
 * @param {FlowMove[]} moves
 */
function drawSigns(graph, link, { gate, angle }, moves) {
  const signs = graph
    .namedKeysOf(link)
    .map((key) => drawKeyNumber(key, "gate", link.shutBy.includes(key.name)));
  if (link.kind === "LINK_KIND_DROP" || link.opensFrom) {
    const turn = link.opensFrom === link.toRoom ? 180 : 0;
    const transform = `rotate(${(angle * 180) / Math.PI + turn})`;
    signs.push(
      svg("g", {}, [svg("path", { class: "arrow", d: "M-.5 -.45L.5 0L-.5 .45z", transform })]),
    );
  }
  if (link.stretch) signs.push(drawTag("stretch", `(${link.stretch})`));
  signs.push(...drawMoves(moves, (move) => move.link === link.id));
  const normal = angle + Math.PI / 2;
  return signs.map((sign, i) => {
    const offset = i - (signs.length - 1) / 2;
    const x = gate.x + SIGN_PITCH.x * offset * Math.cos(normal);
    return placed({ x, y: gate.y + SIGN_PITCH.y * offset * Math.sin(normal) }, sign);
  });
}

/**
 * The graph's elements from the bottom up, and the kinds of line among them.
 * @param {RoomGraph} graph
 * @param {Plan} plan
 */
function drawGraph(graph, plan) {
  const { fault, firstRoom, lastRoom } = graph instanceof FlowGraph ? graph.flow : {};
  const moves = fault?.moves ?? [];
  /** @type {Set<string>} */
  const kinds = new Set();
  /** @type {SVGElement[][]} */
  const [lines, detours, signs] = [[], [], []];
  const pathLast = [...graph.links].sort((a, b) => +graph.isOnPath(a) - +graph.isOnPath(b));
  for (const link of pathLast) {
    const route = plan.routeOf(link);
    const kind = lineKindOf(graph, link, route);
    kinds.add(kind);
    signs.push(...drawSigns(graph, link, route, moves));
    (route.detour ? detours : lines).push(svg("path", { class: `line ${kind}`, d: route.d }));
    if (fault?.links.includes(link.id)) {
      lines.unshift(svg("path", { class: "blamed-link", d: route.d }));
    }
  }
  const nodes = graph.rooms.map((room) => {
    const { x, y, width } = boxOf(plan, room.id);
    const held = graph.keys.filter((key) => key.room === room.id);
    signs.push(
      ...held.map((key, i) =>
        placed({ x: x + width - 0.2 - i, y }, drawKeyNumber(key, "held-key")),
      ),
      ...drawMoves(moves, (move) => !move.link && move.room === room.name).map((tag) =>
        placed({ x: x + 0.2, y }, tag),
      ),
    );
    const classes = [
      graph.path.includes(room.id) && "on-path",
      room.name === firstRoom && "first",
      room.name === lastRoom && "last",
      fault?.rooms.includes(room.name) && "blamed",
    ];
    return drawRoom(room, plan, classes.filter(Boolean).join(" "));
  });
  return { elements: [...lines, ...nodes, ...detours, ...signs], kinds: [...kinds] };
}

/**
 * @param {RoomGraph} graph
 * @param {string[]} kinds of line
 */
function drawLegend({ keys, links }, kinds) {
  const words = Object.entries(KEY_LEGENDS)
    .filter(([kind]) => keys.some((key) => key.kind === kind))
    .map(([, text]) => text);
  if (links.some((link) => link.stretch)) words.push("(2) generated rooms");
  return [
    html("span", {}, [words.join(" · ")]),
    ...lineLegend(kinds.filter((kind) => kind !== "link")),
  ];
}

export class Graph {
  #drawing = byId("graph-drawing", SVGSVGElement);
  #viewport;
  /** @type {Plan | undefined} */
  #plan;

  /** @param {(room: number) => void} onPick gets 0 for a click on no room */
  constructor(onPick) {
    this.#viewport = new Viewport(byId("graph"), this.#drawing, {
      leastFitScale: LEAST_FIT_SCALE,
      onClick: ({ x, y }) => {
        if (!this.#plan) return;
        const { places, box } = this.#plan;
        const near = (/** @type {Point | undefined} */ place) =>
          place &&
          Math.abs(place.x - x) < box.width * 0.7 &&
          Math.abs(place.y - y) < box.height * 0.65;
        onPick(Math.max(0, places.findIndex(near)));
      },
    });
  }

  /**
   * @param {RoomGraph | undefined} graph
   * @param {boolean} large whether it has the map's place, or only the strip under it
   */
  load(graph, large) {
    this.#plan = undefined;
    this.#drawing.replaceChildren();
    byId("graph-legend").replaceChildren();
    if (!graph) return;
    const { clientWidth, clientHeight } = byId("graph");
    this.#plan = large
      ? planPage(graph, clientWidth / clientHeight || USUAL_SHAPE)
      : planStrip(graph);
    const { elements, kinds } = drawGraph(graph, this.#plan);
    this.#drawing.append(...elements);
    byId("graph-legend").append(...drawLegend(graph, kinds));
    this.#viewport.resize(this.#plan.size);
  }

  /** @param {number} room 0 for none */
  select(room) {
    this.#drawing.querySelector(".selected")?.classList.remove("selected");
    this.#drawing.querySelector(`[data-room="${room}"]`)?.classList.add("selected");
    if (this.#plan?.places[room]) this.#viewport.reveal(boxOf(this.#plan, room));
  }

  fit() {
    this.#viewport.fit();
  }
}
