// Whole dungeons. Generate proves the guarantees and the rules of each before it returns it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

#include "core/generate/generate.h"
#include "core/layout/clusters/spanning_tree.h"
#include "tests/core/layout/dungeons.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

// Pairs of neighbouring tiles of which one is rock and the other a corridor's.
int CorridorWallLength(const Dungeon& dungeon) {
  int length = 0;
  int at = 0;
  for (size_t run = 0; run < dungeon.owner_runs.size(); run += 2) {
    const bool corridor = dungeon.owner_runs[run] > Count(dungeon.rooms);
    for (const int end = at + dungeon.owner_runs[run + 1]; at < end; ++at) {
      for (const int step : {1, -1, dungeon.width, -dungeon.width}) {
        length += corridor && dungeon.tiles[at + step] == tile::kRock ? 1 : 0;
      }
    }
  }
  return length;
}

TEST(ClusterDungeons, HaveAboutFortyRoomsAndEveryKindInOrder) {
  const std::map<std::string, std::vector<std::string>> kinds = {
      {"ruins", {"outskirts", "forum", "floodland", "necropolis", "temple"}},
      {"keep", {"bailey", "garrison_ward", "court", "donjon"}}};
  for (const auto& [name, expected] : kinds) {
    for (const Dungeon& dungeon : DungeonsOf(name, {}, 200)) {
      EXPECT_NEAR(Count(dungeon.rooms), 40, 9);
      std::vector<std::string> crossed;
      for (const OwnerId room : dungeon.critical_path) {
        const std::string& kind = dungeon.clusters[dungeon.rooms[room - 1].cluster - 1].kind;
        if (crossed.empty() || crossed.back() != kind) crossed.push_back(kind);
      }
      EXPECT_EQ(crossed, expected) << name << " seed " << dungeon.seed;
    }
  }
}

TEST(ClusterDungeons, TakeTheirSizeFromTwoKeys) {
  for (const char* name : {"ruins", "keep"}) {
    for (const auto& [steps, branches, seeds] :
         {std::tuple(8, 0, 50), {8, 60, 3}, {90, 0, 3}, {140, 259, 2}, {700, 1299, 1}}) {
      const Overrides size = {"path.steps=" + std::to_string(steps),
                              "branches.rooms=" + std::to_string(branches)};
      for (const Dungeon& dungeon : DungeonsOf(name, size, seeds)) {
        EXPECT_EQ(Count(dungeon.critical_path), steps + 1);
        EXPECT_EQ(Count(dungeon.rooms), steps + 1 + branches);
      }
    }
  }
}

TEST(ClusterDungeons, FitLongAndTallMapsExactly) {
  for (const char* name : {"ruins", "keep"}) {
    for (const auto& [width, height] : {std::pair(600, 70), {70, 600}}) {
      const Overrides size = {"map.width=" + std::to_string(width),
                              "map.height=" + std::to_string(height)};
      for (const Dungeon& dungeon : DungeonsOf(name, size, 10)) {
        EXPECT_EQ(std::pair(dungeon.width, dungeon.height), std::pair(width, height));
      }
    }
  }
}

TEST(ClusterDungeons, AreRefusedRatherThanCutDownOnASmallMap) {
  for (const char* name : {"ruins", "keep"}) {
    for (const Overrides& size : {Overrides{"map.width=12", "map.height=12"},
                                  {"map.width=75", "map.height=65"},
                                  {"map.width=100", "map.height=100", "branches.rooms=300"}}) {
      EXPECT_THAT(MessageOf(Generate(TestRecipe(name, size), "1").status()),
                  testing::HasSubstr("map is too small"));
    }
  }
}

TEST(ClusterDungeons, InRuinsWithNoLoopsNoRoomsAreFartherApartThanEntryAndExit) {
  for (const Dungeon& dungeon : DungeonsOf("ruins", {"branches.loops=0"}, 100)) {
    std::vector<Edge> tree;
    tree.reserve(dungeon.links.size());
    for (const Link& link : dungeon.links) tree.push_back({link.from_room - 1, link.to_room - 1});
    ASSERT_EQ(tree.size() + 1, dungeon.rooms.size());
    int diameter = 0;
    for (int room = 0; room < Count(dungeon.rooms); ++room) {
      diameter =
          std::max(diameter, std::ranges::max(RootAt(room, Count(dungeon.rooms), tree).depth));
    }
    EXPECT_EQ(diameter, Count(dungeon.critical_path) - 1) << "seed " << dungeon.seed;
  }
}

TEST(ClusterDungeons, FogReachesAsFarAsItsKindSays) {
  for (const Dungeon& dungeon : DungeonsOf("keep", {"clusters.court.fog=9"}, 5)) {
    for (const Cluster& cluster : dungeon.clusters) {
      EXPECT_EQ(cluster.fog, Intersection(cluster.bounds.Grown(cluster.kind == "court" ? 9 : 2),
                                          {0, 0, dungeon.width, dungeon.height}));
    }
  }
}

TEST(NoisyCorridors, WideOnesTouchNothingInEitherLayout) {
  for (const char* layout : {"map.layout=grid", "map.layout=clusters"}) {
    for (const char* mode : {"corridors.mode=straight", "corridors.mode=flex"}) {
      int widest = 0;
      const Overrides wide = {layout, mode, "corridors.noise=6",
                              "corridors.width={min: 1, max: 5}"};
      for (const Dungeon& dungeon : DungeonsOf("crypt", wide, 60)) {
        widest = std::max(widest, std::ranges::max(dungeon.links, {}, &Link::width).width);
      }
      EXPECT_EQ(widest, 5) << layout << " " << mode;
    }
  }
}

TEST(NoisyCorridors, EachRoundIsRougherAndMovesNoRoomOrGate) {
  const std::vector<Dungeon> plain = DungeonsOf("ruins", {"corridors.noise=0"}, 10);
  int last_length = 0;
  for (int noise = 0; noise <= 6; ++noise) {
    int length = 0;
    size_t seed = 0;
    for (const Dungeon& rough :
         DungeonsOf("ruins", {"corridors.noise=" + std::to_string(noise)}, 10)) {
      length += CorridorWallLength(rough);
      const Dungeon& same = plain[seed++];
      EXPECT_TRUE(std::ranges::equal(rough.rooms, same.rooms, {}, &Room::bounds, &Room::bounds));
      EXPECT_TRUE(std::ranges::equal(rough.links, same.links, {}, &Link::gates, &Link::gates));
    }
    EXPECT_GT(length, last_length) << "noise " << noise;
    last_length = length;
  }
}

TEST(NoisyCorridors, KeepAMinimumOfTurns) {
  const Overrides winding = {"corridors.noise=4",
                             "rules.winding={rooms: {is: exit}, turns: {window: 12, min: 1}}"};
  EXPECT_EQ(DungeonsOf("ruins", winding, 30).size(), 30);
}

}  // namespace
}  // namespace undercroft
