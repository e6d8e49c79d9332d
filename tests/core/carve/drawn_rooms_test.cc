// Random drawings, in every layout, against the tiles and the terrain that come of them.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/base/polyline.h"
#include "core/base/random.h"
#include "core/generate/generate.h"
#include "tests/support/recipes.h"
#include "tests/support/seeds.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using Rows = std::vector<std::string>;

// A drawing, in which D is still a door and x still floor that is walled up.
class Sketcher {
 public:
  Sketcher(int width, int height, Random& random)
      : frame_{0, 0, width, height}, random_(random), rows_(height, std::string(width, ' ')) {}

  // For a screen, the middle of each wall is flat and has a socket.
  Rows Draw(bool screen) {
    const Rect inside = frame_.Grown(-1);
    Fill(inside, '.');
    for (int cuts = 0; cuts < 6; ++cuts) CutCorner();
    if (!screen && frame_.width >= 20) {
      Fill({frame_.width / 2 - 2, 1, 5, frame_.height / 4}, ' ');  // A hollow in the north wall.
    }
    const Point middle = {frame_.width / 2, frame_.height / 2};
    if (frame_.height >= 11) {
      Replace({0, middle.y + 2, frame_.width, 1}, '.', '#');
      At({middle.x, middle.y + 2}) = 'D';
    }
    if (std::min(frame_.width, frame_.height) >= 20) {
      Fill({middle.x - 1, middle.y - 4, 4, 3}, '#');
      Fill({middle.x, middle.y - 3, 2, 1}, 'x');
    }
    ForEachTile([&](Point at) {
      if (At(at) == ' ' && Near(at, ".xD")) At(at) = '#';
    });
    AddSockets(screen, middle);
    ForEachTile([&](Point at) {
      const bool alone = !Near(at, "#+DO^");
      if (At(at) != '.' || !alone || at == middle || !random_.Chance(12)) return;
      At(at) = "O^~gT"[random_.Below(5)];
    });
    if (random_.Chance(50)) Replace(frame_, ' ', '%');
    return rows_;
  }

 private:
  char& At(Point at) { return rows_[at.y][at.x]; }
  char Seen(Point at) { return frame_.Contains(at) ? At(at) : ' '; }

  template <typename Visit>
  void ForEachTile(Visit visit) {
    for (int i = 0; i < frame_.area(); ++i) visit(Point{i % frame_.width, i / frame_.width});
  }
  void Fill(const Rect& rect, char glyph) {
    ForEachTile([&](Point at) { At(at) = rect.Contains(at) ? glyph : At(at); });
  }
  void Replace(const Rect& rect, char old, char glyph) {
    ForEachTile([&](Point at) { At(at) = rect.Contains(at) && At(at) == old ? glyph : At(at); });
  }
  bool Near(Point at, const std::string& glyphs) {
    for (int i = 0; i < 9; ++i) {
      if (glyphs.find(Seen(at + Point{i % 3 - 1, i / 3 - 1})) != std::string::npos) return true;
    }
    return false;
  }

  void CutCorner() {
    const int width = 1 + random_.Between(0, (frame_.width - 3) / 4);
    const int height = 1 + random_.Between(0, (frame_.height - 3) / 4);
    const int x = random_.Chance(50) ? 0 : frame_.width - width;
    Fill({x, random_.Chance(50) ? 0 : frame_.height - height, width, height}, ' ');
  }

  void AddSockets(bool screen, Point middle) {
    const int chance = random_.Chance(50) ? 10 : 60;
    ForEachTile([&](Point at) {
      for (const Side side : kSides) {
        const Point out = at + Outward(side);
        if (At(at) != '#' || Seen(at - Outward(side)) != '.') continue;
        if (Seen(out) != ' ' || Near(out, ".xD")) continue;
        const bool on_axis = Outward(side).x == 0 ? at.x == middle.x : at.y == middle.y;
        if (on_axis || (!screen && random_.Chance(chance))) At(at) = '+';
      }
    });
  }

  Rect frame_;
  Random& random_;
  Rows rows_;
};

// The role `hall` has the drawing and nothing else.
std::string RecipeFor(const std::string& base, const Rows& rows) {
  std::string text = absl::StrCat(base, R"(
terrains: {magma: {tile: chasm}, turf: {}}
props: {trestle: {weight: 0}}
prefabs:
  drawn:
    legend: {T: {prop: trestle}, "^": {terrain: magma}, g: {terrain: turf}}
    map: |2
)");
  for (std::string row : rows) {
    std::ranges::replace(row, 'D', '+');
    std::ranges::replace(row, 'x', '.');
    std::ranges::replace(row, '%', '#');
    absl::StrAppend(&text, "      ", absl::StripTrailingAsciiWhitespace(row), "\n");
  }
  return text;
}

Rows Posed(Rows rows, const Room& room) {
  if (room.mirrored) {
    for (std::string& row : rows) std::ranges::reverse(row);
  }
  for (int turn = 0; turn < room.quarter_turns; ++turn) {
    Rows turned(rows[0].size(), std::string(rows.size(), ' '));
    for (size_t y = 0; y < rows.size(); ++y) {
      for (size_t x = 0; x < rows[y].size(); ++x) turned[x][rows.size() - 1 - y] = rows[y][x];
    }
    rows = turned;
  }
  return rows;
}

std::vector<int> Unrolled(const std::vector<int32_t>& runs, size_t tiles) {
  std::vector<int> values;
  for (size_t i = 0; i < runs.size(); i += 2) values.insert(values.end(), runs[i + 1], runs[i]);
  values.resize(tiles);
  return values;
}

// The tile, with its terrain and whether it is the room's.
std::string Expected(char glyph) {
  switch (glyph) {
    case '.':
    case 'T':
      return ". own";
    case '~':
      return "~ own";
    case 'g':
      return ".turf own";
    case 'D':
      return ".door own";
    case 'x':
      return ":scenery";
    case '^':
      return ":magma";
    case 'O':
      return "O";
    default:
      return "#";
  }
}

void ExpectAsDrawn(const Rows& drawing, const Dungeon& dungeon, const Room& room) {
  const Rows rows = Posed(drawing, room);
  ASSERT_EQ(room.bounds.width + 2, Count(rows[0]));
  ASSERT_EQ(room.bounds.height + 2, Count(rows));
  const std::vector<int> owners = Unrolled(dungeon.owner_runs, dungeon.tiles.size());
  const std::vector<int> terrains = Unrolled(dungeon.terrain_runs, dungeon.tiles.size());
  for (int y = 0; y < Count(rows); ++y) {
    for (int x = 0; x < Count(rows[y]); ++x) {
      const char glyph = rows[y][x];
      const Point at = {room.bounds.x - 1 + x, room.bounds.y - 1 + y};
      const int index = at.y * dungeon.width + at.x;
      // The room's own links may take its sockets, and what lies outside its wall.
      if ((glyph == '+' || glyph == ' ' || glyph == '%') && owners[index] > Count(dungeon.rooms)) {
        const Link& link = dungeon.links[owners[index] - Count(dungeon.rooms) - 1];
        ASSERT_TRUE(link.from_room == room.id || link.to_room == room.id) << x << ", " << y;
        continue;
      }
      const std::string found =
          absl::StrCat(dungeon.tiles.substr(index, 1),
                       terrains[index] == 0 ? "" : dungeon.terrains[terrains[index] - 1].name,
                       owners[index] == room.id ? " own" : "");
      ASSERT_EQ(found, Expected(glyph)) << "the " << glyph << " at " << x << ", " << y;
      if (glyph != 'T') continue;
      const auto entity = std::ranges::find(dungeon.entities, at, &Entity::position);
      ASSERT_TRUE(entity != dungeon.entities.end() && entity->name == "trestle") << x << ", " << y;
    }
  }
}

constexpr const char* kRole = "\nroles: {drawn: {shapes: [], prefabs: [drawn]}}";
constexpr const char* kOnPath = "\npath: {landmarks: {drawn: {progress: 30}}}";
constexpr const char* kOwed = "\nrules: {some: {rooms: {is: drawn}, count: {min: 2}}}";
constexpr const char* kFlow = R"(
rules: null
flows:
  ring:
    rooms: {in: entry, one: drawn, side: chamber, two: drawn, out: exit}
    links: [[in, one], [one, two], [one, side], [side, two], [two, out]]
path: {flow: ring})";

void ExpectRandomDrawingsPlaced(const std::string& base, bool screen, int drawings) {
  for (const std::string& seed : SweepSeeds(drawings)) {
    Random random = Seed(absl::StrCat(base, seed)).Stream("drawing", 0);
    const auto side = [&](int most) { return seed == "1" ? most : random.Between(5, most); };
    const int width = side(60);
    const int height = side(60);
    const Rows rows = Sketcher(width, height, random).Draw(screen);
    std::string text = RecipeFor(base, rows);
    if (screen) {
      absl::StrAppend(&text, "map: {layout: screens, screen: {width: ", width - 2,
                      ", height: ", height - 2, "}}\n");
    }
    SCOPED_TRACE(absl::StrCat("seed ", seed, " of\n", text));
    const absl::StatusOr<Dungeon> dungeon = Generate(TestRecipe(text), seed);
    ASSERT_TRUE(dungeon.ok()) << dungeon.status();
    int rooms = 0;
    for (const Room& room : dungeon->rooms) {
      if (room.role != "drawn") continue;
      ++rooms;
      ExpectAsDrawn(rows, *dungeon, room);
    }
    EXPECT_GT(rooms, 0);
  }
}

TEST(RandomPrefabs, AreAsDrawnOnTheGrid) {
  ExpectRandomDrawingsPlaced(absl::StrCat("extends: crypt", kRole, kOnPath), false, 10);
  ExpectRandomDrawingsPlaced(absl::StrCat("extends: caverns", kRole, kOwed), false, 10);
}

TEST(RandomPrefabs, AreAsDrawnInClusters) {
  ExpectRandomDrawingsPlaced(absl::StrCat("extends: keep", kRole, kOnPath), false, 10);
  ExpectRandomDrawingsPlaced(absl::StrCat("extends: ruins", kRole, kOwed), false, 10);
}

TEST(RandomPrefabs, AreAsDrawnInAFlow) {
  ExpectRandomDrawingsPlaced(absl::StrCat("extends: crypt", kRole, kFlow), false, 10);
}

TEST(RandomPrefabs, AreAsDrawnOnScreens) {
  ExpectRandomDrawingsPlaced(absl::StrCat("extends: crypt", kRole, kOnPath), true, 10);
}

// It has one socket in each wall, and is far larger than the role's shapes may be.
TEST(LargePrefabs, AreUsedBesideALandmarksShapes) {
  for (const int side : {25, 60, 120, 300}) {
    Rows rows(side, "#" + std::string(side - 2, '.') + "#");
    rows.front() = rows.back() = std::string(side, '#');
    rows[0][side / 2] = rows[side - 1][side / 2] = rows[side / 2][0] = rows[side / 2][side - 1] =
        '+';
    for (const char* base : {"extends: crypt", "extends: keep"}) {
      const Recipe recipe = TestRecipe(
          RecipeFor(base, rows), {"roles.boss.prefabs=[drawn]", "prefabs.drawn.weight=10000"});
      const std::vector<std::string> seeds = SweepSeeds(5);
      int used = 0;
      for (const std::string& seed : seeds) {
        const Dungeon dungeon = OrFail(Generate(recipe, seed));
        for (const Room& room : dungeon.rooms) {
          if (room.prefab != "drawn") continue;
          ++used;
          ExpectAsDrawn(rows, dungeon, room);
        }
      }
      EXPECT_GE(10 * used, 9 * Count(seeds)) << base << ", " << side << " tiles";
    }
  }
}

}  // namespace
}  // namespace undercroft
