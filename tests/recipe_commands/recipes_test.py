"""`undercroft recipes`, `undercroft check`, and the recipes in the docs. Takes the program's path."""

import json
import pathlib
import re
import subprocess
import sys
import tempfile
import textwrap
import unittest

PROGRAM = pathlib.Path(sys.argv[1]).resolve()
PAGES = [pathlib.Path("README.md"), *sorted(pathlib.Path("docs").glob("*.md"))]


class RecipesTest(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def save(self, text, name="mine.yaml"):
        (self.folder / name).write_text(text)

    def undercroft(self, *words, code=0):
        done = subprocess.run([PROGRAM, *words], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, code, done.stdout + done.stderr)
        return done

    def digests(self, recipe, *flags, code=0):
        return self.undercroft("generate", f"--recipe={recipe}", "--seeds=1..3", "--format=digest", *flags, code=code)

    def test_every_recipe_in_the_docs_does_what_its_page_says(self):
        """A block with `extends` is a whole recipe. Its first line may be `# NAME.yaml`, for later
        blocks to extend, or `# Refused: TEXT`."""
        ran = 0
        for page in filter(pathlib.Path.exists, PAGES):
            for block in map(textwrap.dedent, re.findall(r"```yaml\n(.*?)```", page.read_text(), re.S)):
                if named := re.match(r"# (\w+\.yaml)\n", block):
                    self.save(block, named[1])
                if not re.search(r"^extends:", block, re.M):
                    continue
                ran += 1
                self.save(block, "example.yaml")
                with self.subTest(page=str(page), example=block):
                    if refused := re.match(r"# Refused: (.*)", block):
                        self.assertIn(refused[1], self.digests("example.yaml", code=2).stderr)
                    else:
                        lines = self.digests("example.yaml").stdout.splitlines()  # One for each floor.
                        self.assertEqual({line.split()[0] for line in lines}, {"1", "2", "3"})
        self.assertGreater(ran, 5)

    def test_the_docs_name_every_key(self):
        docs = "".join(page.read_text() for page in pathlib.Path("docs").glob("recipe*.md"))
        keys = set()

        def collect(schema):
            if isinstance(schema, dict):
                keys.update(schema.get("properties", {}))
                inner = [*schema.get("properties", {}).values(), *schema.get("definitions", {}).values()]
                for part in [*inner, *schema.get("anyOf", []), schema.get("additionalProperties")]:
                    collect(part)

        collect(json.loads(self.undercroft("recipes", "--schema").stdout))
        self.assertIn("walk_to_nearby", keys)
        self.assertEqual(keys - set(re.findall(r"[\w$]+", docs)), set())

    def test_the_list_has_the_built_in_recipes_and_those_of_a_directory(self):
        self.save("extends: crypt\ndescription: \"Mine \\e[2J\"")
        lines = self.undercroft("recipes", "--recipes=.").stdout.splitlines()
        self.assertEqual([line.split()[0] for line in lines], ["caverns", "crypt", "descent", "keep", "mine", "ruins", "temple"])
        self.assertIn("Mine \\u001b[2J", lines[4])

    def test_a_printed_recipe_gives_the_same_dungeons(self):
        for recipe in json.loads(self.undercroft("recipes", "--format=json").stdout)["recipes"]:
            for form in ("yaml", "json"):
                self.save(self.undercroft("recipes", recipe["name"], f"--format={form}").stdout, f"copy.{form}")
                self.assertEqual(self.digests(f"copy.{form}", f"--fingerprint={recipe['fingerprint']}").stdout,
                                 self.digests(recipe["name"]).stdout)

    def test_key_order_changes_no_dungeon(self):
        for name in ("crypt", "caverns", "ruins", "keep", "temple"):
            text = self.undercroft("recipes", name, "--format=json").stdout
            self.save(json.dumps(json.loads(text, object_pairs_hook=lambda pairs: dict(pairs[::-1]))), "turned.json")
            self.assertEqual(self.digests("turned.json").stdout, self.digests(name).stdout)

    def test_a_mistake_in_a_parent_is_given_with_its_own_file_and_line(self):
        self.save("extends: crypt\npath:\n  step: 9\n", "parent.yaml")
        self.save("extends: parent.yaml\n")
        self.save("kept", "out.yaml")
        for command in (["check", "mine.yaml"], ["recipes", "mine.yaml", "-o", "out.yaml"]):
            self.assertIn('parent.yaml:3: path.step: unknown key "step"; did you mean "steps"?',
                          self.undercroft(*command, code=2).stderr)
        self.assertEqual((self.folder / "out.yaml").read_text(), "kept")
        problem = json.loads(self.undercroft("check", "mine.yaml", "--format=json", code=2).stdout)["problem"]
        self.assertEqual((problem["file"], problem["line"], problem["key"]), ("parent.yaml", 3, "path.step"))

    def test_a_proved_conflict_stops_check_and_generate_but_still_prints(self):
        self.save("extends: crypt\nrules: {hoard: {rooms: {is: vault}, count: {min: 6}}}")
        conflict = "the rules hoard and vaults_apart cannot hold together"
        self.assertIn(conflict + " (proved)", self.undercroft("check", "mine.yaml", code=2).stdout)
        self.assertIn(conflict, self.digests("mine.yaml", code=2).stderr)
        self.assertIn("hoard:", self.undercroft("recipes", "mine.yaml").stdout)

    def test_generate_gives_the_explanation_of_check_once_for_any_number_of_seeds(self):
        for text, code, cause in [
            ("locks: {count: 0}\nrules: {a: {rooms: {is: boss}, exits: {is: locked, min: 1}}}", 2, "locks.count"),
            ("map: {width: 30, height: 30}", 2, "map.width"),
            ("rules: {a: {rooms: {is: entry}, exits: {min: 30}}}", 1, "rules.a"),
        ]:
            self.save("extends: crypt\n" + text)
            reply = self.undercroft("check", "mine.yaml", "--tries=1", "--format=json", code=code).stdout
            explanation = json.loads(reply)["explanation"]
            self.assertIn((cause, "mine.yaml", 2, False),
                          [(part["key"], part["file"], part["line"], part["inherited"]) for part in explanation["causes"]])
            printed = self.undercroft("check", "mine.yaml", "--tries=1", code=code)
            generated = self.undercroft("generate", "--recipe=mine.yaml", "--seeds=8..9", "--jobs=1", code=code)
            for output in (printed.stdout + printed.stderr, generated.stderr):
                self.assertEqual(output.count(explanation["text"]), 1, output)
            self.digests("mine.yaml", *(f"--set={each}" for each in explanation["changes"][0]["overrides"]))

    def test_check_warns_of_what_is_never_used_and_still_succeeds(self):
        self.save("extends: crypt\nroles:\n  study: {}\nproductions: {buildup: {hide: {rooms: cell, link: secret}}}")
        printed = self.undercroft("check", "mine.yaml", "--tries=0").stdout
        self.assertEqual(re.findall(r"(?m)^warning: (.*): never used", printed),
                         ["mine.yaml:3: roles.study", "mine.yaml:4: productions.buildup.hide"])

    def test_the_extension_of_a_printed_recipe_chooses_its_format(self):
        self.undercroft("recipes", "crypt", "-o", "copy.json")
        self.assertEqual(json.loads((self.folder / "copy.json").read_text())["name"], "crypt")
        self.assertIn("yaml, yml, json", self.undercroft("recipes", "crypt", "-o", "copy.pdf", code=2).stderr)
        self.assertFalse((self.folder / "copy.pdf").exists())

    def test_check_tells_a_sound_recipe_from_one_whose_map_is_too_small(self):
        self.assertIn("all 20 seeds", self.undercroft("check", "crypt", "--tries=20").stdout)
        self.assertIn("too small", self.undercroft("check", "crypt", "--set=map={width: 12, height: 12}", code=2).stderr)


unittest.main(argv=sys.argv[:1])
