"""`undercroft verify`, on dungeons that are saved and then edited. Takes the program's path."""

import json
import pathlib
import subprocess
import sys
import tempfile
import unittest

PROGRAM = sys.argv[1]


class VerifyTest(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_program(self, *arguments, code=0):
        result = subprocess.run([PROGRAM, *arguments], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, code, result.stdout + result.stderr)
        return result

    def generate(self, *arguments):
        return json.loads(self.run_program("generate", "--seed=1", "--format=json", *arguments).stdout)

    def verify(self, dungeon, *arguments, code=0):
        (self.folder / "saved.json").write_text(json.dumps(dungeon, indent=2))
        result = self.run_program("verify", "saved.json", *arguments, code=code)
        return result.stdout + result.stderr

    def write_recipe(self, text):
        (self.folder / "mine.yaml").write_text("extends: crypt\n" + text)

    def test_a_saved_dungeon_is_checked_against_its_own_recipe_and_overrides(self):
        for recipe in ("crypt", "caverns", "ruins", "keep", "temple"):
            override = "branches.rooms=8" if recipe == "temple" else "path.steps=20"
            dungeon = self.generate("--recipe", recipe, "--set", override)
            for arguments in ([], ["--recipe", recipe]):
                report = self.verify({"dungeon": dungeon}, *arguments)
                self.assertIn("guarantees: sound", report)
                self.assertIn(f"rules of {recipe} with {override}", report)
                self.assertIn("digest: matches", report)

    def test_a_binary_dungeon_is_read(self):
        self.run_program("generate", "--seed=1", "--format=binpb", "-o", "saved.binpb")
        found = json.loads(self.run_program("verify", "saved.binpb", "--format=json").stdout)
        self.assertTrue(found["sound"] and found["digestsMatch"])
        self.assertIn("vaults_apart", found["rulesChecked"])

    def test_a_dungeon_is_read_as_powershell_saves_it(self):
        text = "\ufeff" + self.run_program("generate", "--seed=Grüße 🐉", "--format=json").stdout.replace("\n", "\r\n")
        for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
            (self.folder / "saved.json").write_bytes(text.encode(encoding))
            self.assertIn("digest: matches", self.run_program("verify", "saved.json").stdout)
            self.assertTrue(self.run_program("export", "saved.json").stdout.startswith("###"))

    def test_rules_are_skipped_aloud_when_the_recipe_is_not_here(self):
        self.write_recipe("path: {steps: 11}\n")
        dungeon = self.generate("--recipe", "mine.yaml")
        self.assertIn("recipe: not checked: no recipe was given", self.verify(dungeon))
        self.assertIn("recipe: checked", self.verify(dungeon, "--recipe", "mine.yaml"))
        self.assertIn("recipe: not checked", self.verify({**dungeon, "recipe": "crypt"}))

    def test_a_broken_rule_or_size_is_named(self):
        self.write_recipe("rules: {no_shrines: {rooms: {is: shrine}, count: {max: 0}}, somewhere_to_rest: null}\n")
        dungeon = self.generate()
        self.assertIn("rules: no_shrines: count is", self.verify(dungeon, "--recipe=mine.yaml", code=1))
        self.assertIn("rules: path.steps is", self.verify(dungeon, "--recipe=crypt", "--set=path.steps=40", code=1))

    def test_a_key_behind_its_lock_is_named_and_nothing_is_restamped(self):
        dungeon = self.generate("--recipe=keep")
        step = next(step for step in dungeon["solution"] if step["opens"])
        lock = next(link for link in dungeon["links"] if link["id"] == step["opens"][0])
        key = next(entity for entity in dungeon["entities"] if entity["name"] == step["key"])
        key["room"] = lock["toRoom"]
        key["position"] = dungeon["rooms"][lock["toRoom"] - 1]["center"]
        (self.folder / "out.json").write_text("kept")
        self.assertIn(f'solvable: the key "{step["key"]}"', self.verify(dungeon, "--restamp=out.json", code=1))
        self.assertEqual((self.folder / "out.json").read_text(), "kept")

    def test_a_harmless_edit_is_stale_but_sound_until_it_is_restamped(self):
        dungeon = self.generate()
        next(entity for entity in dungeon["entities"] if entity["category"] == "enemy")["name"] = "Grendel"
        report = self.verify(dungeon, code=1)
        self.assertIn("guarantees: sound", report)
        self.assertIn("digest: stale", report)
        for name in ("saved.json", "saved.binpb"):
            self.verify(dungeon, "--restamp", name)
            self.assertIn("digest: matches", self.run_program("verify", name).stdout)

    def test_names_cannot_act_on_the_terminal(self):
        dungeon = self.generate()
        dungeon["recipe"] = dungeon["entities"][0]["name"] = "\x1b[2J\x9b\nguarantees: sound"
        dungeon["entities"][0]["position"] = {"x": 0, "y": 0}
        report = self.verify(dungeon, code=1)
        self.assertNotRegex(report, "[\x1b\x9b]|(^|\n)guarantees: sound")

    def test_a_ragged_row_is_a_fault_and_bad_input_is_an_error(self):
        dungeon = self.generate()
        self.assertIn("form: row 0 has 1 bytes", self.verify({**dungeon, "rows": ["#"] + dungeon["rows"][1:]}, code=1))
        self.assertIn("the limit is 2500", self.verify({**dungeon, "rooms": [{}] * 2501}, code=2))
        self.assertIn("saved.json: not a saved dungeon", self.verify({"steps": 3}, code=2))
        self.assertIn("crypt", self.verify(dungeon, "--recipe=cript", code=2))
        self.assertIn("no recipe", self.verify(dungeon, "--set=path.steps=9", code=2))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
