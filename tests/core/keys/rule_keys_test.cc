// Every key under `rules`: set in a recipe, and measured in the dungeons that it gives.
#include <gtest/gtest.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/generate/generate.h"
#include "core/verify/rules.h"
#include "tests/core/keys/rule_oracle.h"
#include "tests/support/recipes.h"
#include "tests/support/seeds.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

// It inherits nothing, but has the built-in recipes' words, so that one rule can be put to both.
constexpr char kOwnRecipe[] = R"(
extends: []
tags: {safe: {}, dense: {}}
roles:
  entry: {tags: safe}
  exit: {}
  miniboss: {tags: dense}
  boss: {tags: dense}
  shrine: {tags: safe}
  vault: {}
  chamber: {}
  lair: {tags: dense}
path: {steps: 14, landmarks: {miniboss: {progress: 50}, boss: {before_exit: 1}}}
arc: {all: {production: any, tension: {from: 10, to: 90}}}
branches: {rooms: 20, production: any}
locks: {count: 2, keys: [red_key, blue_key]}
productions:
  any:
    plain: {weight: 5, rooms: chamber}
    den: {rooms: lair}
    rest: {rooms: shrine}
    treasure: {rooms: vault}
bestiary: {rat: {}}
hazards: {spike_trap: {}}
loot: {gold: {}, potion: {}}
props: {torch: {}}
)";

struct Base {
  std::string name;
  std::string recipe;
  std::vector<std::string> overrides;

  Recipe With(const std::string& rule) const {
    std::vector<std::string> all = overrides;
    all.push_back("rules.probe=" + rule);
    return TestRecipe(recipe, all);
  }
};

const std::vector<Base>& Bases() {
  static const std::vector<Base> bases = {
      {"own grid", kOwnRecipe},
      {"own clusters",
       kOwnRecipe,
       {"map.layout=clusters", "corridors={mode: flex, noise: 2}",
        "clusters={ward: {count: 3, rooms: {min: 10, max: 14}}}"}},
      {"crypt", "crypt"},
      {"ruins", "ruins"},
      {"keep", "keep"},
      {"caverns", "caverns"}};
  return bases;
}

// Dungeons made without the rule, for each base.
const std::vector<RuleOracle>& PlainDungeons(size_t base) {
  static std::vector<std::vector<RuleOracle>> plain(Bases().size());
  if (plain[base].empty()) {
    const Recipe recipe = TestRecipe(Bases()[base].recipe, Bases()[base].overrides);
    for (const std::string& seed : SweepSeeds(3))
      plain[base].emplace_back(OrFail(Generate(recipe, seed)));
  }
  return plain[base];
}

enum class Effect : uint8_t {
  kBinds,       // Some dungeons break it, so the search must steer.
  kNone,        // No dungeon breaks it.
  kImpossible,  // Every dungeon would.
};

struct Case {
  std::vector<std::string> keys;
  std::string rule;
  Effect effect = Effect::kBinds;
};

void PrintTo(const Case& each, std::ostream* out) { *out << each.rule; }

bool Sets(const YAML::Node& node, absl::string_view path) {
  if (path.empty()) return true;
  const std::pair<std::string, absl::string_view> parts =
      absl::StrSplit(path, absl::MaxSplits('.', 1));
  return node.IsMap() && node[parts.first] && Sets(node[parts.first], parts.second);
}

// What `verify` and `analyze` read must be the oracle's values, whether or not the rule holds.
void ExpectSameReadings(const Recipe& recipe, const YAML::Node& rule, const RuleOracle& oracle) {
  const auto probe = std::ranges::find(recipe.rules, "probe", &Rule::name);
  WorkMeter meter;
  const RuleReport report =
      MeasureRules(recipe, oracle.dungeon(), meter)[probe - recipe.rules.begin()];
  EXPECT_EQ(report.fault.empty(), oracle.Holds(rule)) << report.fault;
  std::vector<int> expected;
  for (const double value : oracle.Values(rule)) {
    expected.push_back(std::isinf(value) ? kEndless : static_cast<int>(std::ceil(value)));
  }
  if (report.selected == 0 && expected.empty()) return;
  std::vector<int> read = ReadRule(recipe, *probe, oracle.dungeon(), meter);
  std::ranges::sort(read);
  std::ranges::sort(expected);
  EXPECT_EQ(read, expected);
}

class RuleKey : public testing::TestWithParam<Case> {};

TEST_P(RuleKey, IsHonoured) {
  const auto& [keys, text, effect] = GetParam();
  const YAML::Node rule = YAML::Load(text);
  for (const std::string& key : keys) {
    ASSERT_TRUE(Sets(rule, key.substr(std::string("rules.*.").size()))) << key;
  }
  int plain = 0;
  int broken = 0;
  for (size_t base = 0; base < Bases().size(); ++base) {
    SCOPED_TRACE(Bases()[base].name);
    const Recipe recipe = Bases()[base].With(text);
    for (const RuleOracle& oracle : PlainDungeons(base)) {
      ExpectSameReadings(recipe, rule, oracle);
      broken += oracle.Holds(rule) ? 0 : 1;
      ++plain;
    }
    if (effect == Effect::kImpossible) {
      const absl::Status status = Generate(recipe, "1", {.max_attempts = 1}).status();
      EXPECT_TRUE(absl::IsAborted(status) || absl::IsInvalidArgument(status)) << status;
      continue;
    }
    for (const std::string& seed : SweepSeeds(2)) {
      absl::StatusOr<Dungeon> dungeon = Generate(recipe, seed);
      EXPECT_TRUE(dungeon.ok()) << "seed " << seed << ": " << dungeon.status();
      if (!dungeon.ok()) break;
      EXPECT_TRUE(RuleOracle(*std::move(dungeon)).Holds(rule)) << "seed " << seed;
    }
  }
  if (effect == Effect::kBinds) {
    EXPECT_GT(broken, 0) << "it holds without being asked for, so this shows nothing";
  } else {
    EXPECT_EQ(broken, effect == Effect::kNone ? 0 : plain);
  }
}

using enum Effect;

// A rule on tension marks each room that it selects, since no plain room has 97.
std::string Marking(const std::string& rooms) {
  return absl::StrCat("{rooms: ", rooms, ", tension: {min: 97, max: 97}}");
}

INSTANTIATE_TEST_SUITE_P(
    Rooms, RuleKey,
    testing::ValuesIn(std::vector<Case>{
        {{"rules.*.rooms"}, Marking("{}")},
        {{"rules.*.rooms.is"}, Marking("{is: lair}")},
        {{"rules.*.rooms.is"}, Marking("{is: [safe, boss]}")},
        {{"rules.*.rooms.not"}, Marking("{not: [dense, chamber]}")},
        {{"rules.*.rooms.is", "rules.*.rooms.not"}, Marking("{is: boss, not: dense}"), kNone},
        {{"rules.*.rooms.place"}, Marking("{place: path}")},
        {{"rules.*.rooms.place"}, Marking("{place: branch}")},
        {{"rules.*.rooms.progress"}, Marking("{progress: 50}")},
        {{"rules.*.rooms.progress.min", "rules.*.rooms.progress.max"},
         Marking("{progress: {min: 28, max: 57}}")},
        {{"rules.*.rooms.progress.min"}, Marking("{progress: {min: 100}}")},
        {{"rules.*.rooms.progress.max"}, Marking("{progress: {max: 0}}")},
        {{"rules.*.rooms.before", "rules.*.rooms.before.is"},
         Marking("{before: {is: dense, steps: 1}}")},
        {{"rules.*.rooms.before.steps"}, Marking("{before: {is: miniboss, steps: 2500}}")},
        {{"rules.*.rooms.before.is"}, Marking("{before: {is: entry, steps: 2500}}"), kNone},
        {{"rules.*.rooms.after", "rules.*.rooms.after.is"},
         Marking("{after: {is: [safe, lair], steps: 1}}")},
        {{"rules.*.rooms.after.steps"}, Marking("{after: {is: miniboss, steps: 2500}}")},
        {{"rules.*.rooms.after.is"}, Marking("{after: {is: exit, steps: 2500}}"), kNone},
        {{"rules.*.rooms.near", "rules.*.rooms.near.is"},
         Marking("{near: {is: shrine, steps: 1}}")},
        {{"rules.*.rooms.near.steps"}, Marking("{near: {is: vault, steps: 3}}")},
        {{"rules.*.rooms.near.steps"}, Marking("{near: {is: boss, steps: 2500}}")},
        {{"rules.*.rooms"},
         Marking("{not: lair, place: path, progress: {min: 10}, before: {is: boss, steps: 9}, "
                 "after: {is: entry, steps: 9}, near: {is: dense, steps: 2}}")},
    }));

INSTANTIATE_TEST_SUITE_P(
    Counts, RuleKey,
    testing::ValuesIn(std::vector<Case>{
        {{"rules.*.count", "rules.*.count.min"}, "{rooms: {is: shrine}, count: {min: 5}}"},
        {{"rules.*.count.max"}, "{rooms: {is: lair}, count: {max: 0}}"},
        {{"rules.*.count.per"}, "{rooms: {is: vault}, count: {per: dungeon, min: 2, max: 2}}"},
        {{"rules.*.count.per"}, "{rooms: {is: shrine}, count: {per: cluster, max: 1}}"},
        {{"rules.*.count.per"}, "{rooms: {is: dense}, count: {per: quadrant, min: 1, max: 3}}"},
        {{"rules.*.count.min", "rules.*.count.max"}, "{count: {min: 0, max: 1000000}}", kNone},
        {{"rules.*.count.min"}, "{count: {min: 1000000}}", kImpossible},
        {{"rules.*.count.max"}, "{count: {max: 0}}", kImpossible},
        {{"rules.*.branch_ratio", "rules.*.branch_ratio.min"},
         "{rooms: {is: shrine}, branch_ratio: {min: 100}}"},
        {{"rules.*.branch_ratio.max"}, "{rooms: {is: dense}, branch_ratio: {max: 0}}"},
        {{"rules.*.branch_ratio.min", "rules.*.branch_ratio.max"},
         "{rooms: {progress: {max: 49}}, branch_ratio: {min: 62, max: 70}}"},
        {{"rules.*.branch_ratio.min", "rules.*.branch_ratio.max"},
         "{branch_ratio: {min: 0, max: 100}}",
         kNone},
        {{"rules.*.branch_ratio.min"}, "{branch_ratio: {min: 100}}", kImpossible},
        {{"rules.*.reversals", "rules.*.reversals.min"}, "{reversals: {min: 2}}"},
        {{"rules.*.reversals.max"}, "{reversals: {max: 0}}"},
        {{"rules.*.reversals.min", "rules.*.reversals.max"},
         "{reversals: {min: 0, max: 1000000}}",
         kNone},
        {{"rules.*.reversals.min"}, "{reversals: {min: 1000000}}", kImpossible},
    }));

INSTANTIATE_TEST_SUITE_P(
    Content, RuleKey,
    testing::ValuesIn(std::vector<Case>{
        {{"rules.*.content", "rules.*.content.min"},
         "{rooms: {is: dense}, content: {is: enemy, min: 4}}"},
        {{"rules.*.content.max"}, "{content: {is: [hazard, prop], max: 0}}"},
        {{"rules.*.content.is"}, "{rooms: {is: shrine}, content: {is: potion, min: 2, max: 2}}"},
        {{"rules.*.content.is"}, "{rooms: {progress: {max: 20}}, content: {is: key, max: 0}}"},
        {{"rules.*.content.is"}, "{content: {is: quest, max: 0}}"},
        {{"rules.*.content.per"},
         "{rooms: {place: branch}, content: {is: torch, per: room, min: 1}}"},
        {{"rules.*.content.per"}, "{content: {is: pickup, per: dungeon, min: 31, max: 31}}"},
        {{"rules.*.content.per"}, "{content: {is: spike_trap, per: cluster, min: 2, max: 2}}"},
        {{"rules.*.content.per"}, "{content: {is: [gold, hazard], per: quadrant, min: 2, max: 3}}"},
        {{"rules.*.content.min", "rules.*.content.max"},
         "{content: {is: enemy, min: 0, max: 1000000}}",
         kNone},
        {{"rules.*.content.min"}, "{content: {is: prop, per: dungeon, min: 1000000}}", kImpossible},
        {{"rules.*.tension", "rules.*.tension.min"}, "{tension: {min: 100}}"},
        {{"rules.*.tension.max"}, "{tension: {max: 0}}"},
        {{"rules.*.tension.min", "rules.*.tension.max"}, "{tension: {min: 0, max: 100}}", kNone},
    }));

// The entry must be exactly this far from the nearest of these rooms.
std::string FromEntry(const std::string& to, int links) {
  return absl::StrCat("{rooms: {is: entry}, distance: {to: ", to, ", min: ", links,
                      ", max: ", links, "}}");
}

INSTANTIATE_TEST_SUITE_P(
    Distances, RuleKey,
    testing::ValuesIn(std::vector<Case>{
        {{"rules.*.distance", "rules.*.distance.min"},
         "{rooms: {is: shrine}, distance: {to: {is: shrine}, min: 5}}"},
        {{"rules.*.distance.max"}, "{rooms: {is: miniboss}, distance: {to: {is: vault}, max: 2}}"},
        {{"rules.*.distance.min"}, "{distance: {to: {is: lair}, min: 1000000}}"},
        {{"rules.*.distance.max"}, "{distance: {to: {is: vault}, max: 1000000}}"},
        {{"rules.*.distance.to"}, "{distance: {to: {}, min: 0, max: 1}}", kNone},
        {{"rules.*.distance.max"}, "{distance: {to: {}, max: 0}}", kImpossible},
        {{"rules.*.distance.max"}, "{distance: {to: {is: boss}, max: 1000000}}", kImpossible},
        {{"rules.*.distance.to.is"}, FromEntry("{is: [lair, vault]}", 3)},
        {{"rules.*.distance.to.not"}, FromEntry("{is: safe, not: entry}", 2)},
        {{"rules.*.distance.to.place"}, FromEntry("{place: branch}", 3)},
        {{"rules.*.distance.to.place"}, FromEntry("{is: shrine, place: path}", 2)},
        {{"rules.*.distance.to.progress", "rules.*.distance.to.progress.min"},
         "{rooms: {is: shrine}, distance: {to: {progress: {min: 100}}, min: 10}}"},
        {{"rules.*.distance.to.progress.max"},
         "{rooms: {is: shrine}, distance: {to: {progress: {max: 0}}, max: 3}}"},
        {{"rules.*.distance.to.before", "rules.*.distance.to.before.is"},
         FromEntry("{before: {is: shrine, steps: 1}}", 2)},
        {{"rules.*.distance.to.before.steps"},
         "{rooms: {is: shrine}, distance: {to: {before: {is: miniboss, steps: 2500}}, max: 1}}"},
        {{"rules.*.distance.to.after", "rules.*.distance.to.after.is"},
         FromEntry("{after: {is: shrine, steps: 1}}", 3)},
        {{"rules.*.distance.to.after.steps"},
         "{rooms: {is: shrine}, distance: {to: {after: {is: miniboss, steps: 2500}}, min: 4}}"},
        {{"rules.*.distance.to.near", "rules.*.distance.to.near.is"},
         FromEntry("{near: {is: vault, steps: 1}}", 3)},
        {{"rules.*.distance.to.near.steps"},
         FromEntry("{is: shrine, near: {is: boss, steps: 2500}}", 2)},
    }));

INSTANTIATE_TEST_SUITE_P(
    Links, RuleKey,
    testing::ValuesIn(std::vector<Case>{
        {{"rules.*.exits", "rules.*.exits.min"}, "{rooms: {is: miniboss}, exits: {min: 3}}"},
        {{"rules.*.exits.max"}, "{exits: {max: 3}}"},
        {{"rules.*.exits.is"}, "{rooms: {is: boss}, exits: {is: locked, min: 1}}"},
        {{"rules.*.exits.is"}, "{rooms: {is: vault}, exits: {is: secret, min: 1}}"},
        {{"rules.*.exits.is"}, "{exits: {is: [open, drop], max: 0}}"},
        {{"rules.*.exits.is"}, "{rooms: {place: path}, exits: {is: door, max: 0}}"},
        {{"rules.*.exits.is"}, "{rooms: {is: entry}, exits: {is: corridor, min: 2}}"},
        {{"rules.*.exits.min", "rules.*.exits.max"}, "{exits: {min: 0, max: 1000000}}", kNone},
        {{"rules.*.exits.min"}, "{exits: {min: 1000000}}", kImpossible},
        {{"rules.*.exits.max"}, "{exits: {max: 0}}", kImpossible},
        {{"rules.*.turns", "rules.*.turns.min"},
         "{rooms: {is: miniboss}, turns: {window: 30, min: 1}}"},
        {{"rules.*.turns.max"}, "{rooms: {is: dense}, turns: {window: 1, max: 0}}"},
        {{"rules.*.turns.window"}, "{turns: {window: 4, max: 1}}"},
        {{"rules.*.turns.window"}, "{turns: {window: 20000, max: 2}}"},
        {{"rules.*.turns.min", "rules.*.turns.max"},
         "{turns: {window: 20000, min: 0, max: 1000000}}",
         kNone},
        {{"rules.*.turns.min"}, "{turns: {window: 20000, min: 1000000}}", kImpossible},
    }));

INSTANTIATE_TEST_SUITE_P(
    Nearby, RuleKey,
    testing::ValuesIn(std::vector<Case>{
        {{"rules.*.crowding", "rules.*.crowding.min"},
         "{rooms: {is: miniboss}, crowding: {radius: 30, min: 6}}"},
        {{"rules.*.crowding.max"}, "{rooms: {is: dense}, crowding: {radius: 18, max: 3}}"},
        {{"rules.*.crowding.radius"}, "{crowding: {radius: 1, min: 0, max: 0}}", kNone},
        {{"rules.*.crowding.radius"}, "{crowding: {radius: 20000, min: 33, max: 1000000}}", kNone},
        {{"rules.*.crowding.min"}, "{crowding: {radius: 20000, min: 1000000}}", kImpossible},
        {{"rules.*.crowding.max"}, "{crowding: {radius: 20000, max: 0}}", kImpossible},
        {{"rules.*.walk_to_nearby", "rules.*.walk_to_nearby.min"},
         "{rooms: {is: vault}, walk_to_nearby: {radius: 30, min: 8}}"},
        {{"rules.*.walk_to_nearby.max"}, "{walk_to_nearby: {radius: 15, max: 6}}"},
        {{"rules.*.walk_to_nearby.radius"}, "{walk_to_nearby: {radius: 1, min: 0, max: 0}}", kNone},
        {{"rules.*.walk_to_nearby.radius"},
         "{walk_to_nearby: {radius: 20000, min: 7, max: 1000000}}",
         kNone},
        {{"rules.*.walk_to_nearby.min"},
         "{walk_to_nearby: {radius: 20000, min: 1000000}}",
         kImpossible},
        {{"rules.*.walk_to_nearby.max"}, "{walk_to_nearby: {radius: 20000, max: 0}}", kImpossible},
    }));

// A selector takes no room but those that it names: the others keep the tension that they had.
TEST(RuleKeys, ARuleLeavesOtherRoomsAlone) {
  for (const char* rooms : {"{near: {is: vault, steps: 2}}", "{after: {is: lair, steps: 2}}",
                            "{progress: {min: 28, max: 57}, not: dense}"}) {
    const YAML::Node marked = YAML::Load(Marking(rooms));
    const Recipe recipe = Bases()[0].With(Marking(rooms));
    size_t selected = 0;
    for (const std::string& seed : SweepSeeds(6)) {
      const RuleOracle oracle(OrFail(Generate(recipe, seed)));
      EXPECT_EQ(std::ranges::count(oracle.dungeon().rooms, 97, &Room::tension),
                oracle.Values(marked).size());
      selected += oracle.Values(marked).size();
    }
    EXPECT_GT(selected, 0) << rooms;
  }
}

TEST(RuleKeys, ADescriptionChangesNothing) {
  SCOPED_TRACE("rules.*.description");
  const std::string rule = "rooms: {is: shrine}, count: {min: 5}}";
  for (const Base& base : Bases()) {
    EXPECT_EQ(OrFail(Generate(base.With("{description: Many rests., " + rule), "1")).layout_digest,
              OrFail(Generate(base.With("{" + rule), "1")).layout_digest);
  }
}

}  // namespace
}  // namespace undercroft
