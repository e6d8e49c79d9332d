"""Runs of many floors, through the command line and a server."""

import json
import tempfile
import unittest
from pathlib import Path

from programs import HUGE, Server, cli, eventually, sets
from stock_client import SERVICE, connect, failure, generate, generate_pb2

RUN = """
extends: crypt
roles: {entry: {description: A draught blows here.}}
run:
  floors:
    - {}
    - {extends: caverns}
    - {roles: {entry: {description: The air is still.}}}
"""
BULK_CALLS = 'undercroft_admitted_calls{lane="bulk"}'


def stream_run(channel, **spec):
    request = generate_pb2.GenerateRunRequest(spec=spec)
    method = channel.unary_stream(SERVICE + "GenerateRun", None, generate_pb2.GenerateRunResponse.FromString)
    return method(request.SerializeToString(), timeout=120)


class CommandLine(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.recipe = self.folder / "run.yaml"
        self.recipe.write_text(RUN)
        self.saved = self.folder / "run.json"
        self.ok(self.generate("-o", self.saved))
        self.lines = self.saved.read_text().splitlines()

    def ok(self, result):
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def generate(self, *args):
        return cli("generate", "--recipe", self.recipe, "--seed", 7, *args)

    def test_a_saved_run_is_a_line_for_each_floor_and_its_stairs_meet(self):
        floors = [json.loads(line) for line in self.lines]
        self.assertEqual([(floor["floor"], floor["floors"]) for floor in floors], [(1, 3), (2, 3), (3, 3)])
        for above, below in zip(floors, floors[1:]):
            for axis in "xy":
                self.assertEqual(above["origin"][axis] + above["exitPoint"][axis],
                                 below["origin"][axis] + below["entryPoint"][axis])
        self.assertEqual(self.ok(self.generate("--floor", 2, "--format", "json")), self.lines[1] + "\n")
        digests = "".join(f"7 {floor['digest']}\n" for floor in floors)
        self.assertEqual(self.ok(self.generate("--format", "digest")), digests)
        streamed = self.generate("--format", "digest", "--stream")
        self.assertEqual(self.ok(streamed), digests)
        self.assertRegex(streamed.stderr, r"(?s)verify.*floor 1 of 3.*verify.*floor 2 of 3.*verify.*floor 3 of 3")
        both = cli("generate", "--recipe", self.recipe, "--seeds", "6..7", "--format", "digest")
        self.assertEqual(self.ok(both).splitlines()[3:], digests.splitlines())

    def test_exports_of_a_saved_run_are_those_of_its_spec(self):
        for args in (["--format", "svg"], ["--format", "ascii"], ["--format", "tmj", "--floor", 3],
                     ["--format", "svg", "--players"]):
            with self.subTest(args):
                self.assertEqual(self.ok(cli("export", self.saved, *args)), self.ok(self.generate(*args)))
        sheet = self.ok(self.generate("--format", "svg"))
        self.assertRegex(sheet, r"(?s)floor 1: \d+ rooms.*floor 2: \d+ rooms.*floor 3: \d+ rooms")
        rows = "\n".join(json.loads(self.lines[2])["rows"])
        self.assertTrue(self.ok(self.generate()).endswith(f"\nfloor 3\n{rows}\n"))

    def test_a_format_that_holds_one_floor_says_so_or_gives_a_file_for_each(self):
        first = self.generate("--format", "tmj")
        self.assertIn("floor 1 of 3", first.stderr)
        self.ok(self.generate("-o", self.folder / "made-{floor}.tmj"))
        self.ok(cli("export", self.saved, "-o", self.folder / "saved-{floor}.tmj"))
        for number, line in enumerate(self.lines, start=1):
            text = (self.folder / f"made-{number}.tmj").read_text()
            self.assertEqual(text, (self.folder / f"saved-{number}.tmj").read_text())
            floor, tiled = json.loads(line), json.loads(text)
            properties = {each["name"]: each["value"] for each in tiled["properties"]}
            self.assertEqual((properties["floor"], properties["origin_x"]), (number, floor["origin"]["x"]))
            markers = next(layer for layer in tiled["layers"] if layer["name"] == "markers")["objects"]
            entry = next(marker for marker in markers if marker["name"] == "entry")
            self.assertEqual(entry["x"], floor["entryPoint"]["x"] * tiled["tilewidth"])
        self.ok(self.generate("-o", self.folder / "{floor}.binpb"))
        self.assertIn("floor 2 of 3 alone", self.ok(cli("verify", self.folder / "2.binpb")))

    def test_a_book_quotes_its_own_floor_and_says_where_the_stairs_lead(self):
        book = self.ok(cli("export", self.saved, "--floor", 3, "--format", "html", "--recipe", self.recipe))
        self.assertIn("The air is still.", book)
        self.assertIn("lead up to floor 2", book)
        self.assertNotIn("A draught", book)
        self.assertNotIn("lead down", book)

    def test_verify_takes_the_run_as_a_whole(self):
        self.assertIn("3 floors", self.ok(cli("verify", self.saved, "--recipe", self.recipe)))
        floors = [json.loads(line) for line in self.lines]
        floors[1]["rooms"][0]["shape"] = "edited"
        self.saved.write_text("\r\n".join(json.dumps(floor, indent=0) for floor in floors))
        stale = cli("verify", self.saved)
        self.assertEqual(stale.returncode, 1)
        self.assertIn("floor 2 has been edited", stale.stdout)
        self.ok(cli("verify", self.saved, "--restamp", self.saved))
        self.ok(cli("verify", self.saved))

        self.saved.write_text(f"{self.lines[0]}\n{self.lines[2]}\n")
        gap = cli("verify", self.saved)
        self.assertEqual(gap.returncode, 1)
        self.assertIn("floor 3 follows floor 1", gap.stdout)
        self.saved.write_text(f"{self.lines[0]}\n{self.lines[1][:500]}")
        cut = cli("verify", self.saved)
        self.assertEqual(cut.returncode, 2)
        self.assertIn("dungeon 2: not a saved dungeon", cut.stderr)

    def test_a_floor_that_fails_leaves_every_file_as_it_was(self):
        self.recipe.write_text("{extends: crypt, run: {floors: [{}, {map: {width: 12, height: 12}}]}}")
        for pattern in ("old1.json", "old1.svg", "old1.txt", "old{floor}.json", "old{floor}.svg"):
            with self.subTest(pattern):
                old = self.folder / pattern.replace("{floor}", "1")
                old.write_text("kept")
                result = self.generate("-o", self.folder / pattern)
                self.assertEqual(result.returncode, 2)
                self.assertIn("floor 2: ", result.stderr)
                self.assertEqual(old.read_text(), "kept")

    def test_bad_usage_names_its_cause(self):
        for result, cause in (
            (self.generate("--floor", 4), "floors 1 to 3"),
            (cli("generate", "--seed", 1, "--floor", 2), "has no `run`"),
            (cli("export", self.saved, "--floor", 4), "no floor 4"),
            (cli("generate", "--seeds", "1..2", "-o", self.folder / "{floor}.json"), "needs {seed}"),
            (cli("verify", self.saved, "--restamp", self.folder / "run.binpb"), "as JSON"),
        ):
            self.assertEqual(result.returncode, 2, cause)
            self.assertIn(cause, result.stderr)

    def test_analyze_compares_the_floors(self):
        analyze = ["analyze", "--recipe", self.recipe, "--seeds", "1..5"]
        lines = self.ok(cli(*analyze, "--format", "json")).splitlines()
        self.assertEqual([json.loads(line)["floor"] for line in lines], [1, 2, 3])
        self.assertEqual(self.ok(cli(*analyze, "--format", "json", "--floor", 2)), lines[1] + "\n")
        for form in ("text", "html"):
            self.assertRegex(self.ok(cli(*analyze, "--format", form)), "(?s)Floors, with.*Floor 1 of 3.*Floor 3 of 3")


class Servers(unittest.TestCase):
    def test_every_road_gives_the_same_floor(self):
        with Server() as one, Server() as other, connect(one) as channel, connect(other) as elsewhere:
            events = stream_run(channel, seed="7", recipe_yaml=RUN)
            floors = [event.dungeon for event in events if event.HasField("dungeon")]
            self.assertEqual(generate(elsewhere, "7", recipe_yaml=RUN, floor=3), floors[2])
            self.assertEqual(generate(channel, "7", recipe_yaml=RUN, floor=3), floors[2])
            self.assertEqual(one.metric('undercroft_dungeons_total{recipe="(text)"}'), 4)
            args = ["generate", "--seed", 7, "--set", "run.floors=3", "--format", "json"]
            remote = cli(*args, "--server", f"{one.address},{other.address}")
            self.assertEqual(len(remote.stdout.splitlines()), 3, remote.stderr)
            self.assertEqual(remote.stdout, cli(*args).stdout)

    def test_a_long_run_is_bulk_work_that_holds_up_nothing_and_can_be_cancelled(self):
        long_run = [*HUGE, "run.floors=100"]
        with Server("--workers", 1, "--slow-workers", 1, "--bulk-calls", 1) as server, connect(server) as channel:
            running = stream_run(channel, seed="1", overrides=long_run)
            eventually(lambda: server.metric(BULK_CALLS) == 1)
            with connect(server) as second:
                self.assertTrue(generate(second).digest)
                status, text = failure(lambda: generate(second, "2", overrides=long_run, floor=100))
            self.assertEqual(status, "UNAVAILABLE")
            self.assertIn("bulk", text)
            self.assertEqual(cli("generate", "--seed", 1, *sets(["run.floors=3"]), "--format", "svg",
                                 "--server", server.address).returncode, 0)
            running.cancel()
            eventually(lambda: server.metric(BULK_CALLS) == 0)
            self.assertLess(server.metric('undercroft_dungeons_total{recipe="crypt"}'), 100)
