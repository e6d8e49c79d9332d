"""Asks a server on this machine for a dungeon, and checks its digest.

    protoc -I proto --python_out=stubs --grpc_python_out=stubs \\
        --plugin=protoc-gen-grpc_python="$(command -v grpc_python_plugin)" proto/undercroft/v1/*.proto
    PYTHONPATH=stubs python3 fetch.py 127.0.0.1:50051 crypt 42
"""

import argparse
import sys

import grpc
from google.protobuf import json_format  # type: ignore[import]
from undercroft.v1 import generate_pb2, service_pb2_grpc, spec_pb2

import digest


def main() -> int:
    parser = argparse.ArgumentParser(description="Fetches a dungeon and checks its digest.")
    for name in ("server", "recipe", "seed"):
        parser.add_argument(name)
    arguments = parser.parse_args()

    spec = spec_pb2.DungeonSpec(seed=arguments.seed, recipe=arguments.recipe)
    # gRPC would otherwise send even a loopback call through $http_proxy.
    with grpc.insecure_channel(arguments.server, [("grpc.enable_http_proxy", 0)]) as channel:
        service = service_pb2_grpc.DungeonServiceStub(channel)
        try:
            reply = service.Generate(generate_pb2.GenerateRequest(spec=spec), timeout=30)
        except grpc.RpcError as error:
            print(f"{error.code().name}: {error.details()}", file=sys.stderr)
            return 1
    return digest.report(json_format.MessageToDict(reply.dungeon))


if __name__ == "__main__":
    sys.exit(main())
