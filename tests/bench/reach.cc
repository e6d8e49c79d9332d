// What one rule that reaches across a large dungeon adds to its cost.
#include <cstdio>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/bench/dungeons.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"
#include "tests/bench/targets.h"

namespace undercroft::bench {
namespace {

struct FarRule {
  const char* name;
  const char* rule;
};

struct BindingRule {
  const char* name;
  const char* rule;
  const char* recipe = "crypt";
};

// These hold whatever the dungeon's shape.
constexpr FarRule kAlwaysTrue[] = {
    {"distance, at most 2,400", "{rooms: {not: boss}, distance: {to: {is: boss}, max: 2400}}"},
    {"distance to a common role", "{distance: {to: {is: dense}, max: 2400}}"},
    {"distance to a branch room", "{distance: {to: {place: branch}, max: 2400}}"},
    {"distance to a room near another",
     "{distance: {to: {near: {is: boss, steps: 300}}, max: 2400}}"},
    {"distance, near on both sides",
     "{rooms: {near: {is: boss, steps: 2400}}, distance: {to: {near: {is: entry, steps: 2400}}, "
     "max: 2400}}"},
    {"distance, after and before",
     "{rooms: {after: {is: dense, steps: 2500}}, distance: {to: {before: {is: dense, steps: 300}}, "
     "max: 2400}}"},
    {"crowding, a maximum", "{crowding: {radius: 20000, max: 5000}}"},
    {"crowding, a minimum", "{crowding: {radius: 20000, min: 1}}"},
    {"crowding, at least 1,500", "{crowding: {radius: 20000, min: 1500}}"},
    {"crowding, part of the map", "{crowding: {radius: 300, min: 20, max: 1900}}"},
    {"walk_to_nearby, a maximum", "{walk_to_nearby: {radius: 20000, max: 1000}}"},
    {"walk_to_nearby, a minimum", "{walk_to_nearby: {radius: 20000, min: 2}}"},
    {"walk_to_nearby, part of the map", "{walk_to_nearby: {radius: 300, min: 12, max: 1000}}"},
    {"count, at least 1,900", "{count: {min: 1900}}"},
    {"count, at least 1,900 near",
     "{rooms: {near: {is: chamber, steps: 2500}}, count: {min: 1900}}"},
    {"turns", "{turns: {window: 20000, max: 1000}}"},
    {"exits, near everything", "{rooms: {near: {is: boss, steps: 2500}}, exits: {max: 50}}"},
    {"count, near a part", "{rooms: {near: {is: boss, steps: 300}}, count: {max: 5000}}"},
    {"reversals, before", "{rooms: {before: {is: boss, steps: 2500}}, reversals: {max: 5000}}"},
    {"content, after", "{rooms: {after: {is: entry, steps: 2500}}, content: {is: prop, max: 999}}"},
    {"tension, near", "{rooms: {near: {is: dense, steps: 2500}}, tension: {max: 100}}"},
    {"branch_ratio, near", "{rooms: {near: {is: boss, steps: 2500}}, branch_ratio: {max: 100}}"},
};

// And these where the path has 700 steps.
constexpr FarRule kTrueOfALongPath[] = {
    {"distance, at least 300",
     "{rooms: {progress: {max: 20}}, distance: {to: {progress: {min: 80}}, min: 300}}"},
    {"distance, at least 200 from a far near",
     "{rooms: {progress: {max: 20}}, distance: {to: {near: {is: boss, steps: 200}}, min: 200}}"},
    {"walk_to_nearby, at least 200", "{walk_to_nearby: {radius: 20000, min: 200}}"},
    {"walk_to_nearby, 300 to 1,000", "{walk_to_nearby: {radius: 20000, min: 300, max: 1000}}"},
};

// These change the dungeon at any size.
constexpr BindingRule kBinding[] = {
    {"shrines 40 links apart", "{rooms: {is: shrine}, distance: {to: {is: shrine}, min: 40}}"},
    {"a shrine within 25 links", "{distance: {to: {is: shrine}, max: 25}}"},
    {"no lair within 60 links of the boss",
     "{rooms: {is: lair, near: {is: boss, steps: 60}}, count: {max: 0}}"},
    {"no long walk near a shrine", "{rooms: {is: shrine}, walk_to_nearby: {radius: 30, max: 20}}"},
    {"space round a shrine", "{rooms: {is: shrine}, crowding: {radius: 60, max: 40}}"},
    {"ruins, a pool within 25 links", "{distance: {to: {is: pool}, max: 25}}", "ruins"},
};

struct Shape {
  const char* name;
  const char* recipe;
  std::vector<std::string> sizes;
};

Job JobFor(const char* recipe, std::vector<std::string> overrides, const std::string& rule) {
  constexpr int kSeeds = 3;
  if (!rule.empty()) overrides.push_back(absl::StrCat("rules.far=", rule));
  return DungeonsOf(LoadBuiltIn(recipe, overrides), kSeeds);
}

double OverPlain(const Shape& shape, const char* rule) {
  const std::vector<Times> times =
      Time({JobFor(shape.recipe, shape.sizes, ""), JobFor(shape.recipe, shape.sizes, rule)});
  return times[1].median() / times[0].median();
}

}  // namespace

void TimeFarRules() {
  const Shape crypt = {"crypt", "crypt", WithRooms(2000)};
  const Shape others[] = {{"short path", "crypt", {"path.steps=20", "branches.rooms=1979"}},
                          {"ruins", "ruins", WithRooms(2000)}};
  for (const auto& [name, rule] : kAlwaysTrue) AtMost(name, OverPlain(crypt, rule), 5);
  for (const auto& [name, rule] : kTrueOfALongPath) AtMost(name, OverPlain(crypt, rule), 5);
  for (const Shape& shape : others) {
    double worst = 0;
    const char* dearest = "";
    for (const auto& [name, rule] : kAlwaysTrue) {
      const double ratio = OverPlain(shape, rule);
      if (ratio <= worst) continue;
      worst = ratio;
      dearest = name;
    }
    AtMost(absl::StrCat(shape.name, ", the dearest: ", dearest), worst, 5);
  }

  std::printf("  rules that bind: time at 2,000 rooms over that at 400\n");
  for (const auto& [name, rule, recipe] : kBinding) {
    const std::vector<Times> times =
        Time({JobFor(recipe, WithRooms(400), rule), JobFor(recipe, WithRooms(2000), rule)});
    // Twice what cost in step with the dungeon would be.
    AtMost(name, times[1].median() / times[0].median(), 10);
  }
}

}  // namespace undercroft::bench
