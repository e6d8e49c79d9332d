// A match server for players in browsers, on this machine. Only it calls Undercroft: the players
// send it their steps, and get views and deltas. It needs @grpc/grpc-js and @grpc/proto-loader.
//
//   node server.mjs PROTO_DIR 127.0.0.1:50051 crypt 42 8080
//
//   GET /events?name=ada     joins, and streams {token}, {view}, {delta, events} and {positions}
//   POST /act?token=T&do=D   where D is "search" or a step such as "FACING_NORTH"

import {randomUUID} from "node:crypto";
import {readFile} from "node:fs/promises";
import {createServer} from "node:http";
import {promisify} from "node:util";

import {connect} from "../connect.mjs";
import {Match, Refused} from "./match.mjs";
import {STEPS} from "./view.mjs";

/** @typedef {import("node:http").ServerResponse} Response */

const DEADLINE_MS = 10_000;
const FILES = new Map([["/", "index.html"], ["/page.mjs", "page.mjs"], ["/view.mjs", "view.mjs"]]);

if (process.argv.length !== 7) {
  console.error("usage: node server.mjs PROTO_DIR HOST:PORT RECIPE SEED HTTP_PORT");
  process.exit(2);
}
const [protoDir, address, recipe, seed, port] = process.argv.slice(2);
const client = connect(protoDir, address);
/** @type {import("./match.mjs").Call} */
const call = (method, request) =>
  promisify(client[method].bind(client))(request, {deadline: Date.now() + DEADLINE_MS});
const match = new Match(call, {recipe, seed});

/** @type {Map<string, string>} The players' names, by token. */
const names = new Map();
let lastTurn = Promise.resolve();

/** @type {(turn: () => Promise<void>) => Promise<void>} Runs one turn at a time. */
function inTurn(turn) {
  const done = lastTurn.then(turn);
  lastTurn = done.catch(() => {});
  return done;
}

/** @type {(name: string, response: Response) => Promise<void>} */
async function stream(name, response) {
  if (!/^[\w-]{1,16}$/.test(name)) throw new Refused("a name is 1 to 16 letters or digits");
  const closed = new Promise((resolve) => response.on("close", resolve));
  /** @type {(message: object) => void} */
  const send = (message) => void response.write(`data: ${JSON.stringify(message)}\n\n`);
  response.setHeader("content-type", "text/event-stream");
  await inTurn(() => match.join(name, send));
  const token = randomUUID();
  names.set(token, name);
  send({token});
  await closed;
  names.delete(token);
  await inTurn(() => match.leave(name));
}

/** @type {(url: URL, method: string | undefined, response: Response) => Promise<void>} */
async function answer({pathname, searchParams}, method, response) {
  const file = FILES.get(pathname);
  if (file) {
    response.setHeader("content-type", pathname === "/" ? "text/html" : "text/javascript");
    response.write(await readFile(new URL(file, import.meta.url)));
  } else if (pathname === "/events") {
    await stream(searchParams.get("name") ?? "", response);
  } else if (pathname === "/act" && method === "POST") {
    const name = names.get(searchParams.get("token") ?? "") ?? "";
    const act = searchParams.get("do") ?? "";
    if (act === "search") await inTurn(() => match.search(name));
    else if (Object.hasOwn(STEPS, act)) await inTurn(() => match.step(name, STEPS[act]));
    else throw new Refused("no such action");
  } else {
    response.statusCode = 404;
  }
}

const server = createServer(async (request, response) => {
  try {
    await answer(new URL(request.url ?? "", "http://match"), request.method, response);
    response.end();
  } catch (error) {
    const refused = error instanceof Refused;
    if (!refused) console.error(String(error));
    if (!response.headersSent) {
      response.writeHead(refused ? 409 : 500, {"content-type": "text/plain"});
    }
    response.end(refused ? error.message : "the match server failed");
  }
});

try {
  // A wrong address or recipe shows now, and not when the first player comes.
  await call("Generate", {spec: {recipe, seed}});
} catch (error) {
  console.error(String(error));
  process.exit(1);
}
server.listen(Number(port), "127.0.0.1", () => {
  const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Play at http://127.0.0.1:${bound.port}/?name=ada`);
});
