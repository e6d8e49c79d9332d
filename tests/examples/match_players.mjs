// Plays the Node match server's game over HTTP, knowing only what a browser is sent.
//
//   node match_players.mjs http://127.0.0.1:PORT SEED

import assert from "node:assert/strict";
import {get, request} from "node:http";
import {createInterface} from "node:readline";

import {applyDelta, glyphAt, same, stairsAt, STEPS} from "../../client/examples/node/match_server/view.mjs";

const [url, seed] = process.argv.slice(2);
const MOST_STEPS = 30_000;

const post = (query) => new Promise((resolve, reject) => {
  request(`${url}/act?${new URLSearchParams(query)}`, {method: "POST"}, (reply) => {
    reply.resume().on("end", () => resolve(reply.statusCode));
  }).on("error", reject).end();
});

class Player {
  kinds = new Set();

  async join(name) {
    this.name = name;
    this.stream = await new Promise((resolve) => get(`${url}/events?name=${name}`, resolve));
    if (this.stream.statusCode !== 200) return this.stream.resume().statusCode;
    const lines = createInterface({input: this.stream}).on("error", () => {});
    this.lines = lines[Symbol.asyncIterator]();
    while (!this.token) await this.read();
    return this;
  }

  async read() {
    const {value: line, done} = await this.lines.next();
    assert(!done);
    if (!line) return {};
    assert(!line.includes(seed) && !/digest|fingerprint|seenRooms/i.test(line), line);
    const {delta, events, ...rest} = JSON.parse(line.slice("data: ".length));
    Object.assign(this, rest);
    if (delta) applyDelta(this.view, delta);
    for (const event of events ?? []) this.kinds.add(event.kind.replace("EVENT_KIND_", ""));
    return rest;
  }

  async readTurn() {
    while (!(await this.read()).positions);
  }

  get position() {
    return this.positions.find((each) => each.name === this.name).position;
  }

  // The steps to the nearest tile that is unknown, or has something to take or to fight.
  route() {
    const {view} = this;
    const key = (at) => `${at.x},${at.y}`;
    const room = view.actors.find((actor) => actor.name === this.name).room;
    const shut = new Set(view.exits.flatMap((exit) => exit.gates)
      .filter((gate) => gate.state === "GATE_STATE_BLOCKED")
      .flatMap((gate) => gate.tiles.map(key)));
    const goals = new Set(view.entities
      .filter((each) => each.category === "key" ||
        (each.category === "enemy" && each.room === room))
      .map((each) => key(each.position)));
    if (view.floor > 1) shut.add(key(view.entryPoint));
    if (view.exitPoint) goals.add(key(view.exitPoint));
    const queue = [{at: this.position, steps: []}];
    for (const {at, steps} of queue) {
      if (steps.length > 0 && (goals.has(key(at)) || glyphAt(view, at) === " ")) return steps;
      for (const [facing, step] of Object.entries(STEPS)) {
        const next = {x: at.x + step.x, y: at.y + step.y};
        if ("#O:D".includes(glyphAt(view, next)) || shut.has(key(next))) continue;
        shut.add(key(next));
        queue.push({at: next, steps: [...steps, facing]});
      }
    }
    return assert.fail("there is nowhere left to go");
  }

  // Gives how many steps it took before the view changed.
  async walk() {
    const {revision} = this.view;
    let taken = 0;
    for (const step of this.route()) {
      assert.equal(await post({token: this.token, do: step}), 200);
      await this.readTurn();
      ++taken;
      if (this.view.revision !== revision) break;
    }
    return taken;
  }
}

const ada = await new Player().join("ada");
assert.equal(await new Player().join("ada"), 409);
assert.equal(await new Player().join("<b>"), 409);
assert.equal(await post({token: "guess", do: "search"}), 409);
assert.equal(await post({token: ada.token, do: "constructor"}), 409);
assert.equal(await post({token: ada.token, do: "search"}), 200);

// A newcomer's whole view comes from GetPlayerView, and ada's from every delta so far.
async function visit(name) {
  const enemies = () => ada.view.entities.filter((each) => each.category === "enemy").length;
  const before = enemies();
  const guest = await new Player().join(name);
  await ada.readTurn();
  assert.deepEqual(ada.view, guest.view);
  assert(enemies() >= before);
  guest.stream.destroy();
  await ada.readTurn();
  assert.deepEqual(ada.view.actors.map((actor) => actor.name), ["ada"]);
}

const isOut = ({view, position}) =>
  view.exitPoint && same(position, view.exitPoint) && !stairsAt(view, position);
for (let steps = 0, turns = 0; !isOut(ada);) {
  steps += await ada.walk();
  assert(steps < MOST_STEPS);
  if (++turns === 30) await visit("bo");
}
await visit("cy");
console.log([...ada.kinds].sort().join(" "));
ada.stream.destroy();
