"""Opens the exports as the programs that import them would."""

import json
import os
import re
import signal
import subprocess
import time
import unittest
import xml.etree.ElementTree as xml

from command import BINARY, HOSTILE, RECIPES, CommandTest
from dungeons import WALKABLE, tiles_of

TILE_TYPES = dict(
    zip("#.~:O+LSD", "rock floor water chasm pillar door locked_door secret_door drop".split())
)


class ExportsTest(CommandTest):
    def save(self, *arguments):
        self.run_command("generate", *arguments, "-o", "saved.json")
        return json.loads((self.folder / "saved.json").read_text())

    def draw_with_tiled(self, name, *arguments):
        """Returns the picture's size, and a function that reads the pixels of a block."""
        subprocess.run(
            ["tmxrasterizer", "--no-smoothing", *arguments, name, "drawn.ppm"],
            cwd=self.folder,
            env=os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": str(self.folder)},
            check=True,
        )
        data = (self.folder / "drawn.ppm").read_bytes()
        header = re.match(rb"P6\s(\d+) (\d+)\s255\s", data)
        width, pixels = int(header[1]), data[header.end() :]

        def block(left, top, side):
            starts = [3 * (y * width + left) for y in range(top, top + side)]
            return b"".join(pixels[start : start + 3 * side] for start in starts)

        return (width, int(header[2])), block

    def test_tiled_draws_every_tile_as_its_own_kind(self):
        for recipe in RECIPES:
            dungeon = self.save("--recipe", recipe, "--seed", 2)
            self.run_command("export", "saved.json", "-o", "map.tmj")
            size, block = self.draw_with_tiled("map.tmj", "--show-layer", "tiles")
            self.assertEqual(size, (16 * dungeon["width"], 16 * dungeon["height"]))
            glyph_of = {}
            for glyph in TILE_TYPES:
                looks = {block(16 * x, 16 * y, 16) for x, y in tiles_of(dungeon, glyph)}
                self.assertLessEqual(len(looks), 4 if glyph in "+D" else 1, glyph)  # They turn.
                for look in looks:
                    self.assertEqual(glyph_of.setdefault(look, glyph), glyph)
            for glyph, colour in ("#", "6b5f50"), (".", "fffdf6"):
                x, y = min(tiles_of(dungeon, glyph))
                self.assertEqual(block(16 * x + 8, 16 * y + 8, 1).hex(), colour)

    def test_tiled_draws_the_walls_of_a_map_in_one_file(self):
        dungeon = self.save("--seed", 2)
        self.write("alone.tmj", self.run_command("export", "saved.json", "--format", "tmj").stdout)
        _, block = self.draw_with_tiled("alone.tmj")
        floor = tiles_of(dungeon, WALKABLE)
        self.assertTrue(all(any(block(16 * x + 8, 16 * y + 8, 1)) for x, y in floor))
        self.assertFalse(any(block(8, 8, 1)))

    def test_a_tiled_map_holds_the_dungeon(self):
        dungeon = self.save("--recipe", "keep", "--seed", 5)
        tiled = self.json_of("export", "saved.json", "--format", "tmj", "--cell-pixels", 32)
        layers = {layer["name"]: layer for layer in tiled["layers"]}
        types = [tile["type"] for tile in tiled["tilesets"][0]["tiles"]]
        self.assertEqual(
            [types[(gid & 0xFFFF) - 1] for gid in layers["tiles"]["data"]],
            [TILE_TYPES[glyph] for glyph in "".join(dungeon["rows"])],
        )
        self.assertEqual(
            [(o["name"], o["x"] / 32, o["y"] / 32) for o in layers["entities"]["objects"]],
            [(e["name"], e["position"]["x"], e["position"]["y"]) for e in dungeon["entities"]],
        )
        for kind in "rooms", "links", "clusters":
            self.assertEqual(len(layers[kind]["objects"]), len(dungeon[kind]))
        ids = [o["id"] for layer in tiled["layers"] for o in layer.get("objects", [])]
        self.assertEqual(ids, list(range(1, tiled["nextobjectid"])))
        self.assertEqual([l["id"] for l in tiled["layers"]], list(range(1, tiled["nextlayerid"])))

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
        for kind in "ascii", "svg", "tmj":
            self.assertEqual(
                self.run_command("export", "saved.json", "--format", kind).stdout,
                self.run_command("generate", "--seed", 7, "--format", kind).stdout,
            )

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
