"""Opens what the players get to see: a virtual tabletop's map."""

import base64
import json
import struct
import unittest

from command import RECIPES, CommandTest
from dungeons import WALKABLE, tiles_of, without_secrets

SECRETIVE = ["--set", "branches.secret_chance=60"]


def enclosed(lines):
    """The tiles inside closed lines, by counting crossings from the left."""
    inside = set()
    for line in lines:
        assert line[0] == line[-1]
        for a, b in zip(line, line[1:]):
            assert a["x"] == b["x"] or a["y"] == b["y"]
            for y in range(*sorted([a["y"], b["y"]])):
                inside ^= {(x, y) for x in range(a["x"])}
    return inside


def closed_by(portals):
    closed = set()
    for portal in portals:
        assert portal["closed"] is True
        a, b = portal["bounds"]
        xs = range(int(a["x"]), int(b["x"] + 0.5))
        closed |= {(x, y) for x in xs for y in range(int(a["y"]), int(b["y"] + 0.5))}
    return closed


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
            self.assertEqual(closed_by(never["portals"]), tiles_of(plain, "+L"))

            for line in never["line_of_sight"]:
                self.assertIn(line, walled["line_of_sight"])
            behind = enclosed(l for l in walled["line_of_sight"] if l not in never["line_of_sight"])
            near = {(x + dx, y + dy) for x, y in behind for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            self.assertFalse(near & outside)
            self.assertEqual(closed_by(walled["portals"]) - behind, tiles_of(plain, "+L"))
            # The hidden rooms are still there, for when the game master opens the wall.
            for room in secret["rooms"]:
                self.assertIn((room["center"]["x"], room["center"]["y"]), behind | outside)

    def test_the_image_fits_its_grid_and_a_texture(self):
        self.run_command("generate", "--seed", 1, "--set", "map.width=600", "--set", "map.height=70", "-o", "wide.json")
        vtt = self.json_of("export", "wide.json", "--format", "dd2vtt")
        self.assertEqual((vtt["format"], vtt["lights"]), (0.3, []))
        self.assertEqual(
            vtt["resolution"],
            {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 600, "y": 70}, "pixels_per_grid": 6},
        )
        self.assertEqual(struct.unpack(">II", base64.b64decode(vtt["image"])[16:24]), (3600, 420))


if __name__ == "__main__":
    unittest.main()
