"""Stock clients spread their calls over three replicas, and the one with an open stream is drained."""

import json
import re
import subprocess
import unittest
from contextlib import ExitStack, contextmanager

import grpc
from programs import ROOT, Server, eventually
from stock_client import analyze, failure, generate

DOCUMENTED = re.search(r'```json\n(\{\s+"loadBalancingConfig".*?)```',
                       (ROOT / "docs/operations.md").read_text(), re.DOTALL)[1]
NO_RETRIES = json.dumps({"loadBalancingConfig": [{"round_robin": {}}]})
STREAMS = 'undercroft_admitted_calls{lane="bulk"}'


# Each client keeps a stream open, and gives a function that makes calls and lists the failures.
@contextmanager
def grpcio(target, config):
    with grpc.insecure_channel(target, [("grpc.enable_http_proxy", 0), ("grpc.service_config", config)]) as channel:
        stream = analyze(channel, timeout=300)

        def call(count):
            codes = [failure(lambda: generate(channel))[0] for _ in range(count)]
            return [code for code in codes if code != "OK"] + ["stream"] * stream.done()

        yield call


@contextmanager
def grpc_js(target, config):
    with subprocess.Popen(["node", ROOT / "tests/e2e/round_robin.mjs", ROOT / "proto", target, config],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        def call(count):
            print(count, file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield call


@contextmanager
def replicas(client, config):
    """Gives the client's function, and the replica that has its stream."""
    with ExitStack() as stack:
        servers = [stack.enter_context(Server("--workers", 1, "--drain-seconds", 300)) for _ in range(3)]
        call = stack.enter_context(client("ipv4:" + ",".join(server.address for server in servers), config))

        def streaming():
            return [server for server in servers if server.metric(STREAMS)]

        eventually(lambda: not call(3) and streaming() and all(
            server.metric('undercroft_calls_total{method="Generate",status="OK"}') for server in servers))
        (drained,) = streaming()
        yield call, drained


class Draining(unittest.TestCase):
    def test_no_call_fails_with_the_documented_service_config(self):
        for client in (grpcio, grpc_js):
            with self.subTest(client.__name__), replicas(client, DOCUMENTED) as (call, drained):
                drained.process.terminate()
                eventually(lambda: self.assertEqual(call(30), []) or not drained.accepts_connections())
                self.assertEqual(call(100), [])
                self.assertIsNone(drained.process.poll())

    def test_clients_are_sent_elsewhere_while_the_stream_goes_on(self):
        for client in (grpcio, grpc_js):
            with self.subTest(client.__name__), replicas(client, NO_RETRIES) as (call, drained):
                drained.process.terminate()
                eventually(lambda: not drained.accepts_connections())
                eventually(lambda: not call(30))  # Only retries save a call that crosses the GOAWAY on the wire.
                self.assertEqual(call(100), [])
                self.assertEqual(drained.metric(STREAMS), 1)
