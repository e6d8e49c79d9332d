// Streams a dungeon from a server on this machine: a line as each pass ends, then the map and its
// digest. It needs @grpc/grpc-js and @grpc/proto-loader, and no generated code.
//
//   node watch.mjs PROTO_DIR 127.0.0.1:50051 crypt 42

import {connect} from "./connect.mjs";

/**
 * The parts of GenerateStreamResponse that are used here.
 * @typedef {object} Update
 * @property {{name: string, rooms: number, links: number}} [pass]
 * @property {{rows: string[], digest: string}} [dungeon]
 */

if (process.argv.length !== 6) {
  console.error("usage: node watch.mjs PROTO_DIR HOST:PORT RECIPE SEED");
  process.exit(2);
}
const [protoDir, server, recipe, seed] = process.argv.slice(2);
const client = connect(protoDir, server);
try {
  /** @type {AsyncIterable<Update>} */
  const updates = client.GenerateStream({spec: {recipe, seed}}, {deadline: Date.now() + 30_000});
  for await (const {pass, dungeon} of updates) {
    if (pass) console.error(`${pass.name}: ${pass.rooms} rooms, ${pass.links} links`);
    if (dungeon) console.log([...dungeon.rows, dungeon.digest].join("\n"));
  }
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
} finally {
  client.close();
}
