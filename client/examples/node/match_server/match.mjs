// One party in one dungeon or run. The match keeps the seed and the progress, and has the game's
// rules: walking into an enemy kills it, walking onto a thing takes or uses it, walking onto stairs
// takes the party along, and a boss's room is sealed while anyone fights there.

import {applyDelta, checkStep, same, stairsAt} from "./view.mjs";

/**
 * @typedef {import("./view.mjs").Point} Point
 * @typedef {import("./view.mjs").View} View
 * @typedef {(method: string, request: object) => Promise<any>} Call
 * @typedef {{position: Point, send: (message: object) => void}} Player
 */

const MOST_PLAYERS = 8;
const SEARCH_RADIUS = 2;

/** What a player may be told of a failure. Any other error may name the seed. */
export class Refused extends Error {}

/** Its methods must be awaited one at a time, since each action builds on the last progress. */
export class Match {
  /** @type {Map<string, Player>} */
  #players = new Map();
  /** @type {Set<string>} Everyone who has ever joined. */
  #names = new Set();
  #partySize = 0;
  /** The view's id of the room that the last player left from. */
  #lastRoom = 0;
  #call;
  #spec;
  /** @type {object | undefined} */
  #progress;
  #view = /** @type {View} */ ({});

  /**
   * @param {Call} call
   * @param {{recipe: string, seed: string}} spec
   */
  constructor(call, spec) {
    this.#call = call;
    this.#spec = spec;
  }

  /** @type {(name: string, send: Player["send"]) => Promise<void>} */
  async join(name, send) {
    if (this.#players.has(name)) throw new Refused("that name is taken");
    if (this.#players.size === MOST_PLAYERS) throw new Refused("the party is full");
    // Only a first join's delta brings new enemies.
    const grows = !this.#names.has(name) && this.#players.size >= this.#partySize;
    const spec = grows ? await this.#pinned(this.#players.size + 1) : this.#spec;
    const [beside] = this.#players.keys();
    const reply = await this.#act(name, {spec, join: {beside, manual: true}});
    // Kept only now: during an upgrade, the new pin may be of another dungeon.
    this.#spec = spec;
    if (grows) this.#partySize = this.#players.size + 1;
    let position = positionIn(reply, "EVENT_KIND_JOINED");
    if (!beside && this.#lastRoom !== 0) {
      // From the entry, the switches as they now stand could bar the way on.
      const placed = await this.#act(name, {command: {placeActor: {viewId: this.#lastRoom}}});
      position = positionIn(placed, "EVENT_KIND_PLACED");
    }
    this.#names.add(name);
    this.#players.set(name, {position, send});
    const {view} = await this.#call("GetPlayerView", {spec: this.#spec, progress: this.#progress});
    this.#view = view;
    send({view});
    await this.#endTurn();
  }

  /** @type {(name: string) => Promise<void>} */
  async leave(name) {
    this.#players.delete(name);
    this.#lastRoom = this.#view.actors.find((actor) => actor.name === name)?.room ?? 0;
    await this.#act(name, {leave: {}});
    await this.#endTurn();
  }

  /** @type {(name: string) => Promise<void>} */
  async search(name) {
    const viewPosition = this.#player(name).position;
    await this.#act(name, {search: {viewPosition, radius: SEARCH_RADIUS}});
  }

  /** @type {(name: string, step: Point) => Promise<void>} */
  async step(name, step) {
    const player = this.#player(name);
    const to = {x: player.position.x + step.x, y: player.position.y + step.y};
    const {kind, exit} = checkStep(this.#view, name, player.position, to);
    if (kind === "blocked") throw new Refused("the way is blocked");
    if (kind === "unlock" || kind === "jump") {
      const action = kind === "unlock" ? {unlock: {link: {viewExit: exit}}}
                                       : {enter: {viewExit: exit, manual: true}};
      const reply = await this.#act(name, action);
      player.position = positionIn(reply, "EVENT_KIND_ENTERED") ?? player.position;
    } else if (kind === "enter") {
      await this.#act(name, {enter: {viewPosition: to, manual: true}});
      player.position = to;
    } else if (stairsAt(this.#view, to)) {
      const takeStairs = {direction: stairsAt(this.#view, to), manual: true};
      for (const event of (await this.#act(name, {takeStairs})).viewEvents) {
        if (event.kind === "EVENT_KIND_ARRIVED") this.#player(event.name).position = event.position;
      }
    } else if (await this.#meet(name, to)) {
      player.position = to;
    }
    await this.#endTurn();
  }

  /** @type {(name: string, at: Point) => Promise<boolean>} Gives whether the player moves there. */
  async #meet(name, at) {
    const thing = this.#view.entities.find((entity) => same(entity.position, at));
    if (!thing) return true;
    const entity = {viewId: {room: thing.room, id: thing.id}};
    if (thing.category === "enemy") await this.#act(name, {command: {removeEntity: entity}});
    else if (thing.lever) await this.#act(name, {throwSwitch: {entity}});
    else if (thing.category === "quest") await this.#act(name, {use: {entity}});
    else if (["key", "pickup"].includes(thing.category)) await this.#act(name, {take: {entity}});
    return thing.category !== "enemy";
  }

  // A seal voids the proof that the exit can be reached, so none outlasts its fight.
  async #endTurn() {
    const {rooms, actors, entities, exits} = this.#view;
    const fights = actors.map((actor) => actor.room).filter((room) =>
      rooms[room - 1].role === "boss" &&
      entities.some((entity) => entity.room === room && entity.category === "enemy"));
    for (const exit of exits) {
      if (rooms[exit.room - 1].role !== "boss") continue;
      const seal = fights.includes(exit.room);
      if (seal === (exit.state === "EXIT_STATE_SEALED")) continue;
      await this.#act("", {command: {[seal ? "sealLink" : "unsealLink"]: {viewExit: exit.id}}});
    }
    const positions = [...this.#players].map(([name, {position}]) => ({name, position}));
    for (const player of this.#players.values()) player.send({positions});
  }

  /**
   * The fights grow with the party. That changes the fingerprint, which is then pinned again: a
   * replica that would make another dungeon refuses instead.
   * @param {number} players
   */
  async #pinned(players) {
    const {recipe, seed} = this.#spec;
    const spec = {recipe, seed, overrides: [`content.players=${players}`]};
    const {dungeon} = await this.#call("Generate", {spec});
    return {...spec, fingerprint: dungeon.fingerprint};
  }

  /** @type {(actor: string, action: object) => Promise<any>} */
  async #act(actor, action) {
    const request = {spec: this.#spec, progress: this.#progress, actor, withDelta: true, ...action};
    const reply = await this.#call("EnterRoom", request);
    if (reply.refusal) throw new Refused(reply.refusal.message);
    this.#progress = reply.progress;
    const {viewDelta: delta, viewEvents: events} = reply;
    for (const player of this.#players.values()) player.send({delta, events});
    if (delta.since > 0) applyDelta(this.#view, delta);
    return reply;
  }

  /** @type {(name: string) => Player} */
  #player(name) {
    const player = this.#players.get(name);
    if (!player) throw new Refused("you are not in the party");
    return player;
  }
}

/** @type {(reply: {viewEvents: {kind: string, position: Point}[]}, kind: string) => any} */
const positionIn = (reply, kind) => reply.viewEvents.find((event) => event.kind === kind)?.position;
