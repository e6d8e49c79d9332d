"""Runs the command under test, whose path is the first argument."""

import json
import pathlib
import subprocess
import sys
import tempfile
import unittest

BINARY = str(pathlib.Path(sys.argv.pop(1)).resolve())
RECIPES = ["crypt", "caverns", "ruins", "keep", "temple"]
HOSTILE = "<script>\"&'</text>]]>"


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_command(self, *arguments, code=0):
        result = subprocess.run(
            [BINARY, *map(str, arguments)], cwd=self.folder, capture_output=True, text=True
        )
        self.assertEqual(result.returncode, code, result.stderr)
        return result

    def json_of(self, *arguments):
        return json.loads(self.run_command(*arguments).stdout)

    def save(self, *arguments):
        self.run_command("generate", *arguments, "-o", "saved.json")
        return json.loads((self.folder / "saved.json").read_text())

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name
