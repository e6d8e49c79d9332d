// `run.rules`: as the run planner takes them, and as ordinary rules of a floor.
#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "core/formats/recipe/tree/node.h"
#include "core/recipe/recipe.h"
#include "core/recipe/run.h"

namespace undercroft {

// `rules` is RunKeys::rules in each of these.

// They are by name, and have no tallies yet.
absl::StatusOr<std::vector<RunRule>> ReadRunRules(const Node& rules, int floors);

// Where a rule may demand entities of a floor whose tables have none of them, copies them from
// `shared`. They get a weight of 0, so they come only for the rule.
void LendEntities(const Node& rules, const RunRule& rule, const Node& shared, Node& floor);

// The rule as one of a floor, with no bounds and with only the names that the floor declares.
// Nothing where it can count nothing there.
std::optional<Node> RuleForFloor(const Node& rule, const Recipe& floor);

// Sets the rules' tallies. Refuses a name that no floor declares, rules that clash, and one that
// may demand of a floor what it does not declare. `run` has its floors.
absl::Status PlanRules(const Node& rules, RunSpec& run);

// The `count` or the `content` of a rule.
Node& MeasureOf(Node& rule);

}  // namespace undercroft
