// What one rule that reaches across a large dungeon, and always holds, adds to its cost.
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"

namespace undercroft::bench {
namespace {

struct FarRule {
  const char* name;
  const char* rule;
};

constexpr FarRule kRules[] = {
    {"distance, at most 2,400", "{rooms: {not: boss}, distance: {to: {is: boss}, max: 2400}}"},
    {"distance to a common role", "{distance: {to: {is: chamber}, max: 2400}}"},
    {"distance to a branch room", "{distance: {to: {place: branch}, max: 2400}}"},
    {"distance to a room near another",
     "{distance: {to: {near: {is: boss, steps: 300}}, max: 2400}}"},
    {"distance, near on both sides",
     "{rooms: {near: {is: boss, steps: 2400}}, distance: {to: {near: {is: entry, steps: 2400}}, "
     "max: 2400}}"},
    {"distance, at least 300",
     "{rooms: {progress: {max: 20}}, distance: {to: {progress: {min: 80}}, min: 300}}"},
    {"crowding, a maximum", "{crowding: {radius: 20000, max: 5000}}"},
    {"crowding, a minimum", "{crowding: {radius: 20000, min: 1}}"},
    {"walk_to_nearby, a maximum", "{walk_to_nearby: {radius: 20000, max: 2400}}"},
    {"walk_to_nearby, a minimum", "{walk_to_nearby: {radius: 20000, min: 2}}"},
    {"turns", "{turns: {window: 20000, max: 1000}}"},
    {"exits, near everything", "{rooms: {near: {is: boss, steps: 2500}}, exits: {max: 50}}"},
    {"count, near a part", "{rooms: {near: {is: boss, steps: 300}}, count: {max: 5000}}"},
    {"reversals, before", "{rooms: {before: {is: boss, steps: 2500}}, reversals: {max: 5000}}"},
    {"content, after", "{rooms: {after: {is: entry, steps: 2500}}, content: {is: prop, max: 999}}"},
    {"tension, near", "{rooms: {near: {is: chamber, steps: 2500}}, tension: {max: 100}}"},
    {"branch_ratio, near", "{rooms: {near: {is: boss, steps: 2500}}, branch_ratio: {max: 100}}"},
};

}  // namespace

void TimeFarRules() {
  constexpr int kSeeds = 3;
  const auto job = [](const std::string& rule) {
    std::vector<std::string> overrides = WithRooms(2000);
    if (!rule.empty()) overrides.push_back(absl::StrCat("rules.far=", rule));
    return Job{kSeeds,
               [recipe = LoadBuiltIn("crypt", overrides)](int seed) { MakeDungeon(recipe, seed); }};
  };
  for (const auto& [name, rule] : kRules) {
    const std::vector<Times> times = Time({job(""), job(rule)});
    AtMost(name, times[1].median() / times[0].median(), 5);
  }
}

}  // namespace undercroft::bench
