#include "core/rules/selectors.h"

#include <algorithm>

#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

// Whether a later move may yet bring a sought room within reach of this one.
bool MayComeNear(const Sought& sought, const RuleReader& reader, RoomId room) {
  const Facts& facts = reader.facts();
  if (sought.towards == Towards::kAnywhere && facts.pending.AddsLinks()) return true;
  // Only a new role can, and every room has one before the first branch grows.
  if (facts.rooms.count() > facts.steps + 1 || facts.pending.Finished()) return false;
  const auto undecided = [&](Towards end) {
    if (sought.towards != end && sought.towards != Towards::kAnywhere) return false;
    const int steps =
        std::min(sought.reach, end == Towards::kExit ? facts.steps - room.index() : room.index());
    int step = 1;
    while (step <= steps &&
           facts.rooms[RoomId(room.index() + step * static_cast<int>(end))].has_role != 0) {
      ++step;
    }
    reader.meter().Spend(step);
    return step <= steps;
  };
  return undecided(Towards::kExit) || undecided(Towards::kEntry);
}

}  // namespace

Match MatchesProximity(const Selector& selector, const RuleReader& reader, RoomId room) {
  Match match = Match::kYes;
  AllProximities(selector, [&](const Sought& sought) {
    if (reader.distances().To(sought).LinksToOther(room) > sought.reach) {
      match = MayComeNear(sought, reader, room) ? Match::kMaybe : Match::kNo;
    }
    return match != Match::kNo;
  });
  return match;
}

void AddLabelsSought(const Selector& selector, LabelSet& labels) {
  for (const auto* part : {&selector.before, &selector.after, &selector.near}) {
    if (*part) labels |= (*part)->is;
  }
}

std::vector<bool> StepsSurelySelected(const Recipe& recipe, int steps, const Selector& selector) {
  std::vector<bool> selected(steps + 1);
  // A room will also take its cluster's label, which `not` could name.
  if (selector.is_not.any()) return selected;
  Facts facts = {.steps = steps, .pending = {.content = 1}};
  facts.rooms.reserve(steps + 1);
  facts.links.reserve(steps);
  facts.AddPath();
  for (const auto& [step, role] : FixedRoles(recipe, steps)) {
    facts.rooms[RoomId(step)].has_role = 1;
    facts.rooms[RoomId(step)].labels = recipe.roles[role].labels;
  }
  WorkMeter meter;
  const RuleReader reader(recipe, facts, steps + 1, meter);
  for (const RoomId room : facts.rooms.ids()) {
    selected[room.index()] = Matches(selector, reader, room) == Match::kYes;
  }
  return selected;
}

}  // namespace undercroft
