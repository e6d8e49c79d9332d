"""Checks `analyze` and `find` against the dungeons themselves."""

import collections
import html.parser
import json
import statistics
import unittest

from command import HOSTILE, RECIPES, CommandTest

THREE_VAULTS = "rules:\n  three: {rooms: {is: vault}, count: {min: 3, max: 3}}\n"
# Each is easy alone.
SHRINES = "rules.shrines={rooms: {is: shrine}, count: {min: 5}}"
APART = "rules.apart={rooms: {is: shrine}, distance: {to: {is: shrine}, min: 6}}"
INNOCENT = "rules.innocent={rooms: {is: cell}, count: {min: 1}}"


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.sources, self.text = collections.Counter(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


class AnalysisTest(CommandTest):
    def analyze(self, *arguments):
        return self.json_of("analyze", "--format", "json", *arguments)

    def dungeons(self, *arguments):
        lines = self.run_command("generate", "--format", "json", *arguments).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def test_distributions_are_those_of_the_dungeons(self):
        def exits(dungeon):
            ends = [link[end] for link in dungeon["links"] for end in ("fromRoom", "toRoom")]
            return collections.Counter(ends)

        def percent(rooms, dungeon):
            return int(100 * rooms / len(dungeon["rooms"]) + 0.5)

        def dead_ends(dungeon):
            path = dungeon["criticalPath"]
            return sum(n == 1 and room not in path for room, n in exits(dungeon).items())

        metrics = {
            "rooms": lambda d: len(d["rooms"]),
            "loops": lambda d: len(d["links"]) - len(d["rooms"]) + 1,
            "linearity": lambda d: percent(len(d["criticalPath"]), d),
            "branching": lambda d: percent(sum(n > 2 for n in exits(d).values()), d),
            "dead_ends": dead_ends,
        }
        dungeons = self.dungeons("--seeds", "1..70")
        analysis = self.analyze("--seeds", "1..70")
        found = {d["metric"]: d for d in analysis["distributions"]}
        for name, read in metrics.items():
            values = [read(dungeon) for dungeon in dungeons]
            self.assertEqual(
                [found[name][key] for key in ("min", "median", "max")],
                [min(values), statistics.median_low(values), max(values)],
                name,
            )
            self.assertAlmostEqual(found[name]["mean"], statistics.mean(values), delta=0.006)
        last = [d["rooms"][d["criticalPath"][-1] - 1]["tension"] for d in dungeons]
        self.assertEqual(analysis["tensionCurve"][-1]["median"], statistics.median_low(last))
        self.assertEqual(sum(cell["count"] for cell in analysis["expressiveRange"]["cells"]), 70)

    def test_every_recipe_has_variety_and_a_dull_one_is_seen_to_have_little(self):
        for recipe in RECIPES:
            analysis = self.analyze("--recipe", recipe, "--seeds", "1..500")
            self.assertGreaterEqual(analysis["variety"]["uniqueGraphs"], 495, recipe)
        dull = self.write(
            "dull.yaml",
            "extends: crypt\npath: {steps: 4}\nbranches: {rooms: 0, loops: 0}\nlocks: {count: 0}\n"
            "rules: {somewhere_to_rest: null}\n",
        )
        variety = self.analyze("--recipe", dull, "--seeds", "1..500")["variety"]
        self.assertLess(variety["distinctGraphs"], 250)

    def test_rules_that_clash_are_named_with_their_seeds_on_any_number_of_threads(self):
        planted = ["--set", SHRINES, "--set", APART, "--set", INNOCENT]
        analysis = self.analyze("--seeds", "1..100", *planted, "--jobs", 1)
        self.assertEqual(analysis, self.analyze("--seeds", "1..100", *planted, "--jobs", 5))
        clash = analysis["interactions"][0]
        self.assertEqual(clash["rules"], ["apart", "shrines"])
        self.assertTrue(4 <= clash["affected"] == len(clash["seeds"]) < 100)
        for seed in clash["seeds"][:3]:
            costs = self.analyze("--seeds", f"{seed}..{seed}", *planted)["rules"]
            self.assertIn(costs[0]["rule"], clash["rules"])
            self.assertGreater(int(costs[0]["backtracks"]), 100)
        for alone in SHRINES, APART:
            clashes = self.analyze("--seeds", "1..100", "--set", alone)["interactions"]
            self.assertFalse({"apart", "shrines"} & {r for c in clashes for r in c["rules"]})

    def test_a_rule_that_never_selects_a_room_is_named(self):
        idle = "rules.idle={rooms: {is: boss, place: branch}, exits: {max: 2}}"
        rules = self.analyze("--seeds", "1..100", "--set", idle)["rules"]
        self.assertEqual([rule["rule"] for rule in rules if rule["neverSelects"]], ["idle"])

    def test_the_page_stands_alone_and_names_stay_text(self):
        seeds = ["--seeds", "1..200", "--seed-prefix", HOSTILE + "\x1b[2J"]
        page = Page(self.run_command("analyze", *seeds, "--format", "html").stdout)
        self.assertIn(HOSTILE, page.text)
        self.assertNotIn("script", page.tags)
        self.assertGreater(page.tags["svg"], 10)
        self.assertGreater(page.tags["img"], 0)
        self.assertTrue(all(source.startswith("data:image/png") for source in page.sources))
        self.assertNotIn("\x1b", self.run_command("analyze", *seeds).stdout)

    def test_find_lists_the_seeds_that_meet_the_rules_in_order(self):
        expected = [
            dungeon["seed"]
            for dungeon in self.dungeons("--seeds", "1..150", "--seed-prefix", "s")
            if [room["role"] for room in dungeon["rooms"]].count("vault") == 3
        ]
        self.assertTrue(3 < len(expected) < 150)
        where = self.write("where.yaml", "\ufeff" + THREE_VAULTS.replace("\n", "\r\n"))
        find = ["find", "--seeds", "1..150", "--seed-prefix", "s", "--where", where]
        for jobs in 1, 4:
            self.assertEqual(self.run_command(*find, "--jobs", jobs).stdout.split(), expected)
        self.assertEqual(self.run_command(*find, "--limit", 3).stdout.split(), expected[:3])

    def test_find_says_when_there_is_none_and_where_a_rule_is_wrong(self):
        find = ["find", "--seeds", "1..40", "--where"]
        none = self.write("none.yaml", THREE_VAULTS.replace("3", "9"))
        self.assertIn("no seed", self.run_command(*find, none, code=1).stderr)
        wrong = self.write("wrong.yaml", THREE_VAULTS.replace("vault", "valut"))
        self.assertRegex(self.run_command(*find, wrong, code=2).stderr, "wrong.yaml:2:.*vault")

    def test_the_extension_chooses_the_report_and_an_unknown_one_is_refused(self):
        analyze = ["analyze", "--seeds", "1..2", "-o"]
        self.write("report.pdf", "precious")
        self.assertIn("text, json, html", self.run_command(*analyze, "report.pdf", code=2).stderr)
        self.assertEqual((self.folder / "report.pdf").read_text(), "precious")
        for kind, *flags in ["text", "a.txt"], ["json", "a.JSON"], ["html", "a.html"], ["json", "a.pdf", "--format=json"]:
            self.run_command(*analyze, *flags)
            expected = self.run_command(*analyze, "-", "--format", kind).stdout
            self.assertEqual((self.folder / flags[0]).read_text(), expected)

    def test_what_cannot_be_swept_is_refused_at_once(self):
        tiny = ["--seeds", "1..1000000", "--set", "map.width=12", "--set", "map.height=12"]
        for command in ["analyze"], ["find", "--where", self.write("where.yaml", THREE_VAULTS)]:
            too_many = self.run_command(*command, "--seeds", "0..1000000", code=2)
            self.assertIn("limit", too_many.stderr)
            self.assertIn("too small", self.run_command(*command, *tiny, code=2).stderr)


if __name__ == "__main__":
    unittest.main()
