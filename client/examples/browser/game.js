// The game's rules. Undercroft owns the map, the fog, the locks and the keys; steps and fights are
// the game's own. It draws on nothing but the player view.

/** @import { EnterRoomRequest, Input, PlayerView, Point, Progress, Undercroft, ViewEntity } from "undercroft" */

export const FULL_HEALTH = 20;
const HEALING = 3; // From any pickup.
const WALKABLE = ".~+LSD";
export const STEPS = [{ x: 0, y: -1 }, { x: 1, y: 0 }, { x: 0, y: 1 }, { x: -1, y: 0 }];

/** @type {(a: Point | undefined, b: Point | undefined) => boolean} */
export const same = (a, b) => a?.x === b?.x && a?.y === b?.y;
/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });
/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
/** @param {string} name */
export const spoken = (name) => name.replaceAll("_", " ");

/** @type {Record<string, (name: string) => string>} */
const NEWS = {
  EVENT_KIND_KEY_FOUND: (name) => `You take the ${name}.`,
  EVENT_KIND_UNLOCKED: () => "The door swings open.",
  EVENT_KIND_SECRET_FOUND: () => "You find a secret door!",
  EVENT_KIND_NOTHING_FOUND: () => "You find nothing.",
  EVENT_KIND_TAKEN: (name) => `You take the ${name}, and feel better.`,
  EVENT_KIND_SWITCHED_ON: (name) => `You turn the ${name} on.`,
  EVENT_KIND_SWITCHED_OFF: (name) => `You turn the ${name} off.`,
};

export class Game {
  health = FULL_HEALTH;
  depth = 0;
  turn = 0;
  position = { x: 0, y: 0 };
  /** @type {string[]} */
  log = [];
  view = /** @type {PlayerView} */ ({});
  /** The view's entities, with enemies where they have walked to. @type {(ViewEntity & {position: Point})[]} */
  entities = [];
  #service;
  #recipe;
  #seed;
  /** @type {Progress | undefined} */
  #progress;
  /** The room of each tile of the view, row by row. @type {number[]} */
  #rooms = [];

  /** @param {Undercroft} service @param {string} recipe @param {string} seed */
  constructor(service, recipe, seed) {
    this.#service = service;
    this.#recipe = recipe;
    this.#seed = seed;
    this.#descend();
  }

  get room() {
    return this.view.actors[0].room;
  }

  /** A space where it is unknown. @param {Point} at */
  glyphAt(at) {
    const { x = 0, y = 0 } = this.view.bounds ?? {};
    return this.view.rows[at.y - y]?.[at.x - x] ?? " ";
  }

  /** @param {Point} at */
  roomAt(at) {
    const { x = 0, y = 0, width = 0 } = this.view.bounds ?? {};
    return this.glyphAt(at) === " " ? 0 : this.#rooms[(at.y - y) * width + at.x - x];
  }

  /** @param {Point} direction One of STEPS. */
  step(direction) {
    const next = plus(this.position, direction);
    if (this.health <= 0 || !`${WALKABLE} `.includes(this.glyphAt(next))) return;
    const thing = this.entities.find(({ position }) => same(position, next));
    if (thing?.category === "enemy" && thing.room === this.room) {
      this.log.push(`You slay the ${spoken(thing.name)}.`);
      this.#act({ command: { removeEntity: { viewId: { room: thing.room, id: thing.id } } } });
    } else if (this.#walkTo(next)) {
      if (same(this.position, this.view.exitPoint)) return this.#descend();
      this.#touch();
    }
    this.#enemiesAct();
  }

  search() {
    if (this.health > 0 && this.#act({ search: {} })) this.#enemiesAct();
  }

  get #spec() {
    return { recipe: this.#recipe, seed: `${this.#seed}/${this.depth}` };
  }

  #descend() {
    this.log.push(++this.depth === 1 ? "Find the stairs down." : "You go down the stairs.");
    this.#progress = undefined;
    this.entities = [];
    this.#act({ join: { manual: true } });
  }

  // Whether the hero now stands on another tile.
  /** @param {Point} next */
  #walkTo(next) {
    const glyph = this.glyphAt(next);
    for (const exit of this.view.exits.filter(({ room }) => room === this.room)) {
      const gate = exit.gates.find(({ tiles }) => tiles.some((tile) => same(tile, next)));
      if (gate && glyph === "D") return this.#act({ enter: { viewExit: exit.id, manual: true } });
      if (gate && glyph === "L" && gate.state !== "GATE_STATE_OPEN") {
        this.#act({ unlock: { link: { viewExit: exit.id } } });
        return false;
      }
    }
    const elsewhere = glyph === " " || ![0, this.room].includes(this.roomAt(next));
    if (elsewhere && !this.#act({ enter: { viewPosition: next, manual: true } })) return false;
    this.position = next;
    return true;
  }

  #touch() {
    const thing = this.entities.find(({ position }) => same(position, this.position));
    if (!thing) return;
    const entity = { viewId: { room: thing.room, id: thing.id } };
    if (thing.lever) {
      this.#act({ throwSwitch: { entity } });
    } else if (thing.category === "key") {
      this.#act({ take: { entity } });
    } else if (thing.category === "pickup" && this.#act({ take: { entity } })) {
      this.health = Math.min(FULL_HEALTH, this.health + HEALING);
    } else if (thing.category === "hazard") {
      this.#hurt(thing);
    }
  }

  // They keep to their room, and are half as quick as the hero.
  #enemiesAct() {
    if (++this.turn % 2 === 1) return;
    for (const enemy of this.entities) {
      if (enemy.category !== "enemy" || enemy.room !== this.room) continue;
      const away = distance(enemy.position, this.position);
      if (away <= 1) {
        this.#hurt(enemy);
        continue;
      }
      const free = (/** @type {Point} */ at) =>
        this.roomAt(at) === enemy.room && !this.entities.some(({ position }) => same(position, at));
      enemy.position =
        STEPS.map((step) => plus(enemy.position, step)).find(
          (at) => distance(at, this.position) < away && free(at),
        ) ?? enemy.position;
    }
  }

  /** @param {ViewEntity} cause */
  #hurt({ name }) {
    if (this.health <= 0) return;
    this.log.push(`The ${spoken(name)} ${--this.health > 0 ? "hurts" : "kills"} you.`);
  }

  // Asks Undercroft, which keeps nothing between calls. Gives whether the action was allowed.
  /** @param {Input<EnterRoomRequest>} action */
  #act(action) {
    const spec = this.#spec;
    const reply = this.#service.enterRoom({ spec, progress: this.#progress, actor: "hero", ...action });
    if (reply.refusal) {
      const { missing, message } = reply.refusal;
      this.log.push(missing.length > 0 ? `It needs: ${missing.map(spoken).join(", ")}.` : message);
      return false;
    }
    this.#progress = reply.progress;
    for (const { kind, name, position } of reply.viewEvents) {
      if (position && ["EVENT_KIND_JOINED", "EVENT_KIND_ENTERED"].includes(kind)) this.position = position;
      if (NEWS[kind]) this.log.push(NEWS[kind](spoken(name)));
    }
    this.#see(/** @type {PlayerView} */ (this.#service.getPlayerView({ spec, progress: this.#progress }).view));
    return true;
  }

  /** @param {PlayerView} view */
  #see(view) {
    this.view = view;
    this.#rooms = view.roomRuns.flatMap((room, i, runs) => (i % 2 ? [] : Array(runs[i + 1]).fill(room)));
    this.entities = view.entities.map((entity) => {
      const known = this.entities.find(({ room, id }) => room === entity.room && id === entity.id);
      return { ...entity, position: /** @type {Point} */ ((known ?? entity).position) };
    });
  }
}
