// Every key under `branches` and `locks`, measured in the dungeon.
#include <gmock/gmock.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "tests/core/keys/settings.h"

namespace undercroft {
namespace {

using testing::ElementsAre;

int Loops(const Dungeon& dungeon) { return Count(dungeon.links) - Count(dungeon.rooms) + 1; }

// Whether there is a way round the link.
bool OnLoop(const Dungeon& dungeon, const Link& link) {
  const auto other = [&](const Link& each) { return each.id != link.id; };
  return LinksFrom(link.from_room, dungeon, other).contains(link.to_room);
}

// Large enough, whatever the base, for several locks.
std::vector<Dungeon> WithLocks(absl::string_view base, Overrides more, int seeds = 8) {
  more.insert(more.begin(), {"path.steps=20", "branches.rooms=24", "locks.count=5",
                             Set("locks.keys", "[red, green, blue]")});
  return DungeonsOf(base, more, seeds);
}

TEST(BranchKeys, RoomsAndLoops) {
  for (const auto base : kBases) {
    for (const auto& [rooms, loops] : {std::pair(0, 0), std::pair(30, 0), std::pair(30, 8)}) {
      for (const Dungeon& dungeon : DungeonsOf(
               base, {"path.steps=24", Set("branches.rooms", rooms), Set("branches.loops", loops)},
               3)) {
        EXPECT_EQ(Count(dungeon.rooms) - Count(dungeon.critical_path), rooms);
        EXPECT_EQ(Loops(dungeon), loops);
      }
    }
  }
}

TEST(BranchKeys, DropAndSecretChances) {
  for (const auto base : kBases) {
    for (const auto& [drop, secret] : {std::pair(0, 0), std::pair(100, 0), std::pair(0, 100),
                                       std::pair(100, 100), std::pair(50, 30)}) {
      int drops = 0;
      int secrets = 0;
      int loops = 0;
      for (const Dungeon& dungeon :
           DungeonsOf(base,
                      {"branches.rooms=24", "branches.loops=4", Set("branches.drop_chance", drop),
                       Set("branches.secret_chance", secret)},
                      drop == 50 ? 20 : 4)) {
        loops += Loops(dungeon);
        for (const Link& link : dungeon.links) {
          drops += link.kind == LinkKind::kDrop ? 1 : 0;
          secrets += link.secret && OnLoop(dungeon, link) ? 1 : 0;
        }
      }
      const int tolerance = drop == 50 ? 17 : 0;
      EXPECT_NEAR(100.0 * drops / loops, drop, tolerance) << base;
      EXPECT_NEAR(100.0 * secrets / loops, secret, tolerance) << base;
    }
  }
}

TEST(BranchKeys, AChanceOfNoneIsKeptWhereARuleCanBeMetAnotherWay) {
  const auto expect_plain_loops = [](absl::string_view base, const Overrides& overrides) {
    for (const Dungeon& dungeon : DungeonsOf(base, overrides, 15)) {
      for (const Link& link : dungeon.links) {
        EXPECT_NE(link.kind, LinkKind::kDrop);
        EXPECT_FALSE(link.secret && OnLoop(dungeon, link));
      }
    }
  };
  for (const auto base : kGridBases) {
    expect_plain_loops(base, {"branches={drop_chance: 0, secret_chance: 0}",
                              "rules.x={rooms: {place: branch}, exits: {is: corridor, max: 0}}"});
    expect_plain_loops(base, {"branches={drop_chance: 0, secret_chance: 0}",
                              "rules.x={rooms: {is: entry}, exits: {is: secret, min: 1}}"});
  }
  expect_plain_loops("crypt", {"branches={drop_chance: 0, secret_chance: 0}",
                               "rules.x={rooms: {is: lair}, exits: {is: drop, min: 1}}"});
}

TEST(BranchKeys, NoDropIsSecretUnlessTheChancesOverlap) {
  int drops = 0;
  for (const Dungeon& dungeon : DungeonsOf(
           "crypt", {"branches.loops=5", "rules.x={exits: {is: [door, corridor], max: 3}}"}, 25)) {
    for (const Link& link : dungeon.links) {
      drops += link.kind == LinkKind::kDrop ? 1 : 0;
      EXPECT_FALSE(link.secret && link.kind == LinkKind::kDrop);
    }
  }
  EXPECT_GT(drops, 25);
}

TEST(BranchKeys, ARuleWinsWhereNothingElseCanMeetIt) {
  for (const Dungeon& dungeon :
       DungeonsOf(kPlainRooms,
                  {"branches={rooms: 16, drop_chance: 0}", "roles.pit={}",
                   "path.landmarks.pit.progress=50",
                   "rules.x={rooms: {is: pit}, exits: {is: drop, min: 1}}"},
                  6)) {
    EXPECT_EQ(std::ranges::count(dungeon.links, LinkKind::kDrop, &Link::kind), 1);
  }
}

TEST(LockKeys, CountAndNames) {
  for (const auto base : kBases) {
    for (const int count : {0, 3, 12}) {
      for (const Dungeon& dungeon : WithLocks(base, {Set("locks.count", count)}, 3)) {
        std::set<std::string> names;
        for (const SolutionStep& step : dungeon.solution) names.insert(step.key);
        EXPECT_EQ(Count(names), count);
        if (count == 3) {
          EXPECT_THAT(names, ElementsAre("blue", "green", "red"));
        }
      }
    }
  }
}

TEST(LockKeys, RoomsPerKey) {
  for (const auto base : kBases) {
    std::vector<int> keys;
    for (const int rooms : {1, 15, kMaxRooms}) {
      keys.push_back(0);
      for (const Dungeon& dungeon :
           WithLocks(base, {"locks.count=null", Set("locks.rooms_per_key", rooms)}, 5)) {
        EXPECT_LE(Count(dungeon.solution), (Count(dungeon.rooms) + rooms - 1) / rooms);
        keys.back() += Count(dungeon.solution);
      }
    }
    EXPECT_GT(keys[0], keys[1]) << base;
    EXPECT_GE(keys[1], 10) << base;
  }
}

TEST(LockKeys, PathShare) {
  for (const auto base : kBases) {
    for (const int share : {0, 60, 100}) {
      int locks = 0;
      int on_path = 0;
      for (const Dungeon& dungeon : WithLocks(base, {Set("locks.path_share", share)})) {
        for (const Link& link : dungeon.links) {
          locks += link.locked() ? 1 : 0;
          on_path += link.locked() && OnPath(dungeon, link.to_room) ? 1 : 0;
        }
      }
      EXPECT_NEAR(100.0 * on_path / locks, share, share == 60 ? 25 : 0) << base;
    }
  }
}

TEST(LockKeys, Rooms) {
  for (const auto base : kBases) {
    for (const Dungeon& dungeon :
         WithLocks(base, {"roles.safe_room={dead_end: true}", Set("locks.rooms", "{is: safe_room}"),
                          "rules.x={rooms: {is: safe_room, place: branch}, count: {min: 4}}",
                          "locks={count: 2, path_share: 0, nest_chance: 0}"})) {
      for (const Link& link : dungeon.links) {
        EXPECT_TRUE(!link.locked() || dungeon.rooms[link.to_room - 1].role == "safe_room") << base;
      }
    }
  }
}

TEST(LockKeys, NestChanceAndKeysPerDoor) {
  struct Puzzles {
    int nested = 0;
    int most_keys = 0;
  };
  const auto measure = [](absl::string_view base, int nest, int per_door) {
    Puzzles puzzles;
    for (const Dungeon& dungeon : WithLocks(base, {"locks.count=8", Set("locks.nest_chance", nest),
                                                   Set("locks.keys_per_door", per_door)})) {
      const auto open = LinksFrom(1, dungeon, [&](const Link& link) {
        return !link.locked() || OnPath(dungeon, link.to_room);
      });
      for (const SolutionStep& step : dungeon.solution) {
        puzzles.nested += open.contains(step.room) ? 0 : 1;
      }
      for (const Link& link : dungeon.links) {
        puzzles.most_keys = std::max(puzzles.most_keys, Count(link.keys));
      }
    }
    return puzzles;
  };
  for (const auto base : kBases) {
    const Puzzles flat = measure(base, 0, 4);
    EXPECT_EQ(flat.nested, 0) << base;
    EXPECT_THAT(flat.most_keys, testing::AllOf(testing::Gt(1), testing::Le(4))) << base;
    const Puzzles deep = measure(base, 100, 4);
    EXPECT_GT(deep.nested, 0) << base;
    EXPECT_EQ(deep.most_keys, 1) << base;
    EXPECT_EQ(measure(base, 0, 1).most_keys, 1) << base;
  }
}

TEST(LockKeys, MaxBacktrack) {
  for (const auto base : kBases) {
    for (const int limit : {1, kMaxRooms}) {
      int farthest = 0;
      for (const Dungeon& dungeon : WithLocks(base, {Set("locks.max_backtrack", limit)}, 4)) {
        for (const SolutionStep& step : dungeon.solution) {
          const auto links = LinksFrom(step.room, dungeon, [](const Link&) { return true; });
          int nearest = kEndless;
          for (const Link& link : dungeon.links) {
            if (std::ranges::count(link.keys, step.key) == 0) continue;
            nearest = std::min(nearest, links.at(link.from_room));
          }
          farthest = std::max(farthest, nearest);
        }
      }
      EXPECT_TRUE(limit == 1 ? farthest == 1 : farthest > 6) << base << farthest;
    }
  }
}

}  // namespace
}  // namespace undercroft
