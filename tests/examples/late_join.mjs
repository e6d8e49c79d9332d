// A late joiner's pin comes from a replica that makes another dungeon. The match must go on.
//
//   node late_join.mjs HOST:PORT SEED

import assert from "node:assert/strict";
import {promisify} from "node:util";

import {connect} from "../../client/examples/node/connect.mjs";
import {Match} from "../../client/examples/node/match_server/match.mjs";

const [address, seed] = process.argv.slice(2);
const client = connect("proto", address);
let recipe = "crypt";
const call = (method, request) => promisify(client[method].bind(client))(
  method === "Generate" ? {spec: {...request.spec, recipe}} : request);

const match = new Match(call, {recipe, seed});
await match.join("ada", () => {});
recipe = "keep";
await assert.rejects(match.join("bo", () => {}), /FAILED_PRECONDITION/);
await match.search("ada");
recipe = "crypt";
await match.join("bo", ({view}) => view && console.log(view.actors.map(({name}) => name).join(" ")));
client.close();
