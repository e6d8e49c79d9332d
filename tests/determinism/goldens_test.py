"""Tests goldens.sh itself, with a stand-in for the generator."""

import os
import pathlib
import subprocess
import tempfile
import unittest

SCRIPT = pathlib.Path(__file__).with_name("goldens.sh")


class GoldensTest(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "tests").mkdir()
        (self.folder / "released.txt").write_text("# none\n")
        self.generate(1, "first")
        self.assertEqual(self.run_script("update").returncode, 0)

    def generate(self, version, dungeon):
        driver = self.folder / "tests/undercroft-digests"
        driver.write_text(f"#!/bin/sh\necho generator {version}\necho {dungeon}\n")
        driver.chmod(0o755)

    def run_script(self, command):
        environment = {**os.environ, "GOLDENS_DIR": str(self.folder)}
        return subprocess.run(
            [SCRIPT, self.folder, command], env=environment, capture_output=True, text=True
        )

    def test_an_unreleased_version_changes_once_its_goldens_do(self):
        self.generate(1, "second")
        self.assertIn("have changed", self.run_script("check").stderr)
        self.assertEqual(self.run_script("release").returncode, 1)
        self.assertEqual(self.run_script("update").returncode, 0)
        self.assertEqual(self.run_script("check").returncode, 0)

    def test_a_released_version_cannot_change_even_with_edited_goldens(self):
        self.assertEqual(self.run_script("release").returncode, 0)
        self.assertEqual(self.run_script("check").returncode, 0)
        self.generate(1, "second")
        self.assertEqual(self.run_script("update").returncode, 1)
        self.assertIn("first", (self.folder / "goldens.txt").read_text())
        (self.folder / "goldens.txt").write_text("generator 1\nsecond\n")
        result = self.run_script("check")
        self.assertEqual(result.returncode, 1)
        self.assertIn("version 1 is released", result.stderr)

    def test_a_new_version_may_differ(self):
        self.run_script("release")
        self.generate(2, "second")
        self.assertEqual(self.run_script("update").returncode, 0)
        self.assertEqual(self.run_script("check").returncode, 0)


if __name__ == "__main__":
    unittest.main()
