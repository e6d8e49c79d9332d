import json
import signal
import socket
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorProto
from programs import HOPELESS, HUGE, Server, cli, eventually, has_ipv6_loopback, run, sets
from stock_client import (SERVICE, analyze, call_raw, connect, failure, generate, generate_pb2,
                          health, reflect, stream)

PASSES = "landmarks sites critical_path branches locks loops rooms corridors content verify".split()
BULK_CALLS = 'undercroft_admitted_calls{lane="bulk"}'


def passes_of(events):
    return [getattr(event, "pass") for event in events if event.HasField("pass")]


class Calls(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(Server())
        cls.channel = cls.enterClassContext(connect(cls.server))
        cls.digest = cli("generate", "--seed", 42, "--format", "digest").stdout.split()[1]

    def test_every_road_gives_one_digest(self):
        self.assertRegex(self.digest, "^[0-9a-f]{32}$")
        remote = cli("generate", "--seed", 42, "--format", "digest", "--server", self.server.address)
        self.assertEqual(remote.stdout, f"42 {self.digest}\n")
        self.assertEqual(list(stream(self.channel))[-1].dungeon.digest, self.digest)
        self.assertEqual(generate(self.channel, recipe_yaml=cli("recipes", "crypt").stdout).digest, self.digest)
        with ThreadPoolExecutor(16) as callers:
            digests = set(callers.map(lambda _: generate(self.channel).digest, range(160)))
        self.assertEqual(digests, {self.digest})

    def test_a_stream_reports_each_pass_and_draws_only_on_request(self):
        plain = passes_of(stream(self.channel))
        self.assertEqual([(p.index, p.total, p.name) for p in plain[-8:]],
                         [(i + 1, 10, name) for i, name in enumerate(PASSES)][-8:])
        self.assertFalse(any(p.snapshots for p in plain))
        events = list(stream(self.channel, snapshots=True))
        drawn = [p for p in passes_of(events) if p.snapshots]
        self.assertEqual({p.attempt for p in drawn}, {plain[-1].attempt})
        self.assertLessEqual(sum(len(p.snapshots) for p in drawn), 50)
        self.assertEqual(events[-1].dungeon.digest, self.digest)

    def test_statuses_name_their_cause(self):
        for spec, status, cause in [
            ({"seed": ""}, "INVALID_ARGUMENT", "seed"),
            ({"seed": "x" * 257}, "INVALID_ARGUMENT", "256"),
            ({"recipe": "cript"}, "NOT_FOUND", "crypt"),
            ({"recipe": "/etc/hostname"}, "NOT_FOUND", "crypt"),
            ({"recipe_yaml": "extends: crypt\npath: {stepz: 9}"}, "INVALID_ARGUMENT", "steps"),
            ({"recipe_yaml": "#" * 400_000}, "INVALID_ARGUMENT", "256"),
            ({"overrides": ["map.width=12", "map.height=12"]}, "INVALID_ARGUMENT", "too small"),
            ({"overrides": ["rules.many={rooms: {is: vault}, count: {min: 5}}"]}, "INVALID_ARGUMENT", "vaults_apart"),
            ({"overrides": HOPELESS}, "ABORTED", "far_from_everything"),
            ({"fingerprint": "0123"}, "FAILED_PRECONDITION", "fingerprint"),
        ]:
            for call in (generate, lambda *a, **k: list(stream(*a, **k))):
                with self.subTest(str(spec)[:80]):
                    code, text = failure(lambda: call(self.channel, **spec))
                    self.assertEqual(code, status)
                    self.assertIn(cause, text)

    def test_a_failure_is_explained_in_the_same_words_on_every_call(self):
        texts = [failure(lambda: generate(self.channel, seed=seed, overrides=HOPELESS))[1] for seed in "ab"]
        self.assertEqual(*(text.split("\n")[1:] for text in texts))
        self.assertIn("  rules.far_from_everything", texts[0].split("\n")[-1])

    def test_a_matching_fingerprint_is_accepted(self):
        fingerprint = generate(self.channel).fingerprint
        self.assertEqual(generate(self.channel, fingerprint=fingerprint).digest, self.digest)

    def test_bad_requests_are_refused_and_the_connection_lives(self):
        good = generate_pb2.GenerateRequest(spec={"seed": "42"}).SerializeToString()
        for payload, status, cause in [
            (b"\xff\xff\xff", "INVALID_ARGUMENT", "well-formed"),
            (b"\x0a\x03\x0a\x01\xff", "INVALID_ARGUMENT", "UTF-8"),
            (good + b"\xf8\x07\x01", "INVALID_ARGUMENT", "unknown field 127"),
            (good + b"\x0a\x03\xf8\x07\x01", "INVALID_ARGUMENT", "DungeonSpec has the unknown field"),
            (bytes(5 * 2**20 + 1), "INVALID_ARGUMENT", "5 MiB"),
            (bytes(7 * 2**20), "RESOURCE_EXHAUSTED", "larger than max"),
        ]:
            code, text = failure(lambda: call_raw(self.channel, payload))
            self.assertEqual(code, status, text)
            self.assertIn(cause, text)
        code, text = failure(lambda: generate(self.channel, overrides=["é" * 2000 + "=1"]))
        self.assertEqual(code, "INVALID_ARGUMENT")
        self.assertLessEqual(len(text.encode()), 2048)
        host, port = self.server.address.split(":")
        with socket.create_connection((host, int(port))) as stranger:
            stranger.sendall(b"GET / HTTP/1.1\r\n\r\n")
        self.assertEqual(generate(self.channel).digest, self.digest)

    def test_a_stock_client_receives_a_dungeon_at_the_limits(self):
        crowded = ["content.players=16", "content.depth=100", "map.width=1440", "map.height=1440"]
        dungeon = generate(self.channel, recipe="caverns", overrides=HUGE + crowded)
        self.assertEqual((len(dungeon.rooms), len(dungeon.rows)), (2000, 1440))
        self.assertGreater(len(dungeon.entities), 20_000)

    def test_a_reply_past_4_mib_is_refused_by_name_but_only_by_a_server(self):
        recipe = json.loads(cli("recipes", "crypt", "--format", "json").stdout)
        for role in recipe["roles"].values():
            role["properties"] = {f"note{i}": "x" * 200 for i in range(16)}
        code, text = failure(lambda: generate(self.channel, recipe_yaml=json.dumps(recipe), overrides=HUGE))
        self.assertEqual(code, "INVALID_ARGUMENT")
        self.assertIn("4 MiB", text)
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "wordy.json").write_text(json.dumps(recipe))
        cli("generate", "--seed", 42, "--recipe", folder / "wordy.json", *sets(HUGE), "-o", folder / "saved.binpb")
        self.assertGreater((folder / "saved.binpb").stat().st_size, 5 * 2**20)
        self.assertEqual(cli("verify", folder / "saved.binpb").returncode, 0)

    def test_health(self):
        for name in ("", "liveness", "readiness", "undercroft.v1.DungeonService"):
            self.assertEqual(health(self.channel, name), "SERVING")
        self.assertEqual(failure(lambda: health(self.channel, "other"))[0], "NOT_FOUND")

    def test_reflection_describes_each_service_that_it_lists(self):
        for version in ("v1", "v1alpha"):
            (listing,) = reflect(self.channel, version, {"list_services": ""})
            names = [service.name for service in listing.list_services_response.service]
            self.assertLessEqual({"undercroft.v1.DungeonService", "grpc.health.v1.Health"}, set(names))
            answers = reflect(self.channel, version, *({"file_containing_symbol": name} for name in names))
            for name, answer in zip(names, answers, strict=True):
                files = [FileDescriptorProto.FromString(file)
                         for file in answer.file_descriptor_response.file_descriptor_proto]
                self.assertEqual(f"{files[0].package}.{files[0].service[0].name}", name)
                self.assertLessEqual({path for file in files for path in file.dependency}, {file.name for file in files})
            found, missing = reflect(self.channel, version, {"file_by_filename": "undercroft/v1/spec.proto"},
                                     {"file_containing_symbol": "no.Such"})
            self.assertTrue(found.file_descriptor_response.file_descriptor_proto)
            self.assertEqual(missing.error_response.error_code, 5)

    def test_an_unknown_method_is_unimplemented(self):
        for path in (SERVICE + "Guess", "/other.Service/Generate"):
            self.assertEqual(failure(lambda: self.channel.unary_unary(path)(b"", timeout=60))[0], "UNIMPLEMENTED")

    def test_logs_and_metrics_tell_of_calls_but_hold_no_callers_text(self):
        failure(lambda: generate(self.channel, seed="hush-1", recipe="hush-2"))
        failure(lambda: generate(self.channel, seed="hush-3", overrides=["hush-4=1"]))
        request = generate_pb2.GenerateRequest(spec={"seed": "hush-5", "recipe_yaml": "name: hush_6\nextends: crypt"})
        _, call = self.channel.unary_unary(SERVICE + "Generate").with_call(request.SerializeToString())
        request_id = dict(call.trailing_metadata())["x-request-id"]
        eventually(lambda: request_id in self.server.log())
        lines = [json.loads(line) for line in self.server.log().splitlines()]
        self.assertEqual([(l["method"], l["status"]) for l in lines if l.get("request_id") == request_id],
                         [("Generate", "OK")])
        self.assertNotIn("hush", self.server.log() + self.server.http("/metrics")[1])
        for series in ('undercroft_calls_total{method="Generate",status="NOT_FOUND"}',
                       'undercroft_call_seconds_count{method="Generate"}',
                       'undercroft_dungeons_total{recipe="(text)"}',
                       'undercroft_pass_seconds_total{pass="rooms"}'):
            with self.subTest(series):  # A call is counted only after its reply has left.
                eventually(lambda: self.server.metric(series) > 0)
        for series in ('undercroft_calls_total{method="FindSeeds",status="UNAVAILABLE"}',
                       'undercroft_call_seconds_count{method="FindSeeds"}',
                       'undercroft_backtracks_total{recipe="ruins"}'):
            self.assertIn(series, self.server.http("/metrics")[1], "a common series is there before its first event")

    def test_the_metrics_port_reads_no_endless_request(self):
        host, port = self.server.metrics_address.split(":")
        filler = b"a" * 2**16
        for start, piece, status in [
            (b"POST /metrics HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n", b"10000\r\n" + filler + b"\r\n", b"405"),
            (b"PUT /metrics HTTP/1.1\r\n\r\n", filler, b"405"),
            (b"GET /", filler, b"400"),
            (b"GET /metrics HTTP/1.1\r\nName: ", filler, b"400"),
            (b"GET /metrics HTTP/1.1\r\n", b"Name: value\r\n" * 5000, b"400"),
        ]:
            with self.subTest(start), socket.create_connection((host, int(port)), timeout=30) as peer:
                peer.sendall(start)
                with self.assertRaises(ConnectionError):
                    for _ in range(1024):  # 64 MiB, far more than the sockets hold.
                        peer.sendall(piece)
                self.assertEqual(peer.recv(12), b"HTTP/1.1 " + status)
        self.assertEqual([self.server.http(path)[0] for path in ("/healthz", "/readyz?verbose", "/")], [200, 200, 404])

    def test_a_port_in_use_stops_another_server(self):
        for flags in (["--listen", self.server.address],
                      ["--listen", self.server.address.replace("127.0.0.1", "localhost")],
                      ["--listen", "127.0.0.1:0", "--metrics-listen", self.server.metrics_address]):
            second = run("undercroft-server", *flags)
            self.assertEqual(second.returncode, 1)
            self.assertIn("in use", second.stderr)


class Pressure(unittest.TestCase):
    def test_a_full_class_refuses_its_own_calls_only_and_work_stops_with_its_caller(self):
        with Server("--workers", 1, "--bulk-calls", 1) as server, connect(server) as channel:
            for leave in ("cancel", "vanish", "deadline"):
                with connect(server) as other:
                    bulk = analyze(other, timeout=5 if leave == "deadline" else 60)
                    eventually(lambda: server.metric(BULK_CALLS) == 1)
                    self.assertEqual(failure(lambda: next(analyze(channel)))[0], "UNAVAILABLE")
                    self.assertTrue(generate(channel).digest)
                    self.assertEqual(health(channel), "SERVING")
                    {"cancel": bulk.cancel, "vanish": other.close, "deadline": lambda: None}[leave]()
                    eventually(lambda: server.metric(BULK_CALLS) == 0, 15)

    def test_no_call_outlasts_the_limit(self):
        with Server("--max-call-seconds", 1) as server, connect(server) as channel:
            code, text = failure(lambda: list(analyze(channel)))
            self.assertEqual(code, "DEADLINE_EXCEEDED")
            self.assertIn("limit of 1 seconds", text)

    def test_stalled_readers_hold_no_worker_and_bounded_memory(self):
        with Server("--workers", 1, "--unread-mib", 8) as server, connect(server) as channel:
            stalled = []
            while server.metric("undercroft_stalled_calls_dropped_total") == 0:
                self.assertLess(len(stalled), 40)
                connection = self.enterContext(connect(server))
                stalled.append(stream(connection, overrides=HUGE))
                eventually(lambda: server.metric(
                    'undercroft_calls_total{method="GenerateStream",status="OK"}') == len(stalled))
                self.assertLessEqual(server.metric("undercroft_unread_bytes"), 8 * 2**20)
                self.assertTrue(generate(channel).digest)
            self.assertEqual(failure(lambda: list(stalled[0]))[0], "CANCELLED")
            self.assertEqual(len(list(stalled[-1])[-1].dungeon.rooms), 2000)
            for call in stalled:
                call.cancel()
            eventually(lambda: server.metric("undercroft_unread_bytes") == 0)

    def test_callers_who_never_send_are_dropped(self):
        release = threading.Event()
        self.addCleanup(release.set)

        def nothing():
            release.wait(60)
            yield b""

        with Server("--workers", 1, "--queue", 0, "--stall-seconds", 2) as server, connect(server) as channel:
            silent = [channel.stream_unary(SERVICE + "Generate").future(nothing(), timeout=60) for _ in range(20)]
            self.assertTrue(generate(channel).digest)
            self.assertEqual({failure(call.result)[0] for call in silent}, {"CANCELLED"})


class Lifetime(unittest.TestCase):
    def test_sigterm_reports_not_ready_and_serves_on_through_the_delay(self):
        with Server("--drain-delay-seconds", 600) as server, connect(server) as channel:
            server.process.terminate()
            eventually(lambda: health(channel) == "NOT_SERVING")
            self.assertEqual(health(channel, "liveness"), "SERVING")
            self.assertTrue(generate(channel).digest)
            server.stop(signal.SIGKILL)

    def test_the_drain_ends_watches_takes_no_more_calls_and_finishes_open_ones(self):
        with Server("--drain-delay-seconds", 1, "--drain-seconds", 600) as server, connect(server) as channel:
            watch = health(channel, watch=True)
            self.assertEqual(next(watch), "SERVING")
            self.assertEqual(run("undercroft-server", "--probe", "--metrics-listen", server.metrics_address).returncode, 0)
            unread = stream(channel, overrides=HUGE)
            next(unread)
            server.process.terminate()
            self.assertEqual(next(watch), "NOT_SERVING")
            self.assertEqual(failure(lambda: next(watch))[0], "UNAVAILABLE")

            eventually(lambda: not server.accepts_connections())
            with connect(server) as late:
                self.assertEqual(failure(lambda: generate(late))[0], "UNAVAILABLE")
            self.assertEqual((server.http("/readyz")[0], server.http("/healthz")[0]), (503, 200))
            self.assertEqual(run("undercroft-server", "--probe", "--metrics-listen", server.metrics_address).returncode, 1)
            self.assertEqual(len(list(unread)[-1].dungeon.rooms), 2000)
            self.assertEqual(server.process.wait(15), 0)

    def test_the_drain_ends_calls_that_outlast_it(self):
        with Server("--drain-seconds", 0) as server, connect(server) as channel:
            bulk = analyze(channel)
            eventually(lambda: server.metric(BULK_CALLS) == 1)
            self.assertEqual(server.stop(), 0)
            self.assertEqual(failure(lambda: list(bulk))[0], "UNAVAILABLE")

    def test_probes_are_served_on_both_address_families(self):
        with Server(metrics="[::]:0", env={"UNDERCROFT_METRICS_INSECURE": "true"}) as server:
            port = server.metrics_address.rpartition(":")[2]
            for host in ["127.0.0.1", "[::]"] + ["[::1]"] * has_ipv6_loopback():
                self.assertEqual(run("undercroft-server", "--probe", "--metrics-listen", f"{host}:{port}").returncode, 0)

    def test_an_idle_client_does_not_hold_up_the_exit(self):
        with Server("--drain-seconds", 600) as server:
            host, port = server.address.split(":")
            with socket.create_connection((host, int(port))) as idle:
                # HTTP/2's preface and empty settings. It will answer no ping.
                idle.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + bytes([0, 0, 0, 4, 0, 0, 0, 0, 0]))
                idle.recv(1024)
                server.process.terminate()
                self.assertEqual(server.process.wait(15), 0)

    def test_fragments_are_found_in_a_kubernetes_volume(self):
        volume = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (volume / "..2026/parts").mkdir(parents=True)
        (volume / "..2026/parts/nine.yaml").write_text("path: {steps: 9}\n")
        (volume / "..2026/short.yaml").write_text("extends: [crypt, parts/nine]\n")
        for link, target in {"..data": "..2026", "parts": "..data/parts", "short.yaml": "..data/short.yaml",
                             "parts/itself": ".", "parts/top": volume}.items():
            (volume / link).symlink_to(target)
        for directory in (volume, f"{volume}/"):
            with Server("--recipes", directory) as server, connect(server) as channel:
                self.assertEqual(len(generate(channel, recipe="short").critical_path), 10)

    def test_recipes_come_from_a_directory_named_in_the_environment(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "short.yaml").write_text("extends: crypt\npath: {steps: 9}\n")
        with Server(env={"UNDERCROFT_RECIPES": str(folder)}) as server, connect(server) as channel:
            self.assertEqual(len(generate(channel, recipe="short").critical_path), 10)
        (folder / "short.yaml").write_text("extends: crypt\npath: {stepz: 9}\n")
        for directory, cause in ((folder, "short.yaml:2"), (folder / "missing", "missing")):
            result = run("undercroft-server", "--listen", "127.0.0.1:0", "--recipes", directory)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)
