// Every key of `rooms`, `shapes`, `prefabs` and `super_rooms`, and those of a role that say how its
// rooms are built, measured in the dungeon.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "tests/core/keys/bases.h"

namespace undercroft::key_tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Ge;
using testing::Le;

class RoomKeys : public OnEachBase {};

std::string TilesOf(const Dungeon& dungeon, const Room& room) {
  std::string tiles;
  for (int y = room.bounds.y; y < room.bounds.bottom(); ++y) {
    for (int x = room.bounds.x; x < room.bounds.right(); ++x) tiles += dungeon.TileAt({x, y});
    tiles += '\n';
  }
  return tiles;
}

auto Has(char glyph) {
  return [glyph](const Dungeon& dungeon, const Room& room) {
    return TilesOf(dungeon, room).find(glyph) != std::string::npos;
  };
}

auto IsShape(const std::string& name) {
  return [name](const Dungeon&, const Room& room) { return room.shape == name; };
}

// Large chambers that stand alone, all of the shape `it`.
Settings OneShape() {
  return {"shapes.it={weight: 1}", Set("roles.*.shapes", "[it]", "chamber"),
          "roles.chamber.size={min: 9, max: 13}", "super_rooms.share=0", "rooms.decay=0"};
}

// Small, with a socket wherever a link could come, and unlike itself in every pose.
Settings OnePrefab() {
  return {Set("prefabs.*.map", R"("#+++#\n+~..+\n+...+\n+...+\n+...+\n#+++#")"),
          Set("roles.*.prefabs", "[it]", "chamber"), "super_rooms.share=0"};
}

TEST_P(RoomKeys, ARolesSize) {
  for (const auto& [size, width, height] :
       {std::tuple<std::string, Bounds, Bounds>{"5", {5, 5}, {5, 5}},
        {"{min: 3, max: 4}", {3, 4}, {3, 4}},
        {"{min: 9, max: 48}", {9, 48}, {9, 48}}}) {
    ForEach("chamber", {Set("roles.*.size", size, "chamber"), "super_rooms.share=0"},
            [&](const Dungeon&, const Room& room) {
              EXPECT_TRUE(width.Contains(room.bounds.width) && height.Contains(room.bounds.height));
            });
  }
}

TEST_P(RoomKeys, ARolesWidthAndHeight) {
  for (const char* outline : {"rectangle", "round", "cave", "warren"}) {
    for (const auto& [width, height] : {std::pair(9, 5), std::pair(3, 8)}) {
      ForEach("chamber",
              OneShape() + Settings{Set("shapes.*.outline", outline),
                                    Set("roles.*.size.width", width, "chamber"),
                                    Set("roles.*.size.height", height, "chamber")},
              [&](const Dungeon&, const Room& room) {
                EXPECT_EQ(room.bounds.width, width);
                EXPECT_EQ(room.bounds.height, height);
              });
    }
  }
  ForEach("chamber", {"roles.chamber.size={width: {min: 8}, max: 6}", "super_rooms.share=0"},
          [](const Dungeon&, const Room& room) {
            EXPECT_GE(room.bounds.width, 8);
            EXPECT_LE(room.bounds.height, 6);
          });
}

TEST_P(RoomKeys, ARoleWithNoShapesTakesTheUsualOnes) {
  const Settings usual = {"shapes.it={weight: 1}", "roles.chamber.shapes=null",
                          "super_rooms.share=0"};
  EXPECT_EQ(PercentOfChambers(usual + Settings{Set("rooms.shapes", "[it]")}, IsShape("it")), 100);
  EXPECT_EQ(PercentOfChambers(usual + Settings{Set("rooms.shapes", "[]")}, IsShape("rectangle")),
            100);
}

TEST_P(RoomKeys, ShapesAreDrawnByWeight) {
  const auto percent = [](int weight, int other) {
    return PercentOfChambers(
        OneShape() + Settings{"roles.chamber.shapes=[it, other]", Set("rooms.variety", 0),
                              Set("shapes.*.weight", weight),
                              Set("shapes.*.weight", other, "other")},
        IsShape("it"), 25);
  };
  EXPECT_EQ(percent(0, 1), 0);
  EXPECT_EQ(percent(10'000, 0), 100);
  EXPECT_THAT(percent(3, 1), AllOf(Ge(60), Le(90)));
}

TEST_P(RoomKeys, VarietySetsDungeonsApart) {
  // How far the number of wet rooms in each dungeon is from half, added up.
  const auto spread = [](int variety) {
    std::map<std::string, int> leads;
    ForEach(
        "chamber",
        OneShape() + Settings{"shapes.wet={water: center}", "roles.chamber.shapes=[it, wet]",
                              "path.steps=20", "branches.rooms=50", Set("rooms.variety", variety)},
        [&](const Dungeon& dungeon, const Room& room) {
          leads[dungeon.seed] += room.shape == "wet" ? 1 : -1;
        },
        20);
    int sum = 0;
    for (const auto& [seed, lead] : leads) sum += std::abs(lead);
    return sum;
  };
  EXPECT_GT(spread(100), spread(0));
}

TEST_P(RoomKeys, AShapeIsUsedOnlyAtItsSize) {
  const Settings either = OneShape() + Settings{"roles.chamber.size={min: 4, max: 13}"};
  for (const Bounds size : {Bounds{3, 7}, Bounds{8, 48}}) {
    int used = 0;
    ForEach("chamber",
            either + Settings{Set("shapes.*.size",
                                  absl::StrCat("{min: ", size.min, ", max: ", size.max, "}"))},
            [&](const Dungeon&, const Room& room) {
              if (room.shape != "it") return;
              EXPECT_TRUE(size.Contains(room.bounds.width) && size.Contains(room.bounds.height));
              ++used;
            });
    EXPECT_GT(used, 0);
  }
}

// Each word makes a room that no other does, and all but the first bring the glyph.
void ExpectEachWordShows(const std::string& key, const std::vector<std::string>& words, char glyph,
                         const auto& for_each) {
  std::set<std::string> looks;
  for (const std::string& word : words) {
    std::string look;
    for_each(Set(key, word),
             [&](const Dungeon& dungeon, const Room& room) { look += TilesOf(dungeon, room); });
    EXPECT_EQ(look.find(glyph) != std::string::npos, word != words.front()) << key << word;
    EXPECT_TRUE(looks.insert(look).second) << key << word;
  }
}

TEST_P(RoomKeys, EachOutlineAndDecorationShows) {
  const auto for_each = [](const std::string& setting, const auto& visit) {
    // A muddy shore would be water that the shape did not ask for.
    ForEach("chamber", OneShape() + Settings{setting, "features=null"}, visit);
  };
  ExpectEachWordShows("shapes.*.outline",
                      {"rectangle", "octagon", "round", "diamond", "cross", "ell", "tee", "apse",
                       "basilica", "niches", "bastion", "cave", "warren"},
                      tile::kRock, for_each);
  ExpectEachWordShows("shapes.*.pillars",
                      {"none", "corners", "rows", "grid", "ring", "tombs", "scattered"},
                      tile::kPillar, for_each);
  const std::vector<std::string> basins = {"none", "center",  "channel", "across", "flanks",
                                           "moat", "corners", "patch",   "winding"};
  ExpectEachWordShows("shapes.*.water", basins, tile::kWater, for_each);
  ExpectEachWordShows("shapes.*.chasm", basins, tile::kChasm, for_each);
  ExpectChangesNothing(OneShape(), "shapes.*.description");
}

TEST_P(RoomKeys, DecayBringsDownWallsAndPillars) {
  const auto percent = [](int decay, char glyph) {
    return PercentOfChambers(
        OneShape() + Settings{"shapes.it.pillars=grid", Set("rooms.decay", decay)}, Has(glyph));
  };
  EXPECT_EQ(percent(0, tile::kRock), 0);
  EXPECT_EQ(percent(0, tile::kPillar), 100);
  EXPECT_GT(percent(100, tile::kRock), 50);
  EXPECT_EQ(percent(100, tile::kPillar), 0);
}

TEST_P(RoomKeys, PrefabsAreDrawnByWeightWhateverTheRolesSize) {
  const auto percent = [](const Settings& settings) {
    return PercentOfChambers(OneShape() + OnePrefab() + settings,
                             [](const Dungeon&, const Room& room) { return room.prefab == "it"; });
  };
  EXPECT_EQ(percent({Set("prefabs.*.weight", 0)}), 0);
  EXPECT_GT(percent({Set("prefabs.*.weight", 10'000)}), 10);
  EXPECT_EQ(percent({"roles.chamber.shapes=[]"}), 100);
  ExpectChangesNothing(OnePrefab(), "prefabs.*.description");
}

TEST_P(RoomKeys, APrefabIsTurnedAndMirroredOnlyIfItMayBe) {
  for (const bool turn : {false, true}) {
    for (const bool mirror : {false, true}) {
      std::set<int> turns;
      std::set<bool> mirrored;
      const Settings settings = {"roles.chamber.shapes=[]",
                                 Set("prefabs.*.turn", turn ? "true" : "false"),
                                 Set("prefabs.*.mirror", mirror ? "true" : "false")};
      ForEach("chamber", OnePrefab() + settings, [&](const Dungeon& dungeon, const Room& room) {
        turns.insert(room.quarter_turns);
        mirrored.insert(room.mirrored);
        if (room.quarter_turns != 0) return;
        EXPECT_EQ(TilesOf(dungeon, room),
                  room.mirrored ? "..~\n...\n...\n...\n" : "~..\n...\n...\n...\n");
      });
      EXPECT_EQ(turns.size() > 1, turn);
      EXPECT_EQ(mirrored.contains(true), mirror);
    }
  }
}

TEST_P(RoomKeys, TheShareOfSuperRooms) {
  const auto open_links = [](int share) {
    int64_t open = 0;
    for (const Dungeon& dungeon : With({Set("super_rooms.share", share)})) {
      open += std::ranges::count(dungeon.links, LinkKind::kOpen, &Link::kind);
    }
    return open;
  };
  EXPECT_EQ(open_links(0), 0);
  EXPECT_GT(open_links(20), 0);
  EXPECT_GT(open_links(100), 2 * open_links(20));
}

TEST_P(RoomKeys, TheMembersOfSuperRooms) {
  for (const Bounds rooms : {Bounds{2, 2}, Bounds{4, 12}}) {
    std::map<std::pair<std::string, int>, int> members;
    std::set<std::string> shapes;
    for (const Dungeon& dungeon :
         With({"super_rooms.share=100", "shapes.it={outline: warren}",
               Set("super_rooms.shapes", "[it]"),
               Set("super_rooms.rooms",
                   absl::StrCat("{min: ", rooms.min, ", max: ", rooms.max, "}"))})) {
      for (const Room& room : dungeon.rooms) {
        if (room.super_room == 0) continue;
        ++members[{dungeon.seed, room.super_room}];
        shapes.insert(room.shape);
      }
    }
    EXPECT_THAT(shapes, ElementsAre("it"));
    for (const auto& [super_room, count] : members) EXPECT_TRUE(rooms.Contains(count)) << count;
  }
}

TEST_P(RoomKeys, OnlyARoleThatMergesJoinsASuperRoom) {
  const auto percent = [](const char* merges) {
    return PercentOfChambers({"super_rooms.share=100", Set("roles.*.merges", merges, "chamber")},
                             [](const Dungeon&, const Room& room) { return room.super_room != 0; });
  };
  EXPECT_EQ(percent("false"), 0);
  EXPECT_GT(percent("true"), 40);
}

INSTANTIATE_TEST_SUITE_P(Recipes, RoomKeys, Bases(), BaseName);

}  // namespace
}  // namespace undercroft::key_tests
