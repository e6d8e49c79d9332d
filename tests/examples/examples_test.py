"""Runs each of client/examples against one server."""

import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import unittest

from programs import BIN, Server

EXAMPLES = pathlib.Path("client/examples")
RECIPES = ("crypt", "caverns", "ruins", "keep")
SEED = "Gr\u00fc\u00dfe"


class ExamplesTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        recipes = cls.folder / "recipes"
        recipes.mkdir()
        (recipes / "delve.yaml").write_text("extends: crypt\nrun: {floors: [{}, {extends: ruins}]}\n")
        cls.address = cls.enterClassContext(Server("--recipes", recipes)).address

    def run_program(self, *command, code=0):
        environment = {**os.environ, "PYTHONPATH": str(self.folder), "PYTHONDONTWRITEBYTECODE": "1"}
        result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
        self.assertEqual(result.returncode, code, result.stdout + result.stderr)
        return result

    def dungeon(self, recipe, *arguments):
        command = [BIN / "undercroft", "generate", "--format=json", "--recipe", recipe, "--seed", SEED]
        return json.loads(self.run_program(*command, *arguments).stdout)

    def test_python_recomputes_the_digest_of_a_reply(self):
        plugin = "--plugin=protoc-gen-grpc_python=" + shutil.which("grpc_python_plugin")
        outputs = [f"--{kind}_out={self.folder}" for kind in ("python", "grpc_python")]
        self.run_program("protoc", "-Iproto", plugin, *outputs, *pathlib.Path("proto").rglob("*.proto"))
        fetch = [sys.executable, EXAMPLES / "python/fetch.py", self.address]
        for recipe in RECIPES:
            output = self.run_program(*fetch, recipe, SEED).stdout
            self.assertEqual(output, self.dungeon(recipe)["digest"] + " matches\n")
        self.assertIn("NOT_FOUND", self.run_program(*fetch, "nowhere", SEED, code=1).stderr)

    def test_python_recomputes_the_digest_of_a_file_and_notices_an_edit(self):
        settings = ["roles.boss.properties={music: Tod\u00e9sfuge}", "growth.lawn={terrain: grass}",
                    "terrains.grass.properties={slow: 2}"]
        dungeon = self.dungeon("keep", *(f"--set={setting}" for setting in settings))
        saved = self.folder / "saved.json"
        for code in (0, 1):
            saved.write_text(json.dumps(dungeon))
            self.run_program(sys.executable, EXAMPLES / "python/digest.py", saved, code=code)
            dungeon["entities"][-1]["group"] += 1

    def test_node_streams_the_same_dungeon(self):
        watch = ["node", EXAMPLES / "node/watch.mjs", "proto", self.address]
        result = self.run_program(*watch, "ruins", SEED)
        dungeon = self.dungeon("ruins")
        self.assertEqual(result.stdout.splitlines(), dungeon["rows"] + [dungeon["digest"]])
        self.assertIn(f"verify: {len(dungeon['rooms'])} rooms", result.stderr)
        self.assertIn("NOT_FOUND", self.run_program(*watch, "nowhere", SEED, code=1).stderr)

    def test_players_finish_a_match_on_the_node_server_with_only_views_and_deltas(self):
        serve = ["node", EXAMPLES / "node/match_server/server.mjs", "proto", self.address]
        self.assertIn("NOT_FOUND", self.run_program(*serve, "nowhere", SEED, "0", code=1).stderr)
        for recipe, more in (("crypt", set()), ("delve", {"FLOOR_CHANGED", "ARRIVED"})):
            with subprocess.Popen([*serve, recipe, SEED, "0"], stdout=subprocess.PIPE, text=True) as match:
                try:
                    url = re.search(r"http://[\d.:]+", match.stdout.readline())[0]
                    events = self.run_program("node", "tests/examples/match_players.mjs", url, SEED).stdout
                finally:
                    match.terminate()
            expected = {"EXIT_REACHED", "KEY_FOUND", "UNLOCKED", "REMOVED", "SEALED", "UNSEALED", "LEFT"}
            self.assertLessEqual(expected | more, set(events.split()))

    def test_a_late_join_that_fails_leaves_the_node_match_as_it_was(self):
        output = self.run_program("node", "tests/examples/late_join.mjs", self.address, SEED).stdout
        self.assertEqual(output, "ada bo\n")

    def test_the_match_server_guide_runs_as_written(self):
        blocks = re.findall(r"```js\n(.*?)```", pathlib.Path("docs/match-server.md").read_text(), re.DOTALL)
        script = self.folder / "try.mjs"
        script.write_text("".join(blocks).replace('"./client/', f'"{pathlib.Path.cwd().as_uri()}/client/'))
        output = self.run_program("node", script, self.address).stdout
        self.assertRegex(output, r"#\.+[^$]*\n(walk|blocked|enter)\nrefused: the way is sealed\nada and bo\n"
                                 r"from revision .*\nrefused: no stairs")

    def test_the_offline_game_makes_the_same_dungeon(self):
        dungeon = self.dungeon("caverns")
        output = self.run_program(BIN / "undercroft-example-offline", "caverns", SEED).stdout
        self.assertEqual(output.splitlines(), dungeon["rows"] + [dungeon["digest"]])

    def test_a_match_clears_every_floor_and_a_late_joiner_moves_no_wall(self):
        for recipe, floors in {**dict.fromkeys(RECIPES, "123"), "descent": "123456"}.items():
            log = self.run_program(BIN / "undercroft-example-match", self.address, recipe, SEED).stdout
            lines = re.findall(r"floor (\d): (.*): (\d) players, (\d+) entities, layout (\w+)", log)
            self.assertEqual([line[0] for line in lines if "finds the exit" in line[1]], list(floors))
            self.assertEqual(len({(line[0], line[4]) for line in lines}), len(floors))
            self.assertEqual(len({line[4] for line in lines}), len(floors))
            before, after, _ = (line for line in lines if line[0] == "2")
            self.assertEqual((before[2], after[1], after[2]), ("2", "cleric joins", "3"))
            self.assertNotEqual(before[3], after[3])


if __name__ == "__main__":
    unittest.main()
