"""Opens Tiled maps in Tiled, and reads them as an engine's importer would."""

import json
import os
import re
import subprocess
import unittest
import xml.etree.ElementTree as xml

from command import HOSTILE, RECIPES, CommandTest
from dungeons import WALKABLE, enclosed, tiles_of

TILE_TYPES = dict(
    zip("#.~:O+LSD", "rock floor water chasm pillar door locked_door secret_door drop".split())
)
CLOCKWISE = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
DIAGONAL_FLIP = 1 << 29


def properties_of(part):
    return {p["name"]: p["value"] for p in part.get("properties", [])}


def layers_of(tiled):
    return {layer["name"]: layer for layer in tiled["layers"]}


def id_of(gid):
    return (gid & 0xFFFF) - 1


class TiledTest(CommandTest):
    def run_tiled(self, *arguments):
        home = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR"], str(self.folder))
        environment = os.environ | home | {"QT_QPA_PLATFORM": "offscreen"}
        subprocess.run(arguments, cwd=self.folder, env=environment, check=True)

    def draw(self, name, *arguments):
        """Returns the picture's size, and a function that reads the pixels of a block."""
        self.run_tiled("tmxrasterizer", "--no-smoothing", *arguments, name, "drawn.ppm")
        data = (self.folder / "drawn.ppm").read_bytes()
        header = re.match(rb"P6\s(\d+) (\d+)\s255\s", data)
        width, pixels = int(header[1]), data[header.end() :]

        def block(left, top, across, down):
            starts = [3 * (y * width + left) for y in range(top, top + down)]
            return b"".join(pixels[start : start + 3 * across] for start in starts)

        return (width, int(header[2])), block

    def maps(self):
        """Each recipe's dungeon and its map. Between them they have every kind of tile."""
        glyphs = set()
        for recipe in RECIPES:
            # Inner doors and scenery would be drawn as other tiles than `rows` has.
            dungeon = self.save("--recipe", recipe, "--seed", 3) | {"terrains": [], "terrainRuns": []}
            self.write("saved.json", json.dumps(dungeon))
            self.run_command("export", "saved.json", "-o", "map.tmj")
            glyphs |= set("".join(dungeon["rows"]))
            yield dungeon, json.loads((self.folder / "map.tmj").read_text())
        self.assertEqual(glyphs, set(TILE_TYPES))

    def test_tiled_draws_both_formats_alike_and_every_tile_as_its_own_kind(self):
        glyph_of = {}
        for dungeon, _ in self.maps():
            self.run_command("export", "saved.json", "-o", "map.tmx")
            size, block = self.draw("map.tmj")
            self.assertEqual(size, (16 * dungeon["width"], 16 * dungeon["height"]))
            self.assertTrue(self.draw("map.tmx")[1](0, 0, *size) == block(0, 0, *size))
            for glyph in TILE_TYPES:
                for x, y in tiles_of(dungeon, glyph):
                    self.assertEqual(glyph_of.setdefault(block(16 * x, 16 * y, 16, 16), glyph), glyph)
        self.assertGreater(list(glyph_of.values()).count("#"), 30)

    def test_tiled_reads_the_same_data_from_both_formats(self):
        dungeon = self.save("--recipe", "keep", "--seed", HOSTILE + " Grüße", "--set", "growth.lawn={terrain: grass}")
        own = {"hit points": "1", "hit-points": "2", "Größe": HOSTILE + "\n\tGrüße"}
        dungeon["rooms"][0]["properties"] = [{"name": n, "value": v} for n, v in sorted(own.items())]
        enemy = next(e for e in dungeon["entities"] if e["category"] == "enemy")
        enemy["name"] = dungeon["seed"]
        self.write("saved.json", json.dumps(dungeon))
        read = {}
        for kind in "tmj", "tmx":
            self.run_command("export", "saved.json", "-o", f"map.{kind}")
            self.run_tiled("tiled", "--export-map", "json", f"map.{kind}", "read.json")
            read[kind] = json.loads((self.folder / "read.json").read_text())
        triggers = [l["name"] for l in read["tmx"]["layers"] if l.pop("properties", None)]
        self.assertEqual(triggers, ["clusters", "rooms", "links", "gates", "entities", "markers", "terrains"])
        self.assertTrue(read["tmx"] == read["tmj"])

        self.assertEqual(len(read["tmx"]["tilesets"][0]["wangsets"]), 4)
        self.assertEqual(properties_of(read["tmx"])["seed"], dungeon["seed"])
        layers = layers_of(read["tmx"])
        self.assertIn(enemy["name"], [o["name"] for o in layers["entities"]["objects"]])
        kept = {n: v for n, v in properties_of(layers["rooms"]["objects"][0]).items() if "properties" in n}
        self.assertCountEqual(kept.values(), own.values())
        self.assertEqual(kept["properties_hit_points"], "1")
        self.assertTrue(all(name.isascii() and name.isidentifier() for name in kept))

    def test_tiled_draws_the_walls_of_a_map_in_one_file(self):
        dungeon = self.save("--seed", 2)
        for kind in "tmj", "tmx":
            self.write(f"alone.{kind}", self.run_command("export", "saved.json", "--format", kind).stdout)
        size, walls = self.draw("alone.tmj")
        edges = [(x, y) for x, y in tiles_of(dungeon, WALKABLE) if dungeon["rows"][y - 1][x] == "#"]
        self.assertTrue(all(any(walls(16 * x + 8, 16 * y - 1, 1, 3)) for x, y in edges))
        self.assertFalse(any(walls(0, 0, 4, 4)))
        self.assertTrue(self.draw("alone.tmx")[1](0, 0, *size) == walls(0, 0, *size))

    def test_each_tile_is_on_its_layer_and_blocks_as_it_should(self):
        for dungeon, tiled in self.maps():
            layers, width = layers_of(tiled), dungeon["width"]
            tiles = {tile["id"]: tile for tile in tiled["tilesets"][0]["tiles"]}
            glyphs = "".join(dungeon["rows"])
            for i, glyph in enumerate(glyphs):
                gids = [layers[name]["data"][i] for name in ("tiles", "terrain", "gate_tiles")]
                expected = ["rock" if glyph == "#" else "floor"]
                expected += [TILE_TYPES[glyph] if glyph in group else None for group in ("~:O", "+LSD")]
                self.assertEqual([tiles[id_of(gid)]["type"] if gid else None for gid in gids], expected)
                stack = [tiles[id_of(gid)] for gid in gids if gid]
                self.assertEqual(all(properties_of(t)["walkable"] for t in stack), glyph in ".~+D")
                self.assertEqual(any("objectgroup" in t for t in stack), glyph not in ".~+D")
                if glyph in "+LSD":
                    sideways = glyphs[i - width] not in ".~" or glyphs[i + width] not in ".~"
                    self.assertEqual(bool(gids[2] & DIAGONAL_FLIP), sideways)

    def test_each_autotile_is_the_one_that_its_wang_set_gives_for_its_neighbours(self):
        for dungeon, tiled in self.maps():
            sets = {s["name"]: s["wangtiles"] for s in tiled["tilesets"][0]["wangsets"]}
            layers, width = layers_of(tiled), dungeon["width"]
            for glyph in "#~:O":
                own = {t["tileid"]: [colour == 1 for colour in t["wangid"]] for t in sets[TILE_TYPES[glyph]]}
                self.assertEqual(len({tuple(sides) for sides in own.values() if any(sides)}), 46)
                alike = tiles_of(dungeon, "#S" if glyph == "#" else glyph)
                for x, y in tiles_of(dungeon, glyph):
                    if x in (0, width - 1) or y in (0, dungeon["height"] - 1):
                        continue
                    near = [(x + dx, y + dy) in alike for dx, dy in CLOCKWISE]
                    wanted = [n and (i % 2 == 0 or near[i - 1] and near[(i + 1) % 8]) for i, n in enumerate(near)]
                    gid = layers["tiles" if glyph == "#" else "terrain"]["data"][y * width + x]
                    self.assertEqual(own.get(id_of(gid), [False] * 8), wanted)

    def test_the_objects_hold_the_dungeon_and_only_the_walls_are_solid(self):
        dungeon = self.save("--recipe", "keep", "--seed", 5)
        tiled = self.json_of("export", "saved.json", "--format", "tmj", "--cell-pixels", 32)
        layers = layers_of(tiled)
        self.assertEqual(
            [(o["name"], o["x"] / 32, o["y"] / 32) for o in layers["entities"]["objects"]],
            [(e["name"], e["position"]["x"], e["position"]["y"]) for e in dungeon["entities"]],
        )
        for kind in "rooms", "links", "clusters":
            self.assertEqual(len(layers[kind]["objects"]), len(dungeon[kind]))
        lines = [[{"x": p["x"] // 32, "y": p["y"] // 32} for p in o["polyline"]] for o in layers["walls"]["objects"]]
        self.assertEqual(enclosed(lines), tiles_of(dungeon, WALKABLE))
        objects = [o for layer in tiled["layers"] for o in layer.get("objects", [])]
        for part in objects:
            self.assertNotIn("polygon", part)
            self.assertEqual(properties_of(part)["godot_node_type"], "staticbody" if part["type"] == "wall" else "area")
        self.assertEqual([o["id"] for o in objects], list(range(1, tiled["nextobjectid"])))
        self.assertEqual([l["id"] for l in tiled["layers"]], list(range(1, tiled["nextlayerid"])))

    def test_art_for_the_nine_tile_image_is_left_to_the_maps_that_use_it(self):
        self.write("undercroft-tiles-16.png", "my own art")
        self.run_command("generate", "--seed", 1, "-o", "map.tmx")
        image = xml.parse(self.folder / "map.tmx").find("tileset/image").get("source")
        self.assertEqual((self.folder / image).read_bytes()[1:4], b"PNG")
        self.assertEqual((self.folder / "undercroft-tiles-16.png").read_text(), "my own art")


if __name__ == "__main__":
    unittest.main()
