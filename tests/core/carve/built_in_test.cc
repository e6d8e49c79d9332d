// What the rooms of whole dungeons are like. Generate verifies each one.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "absl/strings/str_cat.h"
#include "core/generate/generate.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

constexpr int kSeeds = 40;
constexpr std::array<const char*, 4> kBuiltIn = {"crypt", "caverns", "ruins", "keep"};

std::vector<Dungeon> Dungeons(absl::string_view name,
                              const std::vector<std::string>& overrides = {}) {
  const Recipe recipe = TestRecipe(name, overrides);
  std::vector<Dungeon> dungeons;
  for (int seed = 1; seed <= kSeeds; ++seed)
    dungeons.push_back(OrFail(Generate(recipe, absl::StrCat(seed))));
  return dungeons;
}

TEST(BuiltInRooms, ARoleOfSizeFourHasFourTilesOfFloor) {
  for (const char* name : kBuiltIn) {
    for (const Dungeon& dungeon : Dungeons(name, {"roles.shrine.size=4"})) {
      for (const Room& room : dungeon.rooms) {
        if (room.role != "shrine" || !room.prefab.empty()) continue;
        EXPECT_EQ(std::pair(room.bounds.width, room.bounds.height), std::pair(4, 4)) << name;
      }
    }
  }
}

TEST(BuiltInRooms, ACryptHasManyShapesAndItsBossHasTheLargestOrNearly) {
  for (const Dungeon& dungeon : Dungeons("crypt")) {
    std::set<std::string> shapes;
    const Room& boss = *std::ranges::find(dungeon.rooms, "boss", &Room::role);
    int larger = 0;
    for (const Room& room : dungeon.rooms) {
      shapes.insert(room.shape);
      larger += room.bounds.area() > boss.bounds.area() ? 1 : 0;
    }
    EXPECT_GE(shapes.size(), 10) << dungeon.seed;
    EXPECT_LE(larger, 2) << dungeon.seed;
  }
}

TEST(BuiltInRooms, CavernsUseManyPrefabsAndBothCarvers) {
  std::set<std::string> prefabs;
  std::set<std::string> merged_shapes;
  int prefab_rooms = 0;
  for (const Dungeon& dungeon : Dungeons("caverns")) {
    for (const Room& room : dungeon.rooms) {
      if (room.super_room != 0) merged_shapes.insert(room.shape);
      if (room.prefab.empty()) continue;
      prefabs.insert(room.prefab);
      ++prefab_rooms;
    }
  }
  EXPECT_GE(prefab_rooms, 3 * kSeeds);
  EXPECT_GE(prefabs.size() + 2, TestRecipe("caverns").architecture.prefabs.size());
  EXPECT_THAT(merged_shapes, ::testing::IsSupersetOf({"cave", "warren"}));
}

TEST(BuiltInRooms, SuperRoomsAreCarvedInBothLayouts) {
  for (const char* name : kBuiltIn) {
    for (const char* carver : {"super_rooms.shapes=[warren]", "super_rooms.shapes=[fissure]"}) {
      for (const Dungeon& dungeon :
           Dungeons(name, {"super_rooms.share=90", "shapes.fissure.weight=1", carver})) {
        EXPECT_GT(std::ranges::count(dungeon.links, LinkKind::kOpen, &Link::kind), 0) << name;
      }
    }
  }
}

TEST(BuiltInRooms, ALandmarkWithOnlyAPrefabGetsItInBothLayouts) {
  for (const char* name : kBuiltIn) {
    const std::string text = absl::StrCat("extends: ", name, R"(
roles: {miniboss: {shapes: [], prefabs: [pen]}}
prefabs:
  pen:
    map: |
      ####+####
      #.......#
      #.O...O.#
      #...O...#
      #.O...O.#
      #.......#
      #########
)");
    for (const Dungeon& dungeon : Dungeons(text)) {
      EXPECT_EQ(std::ranges::find(dungeon.rooms, "miniboss", &Room::role)->prefab, "pen") << name;
    }
  }
}

}  // namespace
}  // namespace undercroft
