// Flows that productions splice into the path, measured on dungeons.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/analysis/graph_metrics.h"
#include "core/analysis/playthrough.h"
#include "tests/core/keys/settings.h"

namespace undercroft {
namespace {

// It has the roles that base/cycles names, and inherits nothing else.
constexpr absl::string_view kBare = R"(
extends: base/cycles
roles: {entry: {}, exit: {}, room: {}, chamber: {}, hall: {}, guardroom: {}, lair: {}}
productions: {onward: {plain: {rooms: [room]}}, sides: {plain: {rooms: [room]}}}
arc: {whole: {production: onward}}
path: {steps: 12}
branches: {rooms: 16, production: sides}
locks: {keys: [red, green, blue, white]}
)";
constexpr int kSeeds = 8;

using Layouts = testing::TestWithParam<std::string>;

Overrides Offering(const std::string& flow, const std::string& layout, Overrides more = {}) {
  more.insert(more.begin(),
              {Set("productions.*.*.flow", flow, "onward", "it"), Set("map.layout", layout)});
  if (layout == "clusters") more.emplace_back("clusters.ward={rooms: {min: 14, max: 16}}");
  return more;
}

std::vector<Room> Named(const Dungeon& dungeon, absl::string_view name) {
  std::vector<Room> rooms = dungeon.rooms;
  std::erase_if(rooms, [&](const Room& room) { return room.name != name; });
  return rooms;
}

// Calls `visit(dungeon, room)` for each room of that name. Most dungeons must have one.
template <typename Visit>
void ForEachNamed(absl::string_view name, Overrides overrides, Visit visit, int branch_rooms = 16) {
  overrides.push_back(Set("branches.rooms", branch_rooms));
  int spliced = 0;
  for (const Dungeon& dungeon : DungeonsOf(kBare, overrides, kSeeds)) {
    SCOPED_TRACE(dungeon.seed);
    EXPECT_EQ(dungeon.critical_path.size(), 13U);
    EXPECT_EQ(Count(dungeon.rooms), 13 + branch_rooms);
    const std::vector<Room> rooms = Named(dungeon, name);
    for (const Room& room : rooms) visit(dungeon, room);
    spliced += rooms.empty() ? 0 : 1;
  }
  EXPECT_GE(2 * spliced, kSeeds);
}

template <typename Test>
const Link* LinkAt(const Dungeon& dungeon, const Room& room, Test test) {
  const auto link = std::ranges::find_if(
      dungeon.links, [&](const Link& one) { return Touches(one, room.id) && test(one); });
  return link == dungeon.links.end() ? nullptr : &*link;
}

int StepOf(const Dungeon& dungeon, OwnerId room) {
  return static_cast<int>(std::ranges::find(dungeon.critical_path, room) -
                          dungeon.critical_path.begin());
}

// The link by which the path leaves the room.
const Link& Onward(const Dungeon& dungeon, const Room& room) {
  const OwnerId next = dungeon.critical_path.at(StepOf(dungeon, room.id) + 1);
  return *LinkAt(dungeon, room, [&](const Link& link) { return Touches(link, next); });
}

// The rooms of the shortest loop through the link, or 0.
int LoopThrough(const Dungeon& dungeon, const Link& link) {
  auto links =
      LinksFrom(link.from_room, dungeon, [&](const Link& one) { return one.id != link.id; });
  return links.contains(link.to_room) ? links[link.to_room] + 1 : 0;
}

const Room& HomeOf(const Dungeon& dungeon, const std::string& key) {
  return dungeon.rooms.at(std::ranges::find(dungeon.entities, key, &Entity::name)->room - 1);
}

int Spliced(const std::vector<Dungeon>& dungeons, absl::string_view flow) {
  return static_cast<int>(std::ranges::count_if(dungeons, [&](const Dungeon& dungeon) {
    return std::ranges::count(dungeon.rooms, flow, &Room::flow) > 0;
  }));
}

TEST_P(Layouts, TwoRoutesLeadPastTheGuardAndRoundIt) {
  ForEachNamed("watch", Offering("two_routes", GetParam()),
               [](const Dungeon& dungeon, const Room& watch) {
                 EXPECT_EQ(watch.flow, "two_routes");
                 EXPECT_EQ(watch.role, "guardroom");
                 ASSERT_TRUE(OnPath(dungeon, watch.id));
                 const auto avoids = [&](const Link& link) {
                   return !Touches(link, watch.id) && !link.secret && link.kind != LinkKind::kDrop;
                 };
                 EXPECT_TRUE(LinksFrom(dungeon.critical_path.front(), dungeon, avoids)
                                 .contains(dungeon.critical_path.back()));
               });
}

TEST_P(Layouts, ALockIsSeenFirstAndItsKeyLiesAboveADropBack) {
  ForEachNamed(
      "porch", Offering("lock_first", GetParam()), [](const Dungeon& dungeon, const Room& porch) {
        const Link& door = Onward(dungeon, porch);
        ASSERT_EQ(door.keys.size(), 1U);
        EXPECT_THAT(door.keys[0], testing::AnyOf("red", "green", "blue", "white"));
        EXPECT_TRUE(dungeon.keys.empty());
        const Room& niche = HomeOf(dungeon, door.keys[0]);
        EXPECT_EQ(niche.name, "niche");
        const Link* drop =
            LinkAt(dungeon, niche, [](const Link& link) { return link.kind == LinkKind::kDrop; });
        ASSERT_NE(drop, nullptr);
        EXPECT_EQ(drop->from_room, niche.id);
        EXPECT_EQ(StepOf(dungeon, drop->to_room), StepOf(dungeon, porch.id) - 2);
        EXPECT_GE(LoopThrough(dungeon, *drop), 8);
        WorkMeter meter;
        EXPECT_GT(PlaySolution(dungeon, meter).locks_seen_first, 0);
      });
}

TEST_P(Layouts, AHubsDoorNeedsTheKeyOfEachSpoke) {
  ForEachNamed("hub", Offering("hub", GetParam()), [](const Dungeon& dungeon, const Room& hub) {
    std::set<std::string> homes;
    for (const std::string& key : Onward(dungeon, hub).keys) {
      const Room& home = HomeOf(dungeon, key);
      homes.insert(home.name);
      const auto avoids = [&](const Link& link) { return !Touches(link, hub.id); };
      for (const auto& [room, links] : LinksFrom(home.id, dungeon, avoids)) {
        EXPECT_FALSE(OnPath(dungeon, room));
      }
    }
    EXPECT_THAT(homes, testing::ElementsAre("den", "niche"));
  });
}

TEST_P(Layouts, AWayHomeOpensFromTheFarEnd) {
  ForEachNamed(
      "far_end", Offering("way_home", GetParam()), [](const Dungeon& dungeon, const Room& far) {
        const Link* door =
            LinkAt(dungeon, far, [&](const Link& link) { return link.opens_from == far.id; });
        ASSERT_NE(door, nullptr);
        EXPECT_TRUE(OnPath(dungeon, far.id));
        EXPECT_GE(LoopThrough(dungeon, *door), 5);
      });
}

TEST_P(Layouts, ASecretShortcutFromThePathNamesItsRoom) {
  const std::string flow =
      "flows.cut.links=[{from: in, to: out, through: {rooms: {min: 2, max: 4}}}, "
      "{from: out, to: in, secret: true}]";
  // The path must come back beside itself, which on a lattice it seldom does among many branches.
  const int branch_rooms = GetParam() == "clusters" ? 16 : 4;
  ForEachNamed(
      "out", Offering("cut", GetParam(), {flow}),
      [](const Dungeon& dungeon, const Room& out) {
        EXPECT_EQ(out.flow, "cut");
        const auto cuts = [&](const Link& link) {
          return link.secret && LoopThrough(dungeon, link) >= 4;
        };
        EXPECT_NE(LinkAt(dungeon, out, cuts), nullptr);
      },
      branch_rooms);
}

TEST_P(Layouts, AWayHomeMayBeSecret) {
  ForEachNamed("far_end", Offering("secret_way_home", GetParam()),
               [](const Dungeon& dungeon, const Room& far) {
                 const auto leads_home = [&](const Link& link) {
                   return link.secret && LoopThrough(dungeon, link) >= 5;
                 };
                 EXPECT_NE(LinkAt(dungeon, far, leads_home), nullptr);
               });
}

// The key lies past the lock, and is reached by the long way, which ends in a barred door.
TEST_P(Layouts, ADesignersOwnFlowKeepsItsGatesAndStretchesAmongDeclaredKeys) {
  const Overrides drawn = {"roles.cellar={}", "productions.cellars.only.rooms=cellar",
                           "keys={small: {kind: spent, doors: 2}, lever: {kind: switch}}",
                           R"(flows.own={
      rooms: {gate: {role: hall, holds: pass}, hoard: chamber},
      links: [{from: in, to: gate, keys: pass, kind: door}, [gate, out],
              {from: out, to: hoard, keys: pass},
              {from: in, to: gate, opens_from: in,
               through: {rooms: {min: 2, max: 4}, production: cellars}}]})"};
  ForEachNamed("gate", Offering("own", GetParam(), drawn),
               [](const Dungeon& dungeon, const Room& gate) {
                 const OwnerId in = dungeon.critical_path.at(StepOf(dungeon, gate.id) - 1);
                 const Link& lock = Onward(dungeon, dungeon.rooms.at(in - 1));
                 ASSERT_EQ(lock.keys.size(), 1U);
                 EXPECT_EQ(lock.kind, LinkKind::kDoor);
                 EXPECT_EQ(HomeOf(dungeon, lock.keys[0]).id, gate.id);
                 EXPECT_GE(std::ranges::count(dungeon.links, in, &Link::opens_from), 1);
                 EXPECT_GE(CountRole(dungeon, "cellar"), 2);
               });
}

INSTANTIATE_TEST_SUITE_P(Splices, Layouts, testing::Values("grid", "clusters", "screens"),
                         [](const auto& layout) { return layout.param; });

TEST(Splices, CountTowardsTheLoopsAndTheKeys) {
  const Overrides counts = {"branches.loops=2", "locks.count=3"};
  ForEachNamed("porch", Offering("lock_first", "grid", counts),
               [](const Dungeon& dungeon, const Room&) {
                 EXPECT_EQ(dungeon.links.size(), dungeon.rooms.size() + 1);
                 std::set<std::string> keys;
                 for (const SolutionStep& step : dungeon.solution) keys.insert(step.key);
                 EXPECT_EQ(keys.size(), 3U);
               });
}

TEST(Splices, AreNotProposedAgainstASettingOrARule) {
  const auto spliced = [](const std::string& flow, const std::string& setting) {
    return Spliced(DungeonsOf(kBare, Offering(flow, "grid", {setting}), 4), flow);
  };
  for (const char* setting :
       {"branches.drop_chance=0", "branches.secret_chance=100", "branches.loops=0",
        "branches.rooms=4", "locks.count=0", "locks.path_share=0", "locks.max_backtrack=2",
        "locks.rooms_per_key=100", "rules.it={rooms: {is: chamber}, count: {max: 1}}",
        "productions.onward.it.when={is: lair}", "productions.onward.it.weight=0"}) {
    EXPECT_EQ(spliced("lock_first", setting), 0) << setting;
  }
  EXPECT_EQ(spliced("hub", "locks.keys_per_door=1"), 0);
  EXPECT_EQ(spliced("two_routes", "branches.drop_chance=100"), 0);
  EXPECT_EQ(spliced("secret_way_home", "branches.secret_chance=0"), 0);
}

TEST(Splices, AreAsRareAsTheirWeight) {
  const Overrides rare = Offering("two_routes", "grid", {"productions.onward.plain.weight=60"});
  const int spliced = Spliced(DungeonsOf(kBare, rare, 40), "two_routes");
  EXPECT_GT(spliced, 0);
  EXPECT_LT(spliced, 14);
}

TEST(Splices, AreOfferedThroughAProductionThatIsAllOfAnOption) {
  const Overrides nested = {"productions.outer.all.rooms=onward", "arc.whole.production=outer"};
  EXPECT_GT(Spliced(DungeonsOf(kBare, Offering("hub", "grid", nested), 4), "hub"), 0);
}

TEST(BuiltInCycles, GiveMostDungeonsALongLoopAndKeepTheFirstGuarantees) {
  constexpr int kDungeons = 60;
  for (const char* recipe : {"crypt", "caverns", "ruins", "keep"}) {
    SCOPED_TRACE(recipe);
    int long_loops = 0;
    int seen_first = 0;
    std::set<std::set<std::string>> flows;
    std::set<int> locked_fights;
    for (const Dungeon& dungeon : DungeonsOf(recipe, {}, kDungeons)) {
      WorkMeter meter;
      long_loops += GraphMetrics(dungeon).LoopLengths(meter).max >= 8 ? 1 : 0;
      seen_first += PlaySolution(dungeon, meter).locks_seen_first > 0 ? 1 : 0;
      std::set<std::string> own;
      for (const Room& room : dungeon.rooms) own.insert(room.flow);
      flows.insert(own);
      int fights = 0;
      for (const Link& link : dungeon.links) {
        EXPECT_EQ(link.opens_from, 0);
        const std::string& role = dungeon.rooms.at(link.to_room - 1).role;
        if (link.locked()) fights += role == "boss" ? 2 : role == "miniboss" ? 1 : 0;
      }
      locked_fights.insert(fights);
      EXPECT_TRUE(dungeon.keys.empty());
      EXPECT_EQ(CountRole(dungeon, "miniboss"), 1);
      EXPECT_EQ(CountRole(dungeon, "boss"), 1);
    }
    EXPECT_GE(100 * long_loops, 70 * kDungeons);
    EXPECT_GE(2 * seen_first, kDungeons);
    EXPECT_GE(flows.size(), 3U);
    EXPECT_GE(locked_fights.size(), 3U);
  }
}

}  // namespace
}  // namespace undercroft
