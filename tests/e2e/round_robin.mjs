// A stock grpc-js client, driven by replicas_test.py. It keeps one long stream open. For each
// number on stdin it makes that many calls, and prints the statuses of those that failed.
import {createInterface} from "node:readline";

import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const [protoDir, target, serviceConfig] = process.argv.slice(2);
const name = "undercroft.v1.DungeonService";
const definitions = protoLoader.loadSync("undercroft/v1/service.proto", {includeDirs: [protoDir]});
const Service = grpc.makeClientConstructor(definitions[name], name);
const client = new Service(target, grpc.credentials.createInsecure(), {
  "grpc.enable_http_proxy": 0,
  "grpc.service_config": serviceConfig,
});

const failures = [];
const stream = client.Analyze({seeds: {first: 1, last: 1_000_000}});
stream.on("error", (error) => failures.push(`stream: ${grpc.status[error.code]}`)).resume();

for await (const count of createInterface({input: process.stdin})) {
  for (let i = 0; i < Number(count); ++i) {
    const error = await new Promise((resolve) =>
      client.Generate({spec: {seed: "1"}, digestOnly: true}, {deadline: Date.now() + 60_000}, resolve));
    if (error) failures.push(grpc.status[error.code]);
  }
  console.log(JSON.stringify(failures.splice(0)));
}
stream.cancel();
client.close();
