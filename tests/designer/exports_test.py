"""What every export has in common: the choice of format, and care for files and for text."""

import json
import os
import signal
import subprocess
import time
import unittest
import xml.etree.ElementTree as xml

from command import BINARY, HOSTILE, CommandTest


class ExportsTest(CommandTest):
    def test_a_hostile_name_stays_text(self):
        dungeon = self.save("--seed", HOSTILE)
        dungeon["recipe"] = HOSTILE
        for room in dungeon["rooms"]:
            if room["id"] not in dungeon["criticalPath"]:
                room["role"] = "<script>"
        self.write("saved.json", json.dumps(dungeon))
        picture = xml.fromstring(self.run_command("export", "saved.json", "--format", "svg").stdout)
        self.assertEqual(picture[0].text, f"{HOSTILE}, seed {HOSTILE}")
        self.assertIn(" <script>", "".join(picture.itertext()))
        self.assertFalse([element for element in picture.iter() if "script" in element.tag])
        tiled = self.json_of("export", "saved.json", "--format", "tmj")
        self.assertIn({"name": "seed", "type": "string", "value": HOSTILE}, tiled["properties"])

    def test_a_saved_dungeon_exports_as_its_spec_does(self):
        self.save("--seed", 7)
        for kind in "ascii", "svg", "tmj", "tmx", "html":
            self.assertEqual(
                self.run_command("export", "saved.json", "--format", kind).stdout,
                self.run_command("generate", "--seed", 7, "--format", kind).stdout,
            )

    def test_a_book_says_when_it_lacks_its_recipe(self):
        book = ["export", "saved.json", "--format", "html"]
        self.save("--seed", 1, "--set", "locks.count=1")
        self.assertEqual(self.run_command(*book).stderr, "")
        mine = self.write("mine.yaml", "extends: crypt\nlocks: {count: 1}\n")
        self.save("--seed", 1, "--recipe", mine)
        self.assertIn("give it with --recipe", self.run_command(*book).stderr)
        self.assertEqual(self.run_command(*book, "--recipe", mine).stderr, "")

    def test_an_extension_that_names_no_format_is_refused(self):
        self.save("--seed", 1)
        self.write("map.pdf", "precious")
        for command in ["generate", "--seed=1"], ["export", "saved.json"]:
            for name in "map.jpg", "map.pdf":
                refusal = self.run_command(*command, "-o", name, code=2).stderr
                self.assertIn(name[3:], refusal)
                self.assertIn("png, svg, html, tmj, tmx, dd2vtt", refusal)
            for flags in ["map.TXT"], ["map"], ["map.level", "--format=ascii"]:
                self.run_command(*command, "-o", *flags)
                self.assertTrue((self.folder / flags[0]).read_text().startswith("###"))
        self.assertEqual((self.folder / "map.pdf").read_text(), "precious")
        self.assertFalse((self.folder / "map.jpg").exists())

    def test_an_option_that_the_format_cannot_honour_is_refused(self):
        self.save("--seed", 1)
        for flags in ["-o", "a.html", "--map-only"], ["-o", "a.html", "--cell-pixels=9"], ["-o", "a.png", "--recipe=crypt"]:
            self.assertIn("book", self.run_command("export", "saved.json", *flags, code=2).stderr)

    def test_a_failed_export_leaves_files_whole(self):
        dungeon = self.save("--seed", 1)
        refusal = self.run_command("export", "saved.json", "-o", "./saved.json", code=2)
        self.assertIn("lost", refusal.stderr)
        dungeon["rows"][0] = "." * dungeon["width"]
        self.write("saved.json", json.dumps(dungeon))
        self.write("map.png", "precious")
        refusal = self.run_command("export", "saved.json", "-o", "map.png", code=2)
        self.assertIn("breaks a guarantee", refusal.stderr)
        self.assertEqual((self.folder / "map.png").read_text(), "precious")

    def test_no_file_is_replaced_that_the_user_did_not_name(self):
        self.save("--seed", 1)
        self.run_command("export", "saved.json", "-o", "map.tmj")
        (art,) = self.folder.glob("*.png")
        art.write_text("my own art")
        self.run_command("export", "saved.json", "-o", "map.tmj")
        self.run_command("generate", "--seeds", "1..2", "-o", "{seed}.tmj")
        self.assertEqual(art.read_text(), "my own art")
        art.unlink()
        art.symlink_to("elsewhere.png")
        self.run_command("export", "saved.json", "-o", "map.tmj")
        self.assertFalse((self.folder / "elsewhere.png").exists())

    def test_a_map_that_goes_down_a_pipe_is_one_file(self):
        os.mkfifo(self.folder / "pipe.tmj")
        with subprocess.Popen([BINARY, "generate", "--seed=1", "-o", "pipe.tmj"], cwd=self.folder):
            tiled = json.loads((self.folder / "pipe.tmj").read_text())
        self.assertTrue(tiled["tilesets"][0]["image"].startswith("data:image/png"))
        self.assertEqual(list(self.folder.glob("*.png")), [])

    def test_an_interrupted_export_leaves_an_existing_file_whole(self):
        self.save("--seed", 1)
        self.write("map.png", "precious")
        arguments = [BINARY, "export", "saved.json", "--cell-pixels", "80", "-o", "map.png"]
        for stop in signal.SIGTERM, signal.SIGKILL:
            with subprocess.Popen(arguments, cwd=self.folder) as export:
                time.sleep(0.1)
                export.send_signal(stop)
            self.assertEqual(export.returncode, -stop)
            self.assertEqual((self.folder / "map.png").read_text(), "precious")


if __name__ == "__main__":
    unittest.main()
