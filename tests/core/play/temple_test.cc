// The built-in temple: what it promises, and that a player who knows only the views finishes it.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/generate/generate.h"
#include "tests/core/layout/screen_checks.h"
#include "tests/core/play/test_match.h"
#include "tests/support/recipes.h"
#include "tests/support/seeds.h"

namespace undercroft {
namespace {

// Tries the doors that it has used least, and so spends each key on the first lock that it happens
// on. It throws a lever on a whim.
class Wanderer {
 public:
  Wanderer(TestMatch& match, Random random) : match_(match), random_(random) {}

  bool Finishes(bool searches) {
    constexpr int kMostTurns = 5000;
    for (int turn = 0; turn < kMostTurns; ++turn) {
      if (searches) match_.Do(SearchAction{});
      const PlayerView view = match_.View();
      const int room = view.actors.at(0).room;
      if (view.rooms[room - 1].role == "exit") return true;
      for (const ViewEntity& entity : view.entities) {
        if (entity.lever && entity.room == room && random_.Chance(50)) {
          match_.Do(ThrowSwitchAction{{entity.id, room}});
        }
      }
      std::vector<int> exits;
      for (const ViewExit& exit : view.exits) {
        if (exit.room == room) exits.push_back(exit.id);
      }
      random_.Shuffle(exits);
      const int exit = std::ranges::min(exits, {}, [&](int id) { return uses_[id]; });
      ++uses_[exit];
      match_.Do(EnterAction{EnterAction::By::kViewExit, exit});
    }
    return false;
  }

 private:
  TestMatch& match_;
  Random random_;
  std::map<int, int> uses_;
};

TEST(Temple, IsFinishedByABotThatSeesOnlyViewsAndSpendsKeysAtRandom) {
  const Recipe recipe = TestRecipe("temple");
  bool searches = false;
  for (const std::string& seed : SweepSeeds(8)) {
    TestMatch match(OrFail(Generate(recipe, seed)));
    searches = !searches;
    EXPECT_TRUE(Wanderer(match, Seed(seed).Stream("bot", 0)).Finishes(searches)) << seed;
  }
}

std::vector<Link> DoorsOf(const Dungeon& dungeon, const std::string& key) {
  std::vector<Link> doors = dungeon.links;
  std::erase_if(doors, [&](const Link& link) { return std::ranges::count(link.keys, key) == 0; });
  return doors;
}

void ExpectEveryPart(const Dungeon& dungeon) {
  const auto room = [&](OwnerId id) -> const Room& { return dungeon.rooms[id - 1]; };
  const auto grapple = std::ranges::find(dungeon.entities, "grapple", &Entity::name);
  ASSERT_NE(grapple, dungeon.entities.end());
  const Room& warden = room(grapple->room);
  EXPECT_EQ(warden.role, "miniboss");
  EXPECT_TRUE(std::ranges::any_of(DoorsOf(dungeon, "grapple"), [&](const Link& door) {
    return room(door.from_room).order < warden.order;
  }));
  EXPECT_GE(DoorsOf(dungeon, "small_key").size(), 3U);
  EXPECT_FALSE(DoorsOf(dungeon, "crystal").empty());
  EXPECT_TRUE(std::ranges::any_of(dungeon.links, [](const Link& l) { return !l.shut_by.empty(); }));
  EXPECT_EQ(room(DoorsOf(dungeon, "boss_key").at(0).to_room).role, "boss");
  EXPECT_TRUE(std::ranges::any_of(dungeon.links, [&](const Link& link) {
    return link.opens_from != 0 && room(link.opens_from).order > warden.order;
  }));
}

TEST(Temple, HasEveryPartOnEverySeedAndSeedsDiffer) {
  const Recipe recipe = TestRecipe("temple");
  const std::vector<std::string> seeds = SweepSeeds(40);
  std::set<std::string> plans;
  std::set<std::string> maps;
  int rooms = 0;
  for (const std::string& seed : seeds) {
    SCOPED_TRACE(seed);
    const Dungeon dungeon = OrFail(Generate(recipe, seed));
    ExpectScreens(dungeon, 13, 9);
    ExpectCropped(dungeon);
    ExpectEveryPart(dungeon);
    plans.insert(dungeon.rooms[dungeon.critical_path.front() - 1].flow);
    maps.insert(dungeon.tiles);
    rooms += Count(dungeon.rooms);
  }
  EXPECT_NEAR(static_cast<double>(rooms) / Count(seeds), 25, 2);
  EXPECT_EQ(plans.size(), 4U);
  EXPECT_EQ(maps.size(), seeds.size());
}

}  // namespace
}  // namespace undercroft
