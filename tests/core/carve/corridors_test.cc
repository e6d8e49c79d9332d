#include "core/carve/corridors.h"

#include <gtest/gtest.h>

#include <set>
#include <string>

#include "core/rules/measure.h"

namespace undercroft {
namespace {

// Two rooms, 5 tiles wide and the map's height, with a level corridor of `rows` tiles between them.
class TwoRooms {
 public:
  static constexpr int kFirstRow = 6;

  TwoRooms(int rows, int height, int width) : rows_(rows), middle_(height / 2) {
    canvas_.width = rows + 2 * kFirstRow;
    canvas_.height = height;
    canvas_.tiles.assign(canvas_.width * height, tile::kRock);
    canvas_.owners.assign(canvas_.tiles.size(), 0);
    canvas_.terrains.assign(canvas_.tiles.size(), 0);
    for (const int x : {1, kFirstRow + rows}) {
      const SiteId site = plan_.sites.sites.Add({.box = {x, 1, 5, height - 2}});
      const OwnerId owner = plan_.OwnerOf(plan_.rooms.Add({.site = site, .rules = RuleBit(0)}));
      for (int i = 0; i < 5 * (height - 2); ++i) {
        const size_t at = canvas_.IndexOf({x + i % 5, 1 + i / 5});
        canvas_.tiles[at] = tile::kFloor;
        canvas_.owners[at] = owner;
      }
    }
    Polyline path = {{kFirstRow, middle_}, {kFirstRow + rows - 1, middle_}};
    const CandidateId candidate = plan_.sites.candidates.Add(
        {{SiteId(0), SiteId(1)}, {path[0], path[0] + Point{std::max(1, rows - 1), 0}}, width});
    plan_.links.Add({RoomId(0), RoomId(1), candidate});
    if (rows == 1) path.pop_back();
    canvas_.links.Add({path});
    recipe.corridors.door_chance = 0;
  }

  PlanLink& link() { return plan_.links[LinkId(0)]; }

  Canvas Carve(int seed = 0) const {
    Canvas canvas = canvas_;
    WorkMeter meter;
    CarveCorridors(recipe, plan_, Seed(std::to_string(seed)), canvas, meter);
    return canvas;
  }
  Polyline Path(int seed) const { return Carve(seed).links[LinkId(0)].path; }
  std::string Glyphs(int seed = 0) const {
    return Carve(seed).tiles.substr(canvas_.IndexOf({kFirstRow, middle_}), rows_);
  }

  Recipe recipe;

 private:
  int rows_;
  int middle_;
  Plan plan_;
  Canvas canvas_;
};

std::string GlyphsOf(LinkKind kind, int rows, bool secret, bool locked) {
  TwoRooms rooms(rows, 9, 1);
  rooms.link().kind = kind;
  rooms.link().secret = secret;
  if (locked) rooms.link().keys = {KeyId(0)};
  return rooms.Glyphs();
}

TEST(Gates, ADoorHasOneGate) {
  EXPECT_EQ(GlyphsOf(LinkKind::kDoor, 1, false, false), "+");
  EXPECT_EQ(GlyphsOf(LinkKind::kDoor, 3, false, false), ".+.");
  EXPECT_EQ(GlyphsOf(LinkKind::kDoor, 3, false, true), ".L.");
  EXPECT_EQ(GlyphsOf(LinkKind::kDoor, 3, true, false), "S..");
  EXPECT_EQ(GlyphsOf(LinkKind::kCorridor, 1, false, false), ".");
}

TEST(Gates, ALockASecretAndADropEachHaveTheirOwn) {
  EXPECT_EQ(GlyphsOf(LinkKind::kDoor, 3, true, true), "S.L");
  EXPECT_EQ(GlyphsOf(LinkKind::kCorridor, 5, true, true), "S...L");
  EXPECT_EQ(GlyphsOf(LinkKind::kDrop, 3, false, false), "..D");
  EXPECT_EQ(GlyphsOf(LinkKind::kDrop, 3, false, true), "L.D");
  EXPECT_EQ(GlyphsOf(LinkKind::kDrop, 3, true, false), "S.D");
}

TEST(Gates, PlainDoorsAreNeverBackToBack) {
  for (int rows = 1; rows <= 8; ++rows) {
    TwoRooms rooms(rows, 9, 1);
    rooms.recipe.corridors.door_chance = 100;
    EXPECT_EQ(std::ranges::count(rooms.Glyphs(), tile::kDoor), rows < 6 ? 1 : 2) << rows;
  }
}

TEST(Gates, AWideGateListsEachOfItsTiles) {
  TwoRooms rooms(4, 11, 3);
  rooms.link().keys = {KeyId(0)};
  const Canvas canvas = rooms.Carve();
  EXPECT_EQ(canvas.links[LinkId(0)].gates, (Polyline{{9, 4}, {9, 5}, {9, 6}}));
  EXPECT_EQ(std::ranges::count(canvas.tiles, tile::kLockedDoor), 3);
}

TEST(Noise, EachRoundDoublesTheSegmentsBetweenTheStubs) {
  TwoRooms rooms(130, 60, 1);
  for (int noise = 1; noise <= 5; ++noise) {
    rooms.recipe.corridors.noise = noise;
    for (int seed = 0; seed < 5; ++seed) EXPECT_EQ(Count(rooms.Path(seed)) - 3, 1 << noise);
  }
}

TEST(Noise, IsReducedWhereSpaceIsShortAndDroppedWhereThereIsNone) {
  TwoRooms narrow(40, 5, 1);
  narrow.recipe.corridors.noise = 4;
  std::set<int> rows;
  for (int seed = 0; seed < 20; ++seed) {
    for (const Point at : narrow.Path(seed)) rows.insert(at.y);
  }
  EXPECT_EQ(rows, (std::set{1, 2, 3}));

  TwoRooms tight(40, 5, 3);
  const std::string plain = tight.Carve().tiles;
  tight.recipe.corridors.noise = 4;
  EXPECT_EQ(tight.Carve().tiles, plain);
}

// The planner checks a route in one direction, and it may be dug in the other.
TEST(Corridors, ASlantCoversTheSameTilesFromEitherEnd) {
  const auto tiles = [](Point from, Point to) {
    std::set<std::pair<int, int>> covered;
    ForEachSegmentRect(from, to, 1, [&](const Rect& rect) { covered.emplace(rect.x, rect.y); });
    return covered;
  };
  for (int x = 1; x <= 9; ++x) {
    for (int y = -9; y <= 9; y += 2) EXPECT_EQ(tiles({0, 0}, {x, y}), tiles({x, y}, {0, 0}));
  }
}

TEST(Noise, KeepsWithinATurnsRule) {
  TwoRooms rooms(60, 40, 1);
  rooms.recipe.corridors.noise = 4;
  const auto most_bends = [&] {
    int most = 0;
    for (int seed = 0; seed < 30; ++seed) most = std::max(most, MostBends(rooms.Path(seed), 12));
    return most;
  };
  EXPECT_GT(most_bends(), 2);
  rooms.recipe.rules = {{.measure = FindMeasure("turns"), .bounds = {0, 1}, .tiles = 12}};
  EXPECT_EQ(most_bends(), 1);
}

}  // namespace
}  // namespace undercroft
