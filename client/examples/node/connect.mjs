// A client of an Undercroft server on this machine, with no generated code.

import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

/**
 * @param {string} protoDir The folder that holds undercroft/v1/service.proto.
 * @param {string} server
 */
export function connect(protoDir, server) {
  const definitions = protoLoader.loadSync("undercroft/v1/service.proto", {
    includeDirs: [protoDir],
    defaults: true,
    enums: String,
  });
  const name = "undercroft.v1.DungeonService";
  const service = /** @type {grpc.ServiceDefinition} */ (definitions[name]);
  const DungeonService = grpc.makeClientConstructor(service, name);
  // gRPC would otherwise send even a loopback call through $http_proxy.
  return new DungeonService(server, grpc.credentials.createInsecure(), {
    "grpc.enable_http_proxy": 0,
  });
}
