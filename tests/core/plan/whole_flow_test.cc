// A flow as the whole dungeon: what is built is what was drawn, and what is added breaks none of
// it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/disjoint_sets.h"
#include "core/base/random.h"
#include "core/formats/recipe/load.h"
#include "core/generate/generate.h"
#include "core/model/room_graph.h"
#include "tests/support/random_rules.h"
#include "tests/support/recipes.h"
#include "tests/support/seeds.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr absl::string_view kBare = R"(
extends: []
roles: {entry: {}, exit: {}, hall: {}, chamber: {}, gallery: {}}
productions: {passage: {plain: {rooms: [chamber]}, long: {rooms: [gallery], when: {not: gallery}}}}
branches: {production: passage}
locks: {keys: [iron_key, brass_key]}
)";

// A hub, a loop through the chapel with a way home, and a locked way out.
constexpr absl::string_view kBarrow = R"(
keys: {seal: {}}
path: {flow: barrow}
flows:
  barrow:
    rooms: {porch: entry, hub: hall, chapel: {role: hall, holds: [seal]}, last: hall, stair: exit}
    links:
      - [porch, hub]
      - {from: hub, to: chapel, through: {rooms: {min: 2, max: 5}, production: passage}}
      - {from: chapel, to: porch, opens_from: chapel}
      - {from: hub, to: last, keys: seal, through: {rooms: 3, production: passage}}
      - [last, stair]
)";

Recipe Barrow(std::vector<std::string> overrides = {}) {
  return TestRecipe(absl::StrCat(kBare, kBarrow), std::move(overrides));
}

const Room& Named(const Dungeon& dungeon, const std::string& name) {
  return dungeon.rooms.at(std::ranges::find(dungeon.rooms, name, &Room::name) -
                          dungeon.rooms.begin());
}

int CountRole(const Dungeon& dungeon, const std::string& role) {
  return static_cast<int>(std::ranges::count(dungeon.rooms, role, &Room::role));
}

// Holds a dungeon to the flow that it was drawn from.
class Tracer {
 public:
  Tracer(const Flow& flow, const Dungeon& dungeon) : flow_(flow), dungeon_(dungeon) {}

  bool HasWay(const FlowLink& link) {
    way_.clear();
    return GoesOn(Named(dungeon_, flow_.rooms[link.from].name).id, link);
  }

 private:
  bool GoesOn(OwnerId room, const FlowLink& link) {
    const Bounds between = link.through ? link.through->rooms : Bounds{0, 0};
    return std::ranges::any_of(graph_.ExitsOf(room), [&](ExitId exit) {
      if (std::ranges::count(way_, -exit) > 0) return false;
      const Room& next = dungeon_.rooms[RoomBeyond(dungeon_, exit) - 1];
      way_.push_back(exit);
      const bool found = next.name.empty()
                             ? Count(way_) <= between.max && GoesOn(next.id, link)
                             : next.name == flow_.rooms[link.to].name &&
                                   between.Contains(Count(way_) - 1) && HasGates(link);
      way_.pop_back();
      return found;
    });
  }

  bool HasGates(const FlowLink& drawn) const {
    const Link& first = LinkOf(dungeon_, way_.front());
    const auto lists = [&](const std::vector<std::string>& names, const std::vector<int>& keys) {
      return std::ranges::all_of(
          keys, [&](int key) { return std::ranges::count(names, flow_.keys[key].name) == 1; });
    };
    const Link& barred = drawn.opens_from == drawn.to ? LinkOf(dungeon_, way_.back()) : first;
    const OwnerId opener =
        drawn.opens_from ? Named(dungeon_, flow_.rooms[*drawn.opens_from].name).id : 0;
    const bool drop = first.kind == LinkKind::kDrop;
    return lists(first.keys, drawn.keys) && lists(first.shut_by, drawn.shut_by) &&
           first.secret == drawn.secret && barred.opens_from == opener &&
           (drawn.kind ? first.kind == *drawn.kind : !drop) && (!drop || way_.front() > 0);
  }

  const Flow& flow_;
  const Dungeon& dungeon_;
  const RoomGraph graph_{dungeon_};
  std::vector<ExitId> way_;
};

void ExpectAsDrawn(const Recipe& recipe, const Dungeon& dungeon) {
  const Flow& flow = recipe.flows[recipe.path.flows.front().flow];
  for (const FlowRoom& drawn : flow.rooms) {
    const Room& room = Named(dungeon, drawn.name);
    EXPECT_EQ(room.flow, flow.name);
    EXPECT_EQ(room.role, recipe.roles[drawn.role].name);
    for (const int key : drawn.holds) {
      const auto lies_here = [&](const Entity& entity) {
        return entity.room == room.id && entity.name == flow.keys[key].name;
      };
      EXPECT_GE(std::ranges::count_if(dungeon.entities, lies_here),
                std::ranges::count(drawn.holds, key));
    }
  }
  Tracer tracer(flow, dungeon);
  for (const FlowLink& link : flow.links) {
    EXPECT_TRUE(tracer.HasWay(link))
        << flow.rooms[link.from].name << "-" << flow.rooms[link.to].name;
  }
  const int added_loops =
      (Count(dungeon.links) - Count(dungeon.rooms)) - (Count(flow.links) - Count(flow.rooms));
  EXPECT_TRUE(recipe.branches.loops.value_or(Bounds{0, 0}).Contains(added_loops)) << added_loops;
}

std::string RandomGate(Random& random, int from, int to) {
  switch (random.Below(22)) {
    case 0:
      return ", keys: item";
    case 1:
      return ", keys: small";
    case 2:
      return ", keys: lever";
    case 3:
      return ", shut_by: lever";
    case 4:
      return ", kind: drop";
    case 5:
      return ", secret: true";
    case 6:
      return absl::StrCat(", opens_from: r", from);
    case 7:
      return absl::StrCat(", opens_from: r", to);
    case 8:
      return ", kind: corridor";
    case 9:
      return ", secret: true, keys: item";
    default:
      return "";
  }
}

// Part of a grid of rooms, so that it is planar. The loader refuses many as unsound.
std::string RandomFlow(Random& random) {
  const int width = random.Between(2, 4);
  const int rooms = width * random.Between(2, 3);
  std::vector<std::pair<int, int>> pairs;
  for (int room = 0; room < rooms; ++room) {
    if (room % width > 0) pairs.emplace_back(room - 1, room);
    if (room >= width) pairs.emplace_back(room, room - width);
  }
  random.Shuffle(pairs);
  DisjointSets joined(rooms);
  std::string links;
  for (const auto& [from, to] : pairs) {
    if (joined.Find(from) == joined.Find(to) && random.Chance(40)) continue;
    joined.Join(from, to);
    absl::StrAppend(&links, "      - {from: r", from, ", to: r", to, RandomGate(random, from, to));
    if (random.Chance(25)) links += ", through: {rooms: {min: 0, max: 3}, production: passage}";
    links += "}\n";
  }
  std::vector<std::vector<std::string>> holds(rooms);
  std::vector<std::string> keys;
  for (const auto& [key, kind] :
       {std::pair("item", "kept"), std::pair("small", "spent"), std::pair("lever", "switch")}) {
    int doors = 0;
    for (size_t at = 0; (at = links.find(key, at + 1)) != std::string::npos;) ++doors;
    if (doors == 0) continue;
    keys.push_back(absl::StrCat(key, ": {kind: ", kind, "}"));
    for (int copy = 0; copy < (std::string(kind) == "spent" ? doors : 1); ++copy) {
      holds[random.Below(rooms - 1)].emplace_back(key);
    }
  }
  std::string text = absl::StrCat("keys: {", absl::StrJoin(keys, ", "),
                                  "}\npath: {flow: level}\nflows:\n  level:\n    rooms:\n");
  for (int room = 0; room < rooms; ++room) {
    const char* role = room == 0 ? "entry" : room == rooms - 1 ? "exit" : "hall";
    absl::StrAppend(&text, "      r", room, ": {role: ", role, ", holds: [",
                    absl::StrJoin(holds[room], ", "), "]}\n");
  }
  return absl::StrCat(text, "    links:\n", links);
}

std::vector<std::string> RandomAdditions(Random& random) {
  std::vector<std::string> overrides;
  if (random.Chance(30))
    overrides.emplace_back("rules.galleries={rooms: {is: gallery}, count: {min: 2}}");
  if (random.Chance(50)) return overrides;
  overrides.push_back(absl::StrCat("branches.rooms=", random.Between(6, 10)));
  if (random.Chance(50)) overrides.push_back(absl::StrCat("branches.loops=", random.Between(1, 2)));
  if (random.Chance(50)) overrides.push_back(absl::StrCat("locks.count=", random.Between(1, 2)));
  if (random.Chance(30)) overrides.emplace_back("keys.extra={doors: 2}");
  return overrides;
}

TEST(WholeFlow, RandomFlowsAreBuiltAsTheyAreDrawn) {
  const std::vector<std::string> built_ins = {"crypt", "caverns", "ruins", "keep"};
  for (const std::string& seed : SweepSeeds(32)) {
    Random random = Seed(seed).Stream("flow", 0);
    RecipeSource source = {.overrides = RandomAdditions(random)};
    std::string base(kBare);
    if (random.Chance(50)) {
      base = absl::StrCat("extends: ", built_ins[random.Below(Count(built_ins))],
                          "\nrules: {tight_second_half: null}\n");
    } else if (random.Chance(30)) {
      source.overrides.emplace_back("map.layout=screens");
    }
    absl::StatusOr<LoadedRecipe> loaded;
    for (int tries = 0; tries < 100 && !loaded.ok(); ++tries) {
      source.text = base + RandomFlow(random);
      loaded = LoadRecipe(source);
    }
    SCOPED_TRACE(absl::StrCat(seed, "\n", source.text, absl::StrJoin(source.overrides, "\n")));
    const Recipe recipe = OrFail(std::move(loaded)).recipe;
    const absl::StatusOr<Dungeon> dungeon = Generate(recipe, seed);
    EXPECT_TRUE(dungeon.ok()) << dungeon.status();
    if (dungeon.ok()) ExpectAsDrawn(recipe, *dungeon);
  }
}

// Generate verifies every rule from the tiles, and calls a miss INTERNAL.
TEST(WholeFlow, ARandomRuleIsKeptOrRefused) {
  const std::string text =
      absl::StrCat("extends: crypt\nrules: {tight_second_half: null}", kBarrow);
  const std::vector<std::string> seeds = SweepSeeds(24);
  size_t built = 0;
  for (const std::string& seed : seeds) {
    Random random = Seed(seed).Stream("rule", 0);
    RecipeSource source = {.text = text, .overrides = {"rules.random=" + RandomRule(random)}};
    if (random.Chance(60)) source.overrides.emplace_back("branches={rooms: 6, loops: 1}");
    const absl::StatusOr<LoadedRecipe> loaded = LoadRecipe(source);
    if (!loaded.ok()) continue;
    const absl::Status status = Generate(loaded->recipe, seed, {.max_attempts = 4}).status();
    EXPECT_FALSE(absl::IsInternal(status)) << source.overrides[0] << ": " << status;
    built += status.ok() ? 1 : 0;
  }
  EXPECT_GT(2 * built, seeds.size());
}

TEST(WholeFlow, NothingIsAddedUnasked) {
  const Recipe recipe = Barrow();
  std::set<size_t> sizes;
  for (const std::string& seed : SweepSeeds(16)) {
    const Dungeon dungeon = OrFail(Generate(recipe, seed));
    ExpectAsDrawn(recipe, dungeon);
    sizes.insert(dungeon.rooms.size());
    EXPECT_EQ(dungeon.critical_path.size(), 7U);
    ASSERT_EQ(dungeon.solution.size(), 1U);
    EXPECT_LT(Named(dungeon, "chapel").order, Named(dungeon, "last").order);
    for (const Link& link : dungeon.links) {
      EXPECT_FALSE(dungeon.rooms[link.from_room - 1].role == "gallery" &&
                   dungeon.rooms[link.to_room - 1].role == "gallery");
    }
  }
  EXPECT_THAT(sizes, ::testing::ElementsAre(10, 11, 12, 13));
}

TEST(WholeFlow, ARuleAddsTheSideRoomsThatItDemands) {
  const Recipe recipe =
      Barrow({"roles.well={}", "rules.water={rooms: {is: well}, count: {min: 2}}"});
  for (const std::string& seed : SweepSeeds(4)) {
    const Dungeon dungeon = OrFail(Generate(recipe, seed));
    EXPECT_EQ(CountRole(dungeon, "well"), 2);
    EXPECT_LE(dungeon.rooms.size(), 15U);
  }
}

TEST(WholeFlow, ADrawnKeyGetsTheDoorsThatAreLeft) {
  for (const char* kind : {"kept", "spent", "switch"}) {
    const Recipe recipe =
        Barrow({absl::StrCat("keys.seal={doors: 3, kind: ", kind, "}"), "branches.rooms=6"});
    for (const std::string& seed : SweepSeeds(3)) {
      const Dungeon dungeon = OrFail(Generate(recipe, seed));
      ExpectAsDrawn(recipe, dungeon);
      const auto sealed = [](const Link& link) { return link.keys.size() + link.shut_by.size(); };
      EXPECT_EQ(std::ranges::count_if(dungeon.links, sealed), 3) << kind;
    }
  }
}

TEST(WholeFlow, ARuleThatTheDrawingBreaksFailsAtOnce) {
  Effort effort;
  const absl::Status status =
      Generate(Barrow({"rules.narrow={rooms: {is: hall}, exits: {max: 2}}"}), "1",
               {.effort = &effort})
          .status();
  EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument);
  EXPECT_THAT(MessageOf(status), AllOf(HasSubstr("rules.narrow"), HasSubstr("room hub")));
  EXPECT_EQ(effort.attempts, 1);
}

TEST(WholeFlow, SoDoesAMinimumThatNothingMayBeAddedFor) {
  const Recipe recipe =
      Barrow({"rules.wide={rooms: {is: exit}, exits: {min: 2}}", "branches.rooms=0"});
  const absl::Status status = Generate(recipe, "1").status();
  EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument);
  EXPECT_THAT(MessageOf(status), HasSubstr("rules.wide at its room stair"));
}

TEST(WholeFlow, SoDoesARatioThatNoLengthOfItsStretchesKeeps) {
  const absl::Status status =
      Generate(Barrow({"rules.direct={branch_ratio: {max: 10}}"}), "1").status();
  EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument);
  EXPECT_THAT(MessageOf(status), HasSubstr("flows.barrow breaks rules.direct"));
}

TEST(WholeFlow, AKeyGetsTheRoomsThatItLocksAndLiesIn) {
  const Recipe recipe = Barrow(
      {"roles.well={}", "roles.hoard={}", "keys.hook={found_in: {is: well}, locks: {is: hoard}}"});
  for (const std::string& seed : SweepSeeds(4)) {
    const Dungeon dungeon = OrFail(Generate(recipe, seed));
    EXPECT_EQ(CountRole(dungeon, "well"), 1);
    EXPECT_EQ(CountRole(dungeon, "hoard"), 1);
    EXPECT_EQ(dungeon.solution.size(), 2U);
  }
}

TEST(WholeFlow, RoomsMoveApartForARuleOnCrowding) {
  const Recipe recipe = Barrow({"rules.airy={crowding: {radius: 14, max: 1}}"});
  const Dungeon dungeon = OrFail(Generate(recipe, "1"));
  for (const Room& room : dungeon.rooms) {
    const auto near = [&](const Room& other) { return IsWithin(14, room.center, other.center); };
    EXPECT_LE(std::ranges::count_if(dungeon.rooms, near), 2);
  }
}

TEST(WholeFlow, AQuestKeepsToOneSideOfTwoDrops) {
  const Recipe recipe = TestRecipe(R"(
extends: crypt
rules: {tight_second_half: null}
path: {flow: fork}
flows:
  fork:
    rooms: {top: entry, brink: hall, floor: hall, stair: exit}
    links:
      - {from: top, to: brink, through: {rooms: 2, production: passage}}
      - {from: brink, to: floor, kind: drop, through: {rooms: 4, production: buildup}}
      - {from: brink, to: floor, kind: drop, through: {rooms: 4, production: escalation}}
      - [floor, stair]
)");
  size_t quests = 0;
  // Generate verifies that each can be played.
  for (const std::string& seed : SweepSeeds(8)) {
    quests += OrFail(Generate(recipe, seed)).gameplay.quests.size();
  }
  EXPECT_GT(quests, 0U);
}

TEST(WholeFlow, CanBeCancelledAtAnyPoint) {
  class Impatient : public Observer {
   public:
    explicit Impatient(int asks) : asks_(asks) {}
    bool Cancelled() override { return asks_-- <= 0; }

   private:
    int asks_;
  };
  const Recipe recipe = Barrow({"branches={rooms: 12, loops: 2}", "locks.count=2"});
  int asks = 0;
  for (;; asks += 1 + asks / 4) {
    Impatient observer(asks);
    const absl::Status status = Generate(recipe, "1", {.observer = &observer}).status();
    if (status.ok()) break;
    ASSERT_EQ(status.code(), absl::StatusCode::kCancelled) << status;
  }
  EXPECT_GT(asks, 10);
}

TEST(WholeFlow, ContentKeysMoveNoWall) {
  const std::string text =
      absl::StrCat("extends: crypt\nrules: {tight_second_half: null}", kBarrow);
  const Dungeon plain = OrFail(Generate(TestRecipe(text), "1"));
  const Dungeon deep = OrFail(Generate(TestRecipe(text, {"content.depth=9"}), "1"));
  EXPECT_EQ(plain.tiles, deep.tiles);
  EXPECT_NE(plain.digest, deep.digest);
}

}  // namespace
}  // namespace undercroft
