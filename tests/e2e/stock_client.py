"""A stock gRPC client, with none of the client library's retries."""

import importlib
import subprocess
import sys
import tempfile

import grpc
from programs import ROOT

SERVICE = "/undercroft.v1.DungeonService/"


def _compile(folder, protos, modules):
    with tempfile.TemporaryDirectory() as out:
        subprocess.run(["protoc", "-I", folder, f"--python_out={out}", *protos], check=True)
        sys.path.insert(0, out)
        return [importlib.import_module(module) for module in modules]


generate_pb2, analysis_pb2, export_pb2, recipe_pb2, verify_pb2 = _compile(
    ROOT / "proto", (ROOT / "proto").rglob("*.proto"),
    [f"undercroft.v1.{name}_pb2" for name in ("generate", "analysis", "export", "recipe", "verify")])
health_pb2, reflection_pb2 = _compile(
    ROOT / "server/protocols", ["health.proto", "reflection.proto"], ["health_pb2", "reflection_pb2"])


def connect(server):
    """A connection of its own, whose windows stay small enough for a reader to stall it."""
    return grpc.insecure_channel(server.address, [
        ("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1), ("grpc.http2.bdp_probe", 0)])


def call_raw(channel, payload, **options):
    return channel.unary_unary(SERVICE + "Generate")(payload, timeout=options.pop("timeout", 60), **options)


def generate(channel, seed="42", **spec):
    request = generate_pb2.GenerateRequest(spec={"seed": seed, **spec})
    return generate_pb2.GenerateResponse.FromString(call_raw(channel, request.SerializeToString())).dungeon


def stream(channel, seed="42", snapshots=False, **spec):
    request = generate_pb2.GenerateStreamRequest(spec={"seed": seed, **spec}, snapshots=snapshots)
    method = channel.unary_stream(SERVICE + "GenerateStream", None, generate_pb2.GenerateStreamResponse.FromString)
    return method(request.SerializeToString(), timeout=60)


def analyze(channel, seeds=1_000_000, timeout=60):
    request = analysis_pb2.AnalyzeRequest(seeds={"first": 1, "last": seeds})
    method = channel.unary_stream(SERVICE + "Analyze", None, analysis_pb2.AnalyzeResponse.FromString)
    return method(request.SerializeToString(), timeout=timeout)


def _serving_status(reply):
    response = health_pb2.HealthCheckResponse
    return response.ServingStatus.Name(response.FromString(reply).status)


def health(channel, name="", watch=False):
    request = health_pb2.HealthCheckRequest(service=name).SerializeToString()
    if watch:
        return channel.unary_stream("/grpc.health.v1.Health/Watch", None, _serving_status)(request, timeout=60)
    return channel.unary_unary("/grpc.health.v1.Health/Check", None, _serving_status)(request, timeout=60)


def reflect(channel, version, *questions):
    method = channel.stream_stream(f"/grpc.reflection.{version}.ServerReflection/ServerReflectionInfo",
                                   None, reflection_pb2.ServerReflectionResponse.FromString)
    requests = (reflection_pb2.ServerReflectionRequest(**question).SerializeToString() for question in questions)
    return list(method(requests, timeout=60))


def failure(action):
    """The status name and the text that `action` fails with."""
    try:
        action()
    except grpc.RpcError as error:
        return error.code().name, error.details()
    return "OK", ""
