// Every key of `terrains` and `growth`, and those of shapes and habitats that name a terrain,
// measured in the dungeon.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/load.h"
#include "tests/core/keys/bases.h"
#include "tests/support/status.h"
#include "tests/support/terrain.h"

namespace undercroft::key_tests {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;

// A dungeon's tiles by index.
struct Tiles {
  explicit Tiles(const Dungeon& made)
      : dungeon(made),
        names(TerrainNames(made)),
        owners(Unpacked(made.owner_runs, made.tiles.size())) {}

  int IndexOf(Point at) const { return at.y * dungeon.width + at.x; }
  std::vector<int> Of(const std::string& terrain) const {
    std::vector<int> found;
    for (int index = 0; index < Count(names); ++index) {
      if (names[index] == terrain) found.push_back(index);
    }
    return found;
  }
  bool Beside(int index, const std::string& terrain) const {
    const auto has = [&](Side side) { return names[index + IndexOf(Outward(side))] == terrain; };
    return std::ranges::any_of(kSides, has);
  }
  const Room* RoomAt(int index) const {
    const bool in_room = owners[index] >= 1 && owners[index] <= Count(dungeon.rooms);
    return in_room ? &dungeon.rooms[owners[index] - 1] : nullptr;
  }

  const Dungeon& dungeon;
  std::vector<std::string> names;
  std::vector<int> owners;
};

// Large chambers that stand alone, all of the shape `it`.
Settings Chambers(const std::string& shape) {
  return {"shapes.it=" + shape, "roles.chamber.shapes=[it]", "roles.chamber.size={min: 9, max: 13}",
          "super_rooms.share=0", "rooms.decay=0"};
}

// It is named so as to grow before any that is built in.
Settings Ivy(const std::string& key = "growth.*.share", const std::string& value = "100") {
  return {"terrains.ivy={}", Set("growth.*.terrain", "ivy", "a"), "growth.a.share=100",
          Set(key, value, "a")};
}

Settings AcidPits() {
  return Settings{"terrains.acid={tile: chasm}"} +
         Chambers("{chasm: center, terrain: {chasm: acid}}");
}

std::string ErrorOf(const Settings& settings) {
  return MessageOf(
      LoadRecipe({.name = "crypt", .overrides = settings}, Catalogue::BuiltIn()).status());
}

class TerrainKeys : public OnEachBase {
 protected:
  // Calls `visit(tiles, index)` for each tile of ivy, and returns how many there are.
  template <typename Visit>
  static int ForEachIvy(const Settings& settings, Visit visit, int seeds = kSeeds) {
    int count = 0;
    for (const Dungeon& dungeon : With(settings, seeds)) {
      const Tiles tiles(dungeon);
      for (const int index : tiles.Of("ivy")) {
        visit(tiles, index);
        ++count;
      }
    }
    return count;
  }
  static int CountIvy(const Settings& settings, int seeds = kSeeds) {
    return ForEachIvy(settings, [](const Tiles&, int) {}, seeds);
  }
};

TEST_P(TerrainKeys, ReachTheDungeonAndMoveNoWall) {
  const Settings edits = {Set("terrains.*.color", "'#12aB9f'", "ivy"),
                          Set("terrains.*.properties", "{slow: 2}", "ivy")};
  const std::vector<Dungeon> bare = With({});
  const std::vector<Dungeon> plain = With(Ivy());
  const std::vector<Dungeon> edited = With(Ivy() + edits);
  for (int i = 0; i < kSeeds; ++i) {
    EXPECT_THAT(plain[i].terrains, testing::Contains(Terrain{"ivy"}));
    EXPECT_THAT(edited[i].terrains,
                testing::Contains(Terrain{"ivy", '.', "#12aB9f", {{"slow", "2"}}}));
    EXPECT_EQ(edited[i].terrain_runs, plain[i].terrain_runs);
    EXPECT_EQ(edited[i].layout_digest, bare[i].layout_digest);
    EXPECT_EQ(plain[i].layout_digest, bare[i].layout_digest);
    EXPECT_NE(edited[i].digest, plain[i].digest);
  }
  ExpectChangesNothing(Ivy() + Settings{"terrains.it={}"}, "terrains.*.description");
  ExpectChangesNothing(Ivy() + Settings{"growth.it={terrain: ivy}"}, "growth.*.description");
  EXPECT_EQ(With({"terrains.unused={}"}, 1).at(0).digest, bare[0].digest);
}

TEST_P(TerrainKeys, CoverEachPartOfAShape) {
  for (const auto& [key, word, glyph] : {std::tuple("shapes.*.terrain.floor", "floor", '.'),
                                         {"shapes.*.terrain.pillars", "pillar", 'O'},
                                         {"shapes.*.terrain.water", "water", '~'},
                                         {"shapes.*.terrain.chasm", "chasm", ':'}}) {
    const Settings shape =
        Chambers(glyph == ':' ? "{chasm: center}" : "{pillars: corners, water: center}");
    const Settings settings = shape + Settings{Set("terrains.*.tile", word), Set(key, "it")};
    int covered = 0;
    for (const Dungeon& dungeon : With(settings)) {
      const Tiles tiles(dungeon);
      std::set<int> wanted;
      for (const Room& room : dungeon.rooms) {
        if (room.shape != "it") continue;
        for (int y = room.bounds.y; y < room.bounds.bottom(); ++y) {
          for (int x = room.bounds.x; x < room.bounds.right(); ++x)
            wanted.insert(tiles.IndexOf({x, y}));
        }
      }
      for (const int index : tiles.Of("it")) {
        EXPECT_TRUE(wanted.contains(index)) << key;
        ++covered;
      }
      // A lake may have reached into the room, with a shore.
      for (const int index : wanted) {
        const bool own = tiles.RoomAt(index) != nullptr || glyph == 'O';
        EXPECT_FALSE(own && dungeon.tiles[index] == glyph && tiles.names[index].empty()) << key;
      }
    }
    EXPECT_GT(covered, 10) << key;
    EXPECT_EQ(With(settings, 1).at(0).layout_digest, With(shape, 1).at(0).layout_digest) << key;
  }
}

TEST_P(TerrainKeys, OnAShapesFloorChangeNoTileEvenAtAShore) {
  const Settings lake = {"terrains.wet={tile: water}", "terrains.tiles={}",
                         "features.mere={form: lake, shore: wet}", "roles.chamber.shapes=[it]"};
  for (const char* outline : {"rectangle", "round", "cave"}) {
    const Settings shape = lake + Settings{absl::StrCat("shapes.it={outline: ", outline, "}")};
    const std::vector<Dungeon> bare = With(shape);
    const std::vector<Dungeon> paved = With(shape + Settings{"shapes.it.terrain.floor=tiles"});
    int shores = 0;
    for (int i = 0; i < kSeeds; ++i) {
      EXPECT_EQ(paved[i].layout_digest, bare[i].layout_digest) << outline;
      const Tiles tiles(paved[i]);
      for (const int index : tiles.Of("wet")) shores += tiles.Beside(index, "tiles") ? 1 : 0;
    }
    EXPECT_GT(shores, 0) << outline;
  }
}

TEST_P(TerrainKeys, GrowBesideOtherGrowthWhateverItsName) {
  const Settings settings = Ivy("growth.*.habitat.beside", "fern") +
                            Settings{"growth.a.size=1", "terrains.fern={}",
                                     "growth.z={terrain: fern, share: 100, size: 3}"};
  const auto by_a_fern = [](const Tiles& tiles, int index) {
    EXPECT_TRUE(tiles.Beside(index, "fern"));
  };
  EXPECT_GT(ForEachIvy(settings, by_a_fern), 0);
}

TEST_P(TerrainKeys, GrowInAsManyDungeonsAndRoomsAsAsked) {
  EXPECT_EQ(CountIvy(Ivy("growth.*.chance", "0")), 0);
  EXPECT_EQ(CountIvy(Ivy("growth.*.share", "0")), 0);
  const auto has_ivy = [](const Dungeon& dungeon) { return !Tiles(dungeon).Of("ivy").empty(); };
  EXPECT_THAT(std::ranges::count_if(With(Ivy("growth.*.chance", "50"), 24), has_ivy),
              AllOf(Ge(6), Le(18)));
  const int rooms = CountIvy(Ivy("growth.*.size", "1"));
  const int some = CountIvy(Ivy("growth.*.size", "1") + Settings{"growth.a.share=40"});
  EXPECT_GE(rooms, kSeeds * 15);
  EXPECT_THAT(100 * some / rooms, AllOf(Ge(25), Le(55)));
  EXPECT_THAT(CountIvy(Ivy("growth.*.size", "4")), AllOf(Ge(rooms * 39 / 10), Le(rooms * 4)));
}

TEST_P(TerrainKeys, SpreadAcrossRoomsButThroughNoSecret) {
  const Settings flood =
      Ivy("growth.*.size", "10000") + Settings{"growth.a.share=10", "branches.secret_chance=60"};
  std::set<std::pair<std::string, int>> rooms;
  int in_links = 0;
  ForEachIvy(flood, [&](const Tiles& tiles, int index) {
    if (const Room* room = tiles.RoomAt(index)) {
      EXPECT_EQ(room->prefab, "");
      rooms.emplace(tiles.dungeon.seed, room->id);
      return;
    }
    EXPECT_FALSE(tiles.dungeon.links[tiles.owners[index] - Count(tiles.dungeon.rooms) - 1].secret);
    ++in_links;
  });
  EXPECT_GT(in_links, 0);
  EXPECT_GT(Count(rooms), 2 * CountIvy(flood + Settings{"growth.a.size=1"}));
}

TEST_P(TerrainKeys, GrowOnlyInTheirHabitat) {
  const auto expect_only = [](const Settings& settings, auto holds) {
    const auto check = [&](const Tiles& tiles, int index) {
      const Room* room = tiles.RoomAt(index);
      EXPECT_TRUE(room == nullptr || holds(tiles, *room)) << settings.back();
    };
    EXPECT_GT(ForEachIvy(settings, check), 0) << settings.back();
  };
  expect_only(Ivy("growth.*.habitat.is", "chamber"),
              [](const Tiles&, const Room& room) { return room.role == "chamber"; });
  expect_only(Ivy("growth.*.habitat.not", "chamber"),
              [](const Tiles&, const Room& room) { return room.role != "chamber"; });
  expect_only(Ivy("growth.*.habitat.tension", "{min: 50}"),
              [](const Tiles&, const Room& room) { return room.tension >= 50; });
  expect_only(Chambers("{water: center}") + Ivy("growth.*.habitat.water", "true"),
              [](const Tiles& tiles, const Room& room) {
                for (int index = 0; index < Count(tiles.owners); ++index) {
                  if (tiles.owners[index] == room.id && tiles.dungeon.tiles[index] == '~')
                    return true;
                }
                return false;
              });
  const Settings deep = Ivy("growth.*.habitat.depth", "{min: 3}");
  EXPECT_EQ(CountIvy(deep), 0);
  EXPECT_GT(CountIvy(deep + Settings{"content.depth=3"}), 0);
  const auto at_the_edge = [](const Tiles& tiles, int index) {
    EXPECT_TRUE(tiles.Beside(index, "acid"));
  };
  EXPECT_GT(
      ForEachIvy(AcidPits() + Ivy("growth.*.habitat.beside", "acid") + Settings{"growth.a.size=1"},
                 at_the_edge),
      0);
}

TEST_P(TerrainKeys, PutAnEntryOnOrBesideItsTerrain) {
  for (const char* key :
       {"bestiary.*.habitat.terrain", "bestiary.*.habitat.beside", "hazards.*.habitat.terrain",
        "hazards.*.habitat.beside", "loot.*.habitat.terrain", "loot.*.habitat.beside",
        "props.*.habitat.terrain", "props.*.habitat.beside"}) {
    const std::string path = key;
    const bool on = path.ends_with("terrain");
    const Settings ground = AcidPits() + Ivy("growth.*.size", "20");
    const Settings settings =
        ground + Settings{path.substr(0, path.find('.')) + ".it={weight: 1000, group: 2}",
                          Set(key, on ? "ivy" : "[acid, scenery]")};
    int found = 0;
    for (const Dungeon& dungeon : With(settings)) {
      const Tiles tiles(dungeon);
      for (const Entity& entity : dungeon.entities) {
        if (entity.name != "it") continue;
        const int index = tiles.IndexOf(entity.position);
        EXPECT_TRUE(on ? tiles.names[index] == "ivy"
                       : tiles.Beside(index, "acid") || tiles.Beside(index, "scenery"))
            << key << ", seed " << dungeon.seed << ", room " << entity.room;
        ++found;
      }
    }
    EXPECT_GT(found, 0) << key;
    EXPECT_EQ(With(settings, 1).at(0).layout_digest, With(ground, 1).at(0).layout_digest) << key;
  }
}

INSTANTIATE_TEST_SUITE_P(Bases, TerrainKeys, Bases(), BaseName);

TEST(Terrains, AreAbsentFromADungeonThatHasNone) {
  const Dungeon dungeon = DungeonsOf(kBare, {"terrains.it={}"}, 1).at(0);
  EXPECT_TRUE(dungeon.terrains.empty() && dungeon.terrain_runs.empty());
}

TEST(Terrains, LeaveAnEntryItsSpot) {
  const auto mean_way_from_center = [](const std::string& spot) {
    int sum = 0;
    int count = 0;
    const Settings settings =
        Chambers("{terrain: {floor: ivy}}") +
        Settings{"terrains.ivy={}", "roles.chamber.size=15",
                 "props.it={weight: 1000, habitat: {terrain: ivy}, spot: " + spot + "}"};
    for (const Dungeon& dungeon : DungeonsOf(kBare, settings, 8)) {
      for (const Entity& entity : dungeon.entities) {
        if (entity.name != "it") continue;
        sum += Manhattan(entity.position, dungeon.rooms[entity.room - 1].center);
        ++count;
      }
    }
    EXPECT_GT(count, 20) << spot;
    return 10 * sum / std::max(count, 1);
  };
  int nearer = 0;
  for (const char* spot : {"way", "anywhere", "wall", "corner"}) {
    const int tenths = mean_way_from_center(spot);
    EXPECT_GT(tenths, nearer + 10) << spot;
    nearer = tenths;
  }
}

TEST(Terrains, ThatAreBuiltInTakeANewColourAndKeepEveryTile) {
  for (const char* name : {"crypt", "caverns", "ruins", "keep", "temple"}) {
    std::string yaml = absl::StrCat("extends: ", name, "\nterrains:\n");
    for (const Terrain& terrain : TestRecipe(name).terrains) {
      absl::StrAppend(&yaml, "  ", terrain.name, ": {color: '#010203', properties: {a: b}",
                      terrain.name.size() % 2 == 0
                          ? ""
                          : absl::StrCat(", tile: ", NameIn(kTerrainTiles, terrain.tile)),
                      "}\n");
    }
    const std::vector<Dungeon> usual = DungeonsOf(name, {}, 3);
    const std::vector<Dungeon> edited = DungeonsOf(yaml, {}, 3);
    for (size_t i = 0; i < usual.size(); ++i) {
      EXPECT_EQ(edited[i].layout_digest, usual[i].layout_digest) << name;
      EXPECT_EQ(edited[i].terrain_runs, usual[i].terrain_runs) << name;
      for (const Terrain& terrain : edited[i].terrains) EXPECT_EQ(terrain.color, "#010203");
    }
  }
}

TEST(Terrains, ThatAreBuiltInMayBeRemovedOrGivenAnotherTile) {
  for (const char* name : {"crypt", "caverns", "ruins", "keep", "temple"}) {
    for (const bool removed : {true, false}) {
      std::string yaml = absl::StrCat("extends: ", name, "\nterrains:\n");
      for (const Terrain& terrain : TestRecipe(name).terrains) {
        if (terrain.is_door() || terrain.is_scenery()) continue;
        const char* other = terrain.tile == tile::kRock ? "{tile: floor}" : "{tile: rock}";
        absl::StrAppend(&yaml, "  ", terrain.name, ": ", removed ? "null" : other, "\n");
      }
      for (const Dungeon& dungeon : DungeonsOf(yaml, {}, 2)) {
        for (const Terrain& terrain : dungeon.terrains) {
          EXPECT_TRUE(terrain.is_door() || terrain.is_scenery()) << name << " " << terrain.name;
        }
      }
    }
  }
}

TEST(Terrains, AreRefusedWithTheCause) {
  EXPECT_THAT(ErrorOf({"terrains.it={color: red}"}), HasSubstr("six hex digits"));
  EXPECT_THAT(ErrorOf({"terrains.it={color: '#\"/><b>'}"}), HasSubstr("six hex digits"));
  EXPECT_THAT(ErrorOf({"terrains.door={tile: rock}"}), HasSubstr("always floor"));
  EXPECT_THAT(ErrorOf({"growth.it={terrain: gras}"}), HasSubstr("did you mean \"grass\""));
  EXPECT_THAT(ErrorOf({"growth.it={terrain: lava}"}), HasSubstr("that of \"lava\" is chasm"));
  EXPECT_THAT(ErrorOf({"shapes.it={terrain: {chasm: grass}}"}), HasSubstr("whose tile is chasm"));
  EXPECT_THAT(ErrorOf({"props.it={habitat: {terrain: lava}}"}), HasSubstr("floor or water"));
  EXPECT_THAT(ErrorOf({"props.it={spot: water, habitat: {terrain: grass}}"}),
              HasSubstr("is water"));
  Settings many;
  for (int i = 0; i < kMaxTerrains; ++i) many.push_back(absl::StrCat("terrains.t", i, "={}"));
  EXPECT_THAT(ErrorOf(many), HasSubstr("past the limit of 62"));
}

TEST(Terrains, OfTheManualsExampleAllAppear) {
  std::ifstream file("docs/recipe-terrain.md");
  const std::string page(std::istreambuf_iterator<char>(file), {});
  const size_t start = page.find("extends:");
  std::set<std::string> names;
  for (const Dungeon& dungeon :
       DungeonsOf(page.substr(start, page.find("```", start) - start), {}, 8)) {
    for (const Terrain& terrain : dungeon.terrains) names.insert(terrain.name);
    for (const Entity& entity : dungeon.entities) names.insert(entity.name);
  }
  EXPECT_THAT(names, testing::IsSupersetOf({"acid", "slime", "ooze"}));
}

}  // namespace
}  // namespace undercroft::key_tests
