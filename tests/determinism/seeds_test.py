"""Seeds as people type them, through the command line. Takes the program's path."""

import json
import subprocess
import sys
import unittest

PROGRAM = sys.argv[1]
SEEDS = [
    "0", "00", "0.0", "1", "-1", "+1", " 1", "4294967296", "18446744073709551615",
    "9007199254740992", "9007199254740993", "1" * 30, "1" * 29 + "2",
    "Gr\u00fc\u00dfe", "Gru\u0308\u00dfe", "gr\u00fc\u00dfe", "\U0001f3b2", 'a "b"\\\n', "null",
    "x" * 256, "x" * 255 + "y",
]


def generate(seed, *arguments):
    command = [PROGRAM, "generate", "--format=json", b"--seed=" + seed, *arguments]
    return subprocess.run(command, capture_output=True)


class SeedsTest(unittest.TestCase):
    def test_each_seed_gives_a_dungeon_of_its_own_and_comes_back_as_typed(self):
        for recipe in ("crypt", "caverns", "ruins", "keep", "temple"):
            layouts = set()
            for seed in SEEDS:
                result = generate(seed.encode(), "--recipe", recipe)
                self.assertEqual(result.returncode, 0, result.stderr)
                dungeon = json.loads(result.stdout)
                self.assertEqual(dungeon["seed"], seed)
                layouts.add(dungeon["layoutDigest"])
            self.assertEqual(len(layouts), len(SEEDS))

    def test_zero_and_negative_seeds_are_not_taken_for_none(self):
        for seed in (b"0", b"-1"):
            first, second = generate(seed), generate(seed)
            self.assertEqual((first.stdout, first.stderr), (second.stdout, b""))

    def test_a_seed_that_could_not_come_back_whole_is_refused(self):
        for seed, cause in ((b"x" * 257, b"256"), ("\u00fc".encode() * 129, b"256"), (b"\xff", b"UTF-8")):
            result = generate(seed)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
