#include "tests/support/random_rules.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace undercroft {
namespace {

std::string OneOf(const std::vector<std::string>& words, Random& random) {
  return words[random.Below(static_cast<int>(words.size()))];
}

std::string Label(Random& random) {
  return OneOf({"vault", "shrine", "safe", "dense", "hall", "chamber", "miniboss", "boss", "entry",
                "[lair, cell]"},
               random);
}

std::string RandomSelector(Random& random) {
  std::vector<std::string> parts;
  if (random.Chance(55)) parts.push_back("is: " + Label(random));
  if (random.Chance(15)) parts.push_back("not: " + Label(random));
  if (random.Chance(20)) parts.push_back("place: " + OneOf({"path", "branch"}, random));
  if (random.Chance(25)) {
    const std::string bound = OneOf({"min", "max"}, random);
    parts.push_back(absl::StrCat("progress: {", bound, ": ", random.Between(20, 80), "}"));
  }
  if (random.Chance(30)) {
    const std::string key = OneOf({"near", "near", "before", "after"}, random);
    const std::string label = Label(random);
    parts.push_back(absl::StrCat(key, ": {is: ", label, ", steps: ", random.Between(1, 3), "}"));
  }
  return absl::StrCat("{", absl::StrJoin(parts, ", "), "}");
}

struct Kind {
  std::string measure;
  std::string arguments;
  Bounds minimums;
  Bounds maximums;
};

}  // namespace

std::string RandomRule(Random& random) {
  const std::vector<Kind> kinds = {
      {"count", OneOf({"", "per: quadrant, ", "per: cluster, "}, random), {1, 3}, {0, 14}},
      {"content",
       "is: " + OneOf({"pickup", "enemy", "key", "[key, hazard]"}, random) + ", ",
       {1, 2},
       {0, 3}},
      {"content",
       "per: " + OneOf({"dungeon", "quadrant"}, random) + ", is: pickup, ",
       {1, 6},
       {0, 9}},
      {"branch_ratio", "", {10, 65}, {30, 90}},
      {"reversals", "", {1, 2}, {0, 3}},
      {"distance", "to: " + RandomSelector(random) + ", ", {2, 3}, {2, 7}},
      {"exits", "", {2, 3}, {1, 4}},
      {"exits",
       "is: " + OneOf({"locked", "secret", "open", "door", "corridor", "drop"}, random) + ", ",
       {1, 1},
       {0, 2}},
      {"tension", "", {10, 70}, {30, 90}},
      {"crowding", "radius: 18, ", {1, 3}, {3, 7}},
      {"walk_to_nearby", "radius: 15, ", {2, 4}, {4, 9}},
      {"turns", "window: 10, ", {1, 2}, {0, 2}}};
  const Kind& kind = kinds[random.Below(static_cast<int>(kinds.size()))];
  const bool minimum = random.Chance(40);
  const int bound = random.Within(minimum ? kind.minimums : kind.maximums);
  return absl::StrCat("{rooms: ", RandomSelector(random), ", ", kind.measure, ": {", kind.arguments,
                      minimum ? "min: " : "max: ", bound, "}}");
}

}  // namespace undercroft
