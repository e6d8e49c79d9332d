// Every key of roles' meaning, the path, the arc and productions, measured in the dungeon.
#include <gmock/gmock.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/load.h"
#include "tests/core/keys/settings.h"

namespace undercroft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> RolesOnPath(const Dungeon& dungeon) {
  std::vector<std::string> roles;
  roles.reserve(dungeon.critical_path.size());
  for (const OwnerId id : dungeon.critical_path) roles.push_back(dungeon.rooms[id - 1].role);
  return roles;
}

std::string Refusal(Overrides overrides) {
  const RecipeSource source = {.text = std::string(kPlainRooms), .overrides = std::move(overrides)};
  return std::string(LoadRecipe(source).status().message());
}

// A role that the branches of any base propose.
Overrides WithDen(Overrides more) {
  more.insert(more.begin(),
              {"roles.den={}", "branches.production=side",
               "productions.side={den: {rooms: den}, on: {rooms: nook}}", "roles.nook={}"});
  return more;
}

TEST(PathKeys, Steps) {
  for (const auto base : kBases) {
    for (const Dungeon& dungeon : DungeonsOf(base, {Set("path.steps", 90)}, 2)) {
      EXPECT_EQ(Count(dungeon.critical_path), 91);
    }
    std::set<int> steps;
    for (const Dungeon& dungeon : DungeonsOf(base, {Set("path.steps", "{min: 14, max: 16}")}, 16)) {
      steps.insert(Count(dungeon.critical_path) - 1);
    }
    EXPECT_THAT(steps, ElementsAre(14, 15, 16)) << base;
  }
  for (const Dungeon& dungeon : DungeonsOf(kPlainRooms, {Set("path.steps", kMinSteps)}, 4)) {
    EXPECT_EQ(Count(dungeon.critical_path), kMinSteps + 1);
  }
}

TEST(PathKeys, LandmarksStandWhereTheyArePutAndMayShareARole) {
  for (const auto base : kBases) {
    const Overrides overrides = {"path.steps=20",
                                 "roles.well={}",
                                 Set("path.landmarks.*.role", "well", "first"),
                                 Set("path.landmarks.*.progress", 0, "first"),
                                 "path.landmarks.second={role: well, progress: 30}",
                                 Set("path.landmarks.*.before_exit", 5, "well")};
    for (const Dungeon& dungeon : DungeonsOf(base, overrides, 4)) {
      const std::vector<std::string> roles = RolesOnPath(dungeon);
      EXPECT_THAT((std::vector{roles[1], roles[6], roles[15]}), testing::Each("well"));
      EXPECT_EQ(CountRole(dungeon, "well"), 3);
    }
  }
}

TEST(PathKeys, ALandmarkByProgressMakesWayButPassesNoOther) {
  const auto roles = [](int steps, absl::string_view landmarks) {
    return RolesOnPath(DungeonsOf(kPlainRooms,
                                  {"roles.a={}", "roles.b={}", Set("path.steps", steps),
                                   absl::StrCat("path.landmarks=", landmarks)},
                                  1)
                           .at(0));
  };
  EXPECT_THAT(roles(3, "{b: {progress: 50}, a: {before_exit: 1}}"),
              ElementsAre("entry", "b", "a", "exit"));
  EXPECT_THAT(roles(4, "{b: {progress: 49}, a: {progress: 51}}"),
              ElementsAre("entry", "room", "b", "a", "exit"));
  EXPECT_THAT(roles(4, "{a: {progress: 100}, b: {progress: 99}}"),
              ElementsAre("entry", "room", "b", "a", "exit"));
  EXPECT_THAT(roles(4, "{a: {progress: 85}, b: {before_exit: 1}}"),
              ElementsAre("entry", "room", "a", "b", "exit"));
  EXPECT_THAT(roles(4, "{a: {progress: 25}, b: {before_exit: 3}}"),
              ElementsAre("entry", "b", "a", "room", "exit"));
}

TEST(PathKeys, LandmarksThatCannotKeepTheirOrderAreRefusedOrGetALongerPath) {
  Overrides overrides = {"roles.a={}", "roles.b={}",
                         "path.landmarks={a: {before_exit: 1}, b: {progress: 95}}"};
  EXPECT_THAT(Refusal(overrides), HasSubstr("path.landmarks.b: on a path of 9 steps"));
  overrides.push_back("path.steps={min: 9, max: 21}");
  for (const Dungeon& dungeon : DungeonsOf(kPlainRooms, overrides, 6)) {
    const std::vector<std::string> roles = RolesOnPath(dungeon);
    EXPECT_THAT(std::vector(roles.end() - 3, roles.end()), ElementsAre("b", "a", "exit"));
  }
  EXPECT_THAT(Refusal({"path.landmarks.rooms.progress=5"}), HasSubstr("did you mean \"room\""));
}

bool CanAvoid(const Dungeon& dungeon, OwnerId room) {
  const auto avoids = [&](const Link& link) { return !Touches(link, room); };
  return LinksFrom(1, dungeon, avoids).contains(dungeon.critical_path.back());
}

TEST(RoleKeys, BarsWay) {
  for (const auto base : {kPlainRooms, absl::string_view("crypt")}) {
    for (const bool bars : {true, false}) {
      int avoidable = 0;
      for (const Dungeon& dungeon : DungeonsOf(
               base,
               {Set("roles.*.bars_way", bars ? "true" : "false", "dragon"), "path.steps=20",
                "path.landmarks.dragon.progress=25", "branches.rooms=36", "branches.loops=10"},
               20)) {
        const Room& dragon = dungeon.rooms[dungeon.critical_path[5] - 1];
        EXPECT_EQ(dragon.bars_way, bars ? std::optional(true) : std::nullopt);
        avoidable += CanAvoid(dungeon, dragon.id) ? 1 : 0;
      }
      EXPECT_EQ(avoidable == 0, bars) << base;
    }
  }
}

TEST(RoleKeys, TagsPropertiesAndTension) {
  for (const auto base : kBases) {
    for (const int tension : {-100, 100}) {
      int dens = 0;
      for (const Dungeon& dungeon : DungeonsOf(base,
                                               {"tags.damp={}", Set("roles.*.tags", "damp", "den"),
                                                Set("roles.*.tension", tension, "den"),
                                                Set("roles.*.properties", "{music: drip}", "den"),
                                                "path.landmarks.den.progress=30"},
                                               3)) {
        for (const Room& room : dungeon.rooms) {
          EXPECT_EQ(std::ranges::count(room.tags, "damp") == 1, room.role == "den");
          if (room.role != "den") continue;
          ++dens;
          EXPECT_THAT(room.properties, ElementsAre(testing::FieldsAre("music", "drip")));
          EXPECT_NEAR(room.tension, std::max(tension, 0), 3);
        }
      }
      EXPECT_EQ(dens, 3);
    }
  }
}

TEST(RoleKeys, DeadEnd) {
  for (const auto base : kGridBases) {
    for (const bool dead_end : {true, false}) {
      int most_links = 0;
      for (const Dungeon& dungeon :
           DungeonsOf(base,
                      WithDen({Set("roles.*.dead_end", dead_end ? "true" : "false", "den"),
                               "branches.rooms=16"}),
                      6)) {
        for (const Room& room : dungeon.rooms) {
          if (room.role == "den") most_links = std::max(most_links, LinksAt(dungeon, room.id));
        }
      }
      EXPECT_GE(most_links, 1);
      EXPECT_EQ(most_links == 1, dead_end) << base;
    }
  }
}

TEST(GrammarKeys, DescriptionsChangeNothing) {
  const std::string digest = DungeonsOf("crypt", {}, 1).at(0).digest;
  for (const std::string& note :
       {Set("tags.*.description", "x", "safe"), Set("roles.*.description", "x", "hall"),
        Set("arc.*.description", "x", "buildup"),
        Set("productions.*.*.description", "x", "passage", "hall")}) {
    EXPECT_EQ(DungeonsOf("crypt", {note}, 1).at(0).digest, digest) << note;
  }
}

TEST(ArcKeys, PhasesGiveTheirStretchItsRolesAndTension) {
  for (const auto base : kGridBases) {
    for (const int until : {0, 30}) {
      const Overrides overrides = {"path.steps=20",
                                   "roles.lane={}",
                                   "productions.early.only.rooms=lane",
                                   Set("arc.*.until", until, "opening"),
                                   Set("arc.*.production", "early", "opening"),
                                   Set("arc.*.tension.from", 100, "opening"),
                                   Set("arc.*.tension.to", 0, "opening")};
      for (const Dungeon& dungeon : DungeonsOf(base, overrides, 3)) {
        EXPECT_EQ(CountRole(dungeon, "lane"), until / 5);
        for (int step = 1; step <= until / 5; ++step) {
          const Room& room = dungeon.rooms[dungeon.critical_path[step] - 1];
          EXPECT_EQ(room.role, "lane");
          EXPECT_NEAR(room.tension, 100 - 100.0 * 5 * step / until, 4);
        }
      }
    }
  }
}

TEST(ProductionKeys, WeightsSetHowOftenAnOptionIsUsed) {
  for (const auto base : kGridBases) {
    std::vector<int> percent;
    for (const int weight : {0, 1, 10'000}) {
      int dens = 0;
      int nooks = 0;
      for (const Dungeon& dungeon :
           DungeonsOf(base, WithDen({Set("productions.*.*.weight", weight, "side", "den")}), 12)) {
        dens += CountRole(dungeon, "den");
        nooks += CountRole(dungeon, "nook");
      }
      percent.push_back(100 * dens / (dens + nooks));
    }
    EXPECT_EQ(percent[0], 0);
    EXPECT_NEAR(percent[1], 50, 15);
    EXPECT_GE(percent[2], 98);
  }
}

TEST(ProductionKeys, AChainFollowsTheRoomThatWhenSelectsByTheLinkThatItNames) {
  for (const auto base : kGridBases) {
    for (const absl::string_view kind : {"door", "corridor", "secret"}) {
      int chains = 0;
      for (const Dungeon& dungeon :
           DungeonsOf(base,
                      WithDen({"roles.porch={}", "branches={rooms: 20, loops: 0}",
                               "super_rooms.share=0", Set("branches.production", "side"),
                               Set("productions.*.*.rooms", "[porch, den]", "side", "den"),
                               Set("productions.*.*.when", "{is: nook}", "side", "den"),
                               Set("productions.*.*.link", kind, "side", "den")}),
                      10)) {
        EXPECT_EQ(CountRole(dungeon, "porch"), CountRole(dungeon, "den"));
        for (const Link& link : dungeon.links) {
          const std::string& from = dungeon.rooms[link.from_room - 1].role;
          const std::string& to = dungeon.rooms[link.to_room - 1].role;
          EXPECT_TRUE(to != "den" || from == "porch");
          if (to != "porch") continue;
          ++chains;
          EXPECT_EQ(from, "nook");
          EXPECT_EQ(link.secret, kind == "secret");
          EXPECT_TRUE(link.secret || (link.kind == LinkKind::kDoor) == (kind == "door"));
        }
      }
      EXPECT_GT(chains, 0) << base << kind;
    }
  }
}

}  // namespace
}  // namespace undercroft
