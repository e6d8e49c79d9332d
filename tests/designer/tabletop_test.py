"""Opens what the players get to see: their picture, and a virtual tabletop's map."""

import base64
import json
import struct
import unittest
import xml.etree.ElementTree as xml

from command import RECIPES, CommandTest
from dungeons import WALKABLE, enclosed, tiles_of, without_secrets

SECRETIVE = ["--set", "branches.secret_chance=60"]


def closed_by(portals):
    closed = set()
    for portal in portals:
        if not portal["closed"]:
            continue
        a, b = portal["bounds"]
        xs = range(int(a["x"]), int(b["x"] + 0.5))
        closed |= {(x, y) for x in xs for y in range(int(a["y"]), int(b["y"] + 0.5))}
    return closed


def shut_doors(dungeon):
    """All but those that stand open until a lever is thrown."""
    ajar = [link for link in dungeon["links"] if link.get("shutBy") and not link.get("keys")]
    return tiles_of(dungeon, "+L") - {(at.get("x", 0), at.get("y", 0)) for link in ajar for at in link["gates"]}


class TabletopTest(CommandTest):
    def twins(self):
        """Saves pairs of dungeons as secret.json and plain.json, and yields each pair."""
        hidden_rooms = secret_loops = 0
        for recipe in RECIPES:
            for seed in 1, 2:
                secret = self.json_of("generate", "--recipe", recipe, "--seed", seed, *SECRETIVE, "--format", "json")
                plain = without_secrets(secret)
                self.write("secret.json", json.dumps(secret))
                self.write("plain.json", json.dumps(plain))
                rooms = len(secret["rooms"]) - len(plain["rooms"])
                hidden_rooms += rooms
                secret_loops += len(secret["links"]) - len(plain["links"]) - rooms
                yield secret, plain
        self.assertGreater(hidden_rooms, 0)
        self.assertGreater(secret_loops, 0)

    def tabletop(self, name, *flags):
        return self.json_of("export", name, "--format", "dd2vtt", "--cell-pixels", 2, *flags)

    def test_from_outside_a_secret_is_a_plain_wall(self):
        for secret, plain in self.twins():
            walled, never = self.tabletop("secret.json"), self.tabletop("plain.json")
            outside = tiles_of(plain, WALKABLE + ":")
            self.assertEqual(enclosed(never["line_of_sight"]), outside)
            self.assertEqual(closed_by(never["portals"]), shut_doors(plain))

            for line in never["line_of_sight"]:
                self.assertIn(line, walled["line_of_sight"])
            behind = enclosed(l for l in walled["line_of_sight"] if l not in never["line_of_sight"])
            near = {(x + dx, y + dy) for x, y in behind for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            self.assertFalse(near & outside)
            self.assertEqual(closed_by(walled["portals"]) - behind, shut_doors(plain))
            # The hidden rooms are still there, for when the game master opens the wall.
            for room in secret["rooms"]:
                self.assertIn((room["center"]["x"], room["center"]["y"]), behind | outside)

    def test_the_players_map_is_the_same_with_and_without_secrets(self):
        for secret, plain in self.twins():
            for flags in ["png", "--cell-pixels=4"], ["svg"], ["svg", "--map-only"], ["dd2vtt", "--cell-pixels=2"], ["ascii"]:
                for name in "secret", "plain":
                    self.run_command("export", f"{name}.json", "--players", "-o", name, "--format", *flags)
                self.assertTrue((self.folder / "secret").read_bytes() == (self.folder / "plain").read_bytes(), flags)
            # All that is no secret is there, with a border of two tiles however large the map is.
            rows = (self.folder / "secret").read_text().split()
            shown = tiles_of(plain, WALKABLE + ":O")
            left, top = (min(axis) - 2 for axis in zip(*shown))
            self.assertEqual((len(rows[0]), len(rows)), (max(shown)[0] + 3 - left, max(y for _, y in shown) + 3 - top))
            self.assertEqual({(x + left, y + top) for x, y in tiles_of({"rows": rows}, ".~+D:O")}, shown)

    def test_the_players_picture_has_no_text_and_nothing_that_tells_rooms_apart(self):
        dungeon = self.save("--seed", "telltale")
        picture = self.run_command("export", "saved.json", "--players", "--format", "svg").stdout
        self.assertEqual("".join(xml.fromstring(picture).itertext()).split(), ["Map"])
        for room in dungeon["rooms"]:
            if room["id"] not in dungeon["criticalPath"]:
                room["role"] = "shrine"
        self.write("saved.json", json.dumps(dungeon))
        self.assertTrue(self.run_command("export", "saved.json", "--players", "--format", "svg").stdout == picture)

    def test_a_format_that_shows_secrets_refuses_to_be_for_players(self):
        for name in "a.html", "a.tmj", "a.tmx", "a.json", "a.binpb", "a.digest":
            self.assertIn("players' map is png", self.run_command("generate", "--seed=1", "--players", "-o", name, code=2).stderr)
        self.assertIn("not for players", self.run_command("generate", "--seeds=1..2", "--players", "-o", "a.png", code=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_players_maps_of_a_range_do_not_name_their_seeds(self):
        players = ["generate", "--players", "--seed-prefix=telltale"]
        self.assertIn("{seed}", self.run_command(*players, "--seeds=1..2", code=2).stderr)
        alone = self.run_command(*players, "--seeds=1..1").stdout
        self.assertNotIn("telltale", alone)
        self.run_command(*players, "--seeds=1..2", "-o", "{seed}.txt")
        self.assertEqual((self.folder / "telltale1.txt").read_text(), alone)

    def test_a_chasm_blocks_no_sight(self):
        dungeon = self.save("--seed", 3)
        vtt = self.tabletop("saved.json")
        self.assertEqual(vtt["objects_line_of_sight"], [])
        self.assertTrue(tiles_of(dungeon, ":") & enclosed(vtt["line_of_sight"]))

    def test_the_image_fits_its_grid_which_foundry_can_take(self):
        self.save("--seed", 1, "--set", "map.width=300", "--set", "map.height=70")
        result = self.run_command("export", "saved.json", "--format", "dd2vtt")
        vtt = json.loads(result.stdout)
        self.assertEqual((vtt["format"], vtt["lights"], result.stderr), (0.3, [], ""))
        self.assertEqual(
            vtt["resolution"],
            {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 300, "y": 70}, "pixels_per_grid": 20},
        )
        self.assertEqual(struct.unpack(">II", base64.b64decode(vtt["image"])[16:24]), (6000, 1400))
        coarse = self.run_command("export", "saved.json", "--format", "dd2vtt", "--cell-pixels", 2)
        self.assertIn("Foundry VTT cannot take this map", coarse.stderr)


if __name__ == "__main__":
    unittest.main()
