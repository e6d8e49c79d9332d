#include "core/rules/selectors.h"

#include <algorithm>
#include <optional>

#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

bool Has(const LabelSet& labels, const RoomFacts& room) {
  return room.has_role != 0 && (room.labels & labels).any();
}

// How many path rooms lie within the sought steps of `room`, towards the exit if `direction` is 1.
int StepsFrom(const Proximity& sought, const Facts& facts, RoomId room, int direction) {
  return std::min(sought.steps, direction > 0 ? facts.steps - room.index() : room.index());
}

struct Sighting {
  Match match = Match::kNo;
  int steps = kEndless;  // To the nearest sought room.
};

// Looks that way along the path.
inline Sighting LookAlongPath(const Proximity& sought, const RuleReader& reader, RoomId room,
                              int direction) {
  const Facts& facts = reader.facts();
  const int steps = StepsFrom(sought, facts, room, direction);
  const LabelSet labels = sought.is;
  Sighting seen;
  for (int step = 1; step <= steps && seen.match != Match::kYes; ++step) {
    const RoomFacts& other = facts.rooms[RoomId(room.index() + step * direction)];
    if (other.has_role == 0) seen.match = Match::kMaybe;
    if (Has(labels, other)) seen = {Match::kYes, step};
  }
  reader.meter().Spend(std::min(steps, seen.steps));
  return seen;
}

Match Near(const Proximity& sought, const RuleReader& reader, RoomId room) {
  const Facts& facts = reader.facts();
  if (reader.distances().To(SoughtBy(sought)).LinksToOther(room) <= sought.steps)
    return Match::kYes;
  if (facts.pending.AddsLinks()) return Match::kMaybe;
  if (facts.pending.Finished()) return Match::kNo;
  // Only a new role on the path can change it now, which may lie round a spliced loop.
  if (facts.rooms.count() > facts.steps + 1) {
    const auto path = absl::MakeConstSpan(facts.rooms.data(), facts.steps + 1);
    reader.meter().Spend(facts.steps);
    return std::ranges::count(path, 0, &RoomFacts::has_role) > 0 ? Match::kMaybe : Match::kNo;
  }
  return std::max(LookAlongPath(sought, reader, room, 1).match,
                  LookAlongPath(sought, reader, room, -1).match);
}

// The rooms that look in `direction`, and for which `found` is the only sought room in sight.
bool AllThatSeeOnly(const std::optional<Proximity>& sought, const RuleReader& reader, RoomId found,
                    int direction, absl::FunctionRef<bool(RoomId)> visit) {
  const Facts& facts = reader.facts();
  if (!sought || !Has(sought->is, facts.rooms[found])) return true;
  const int beyond = LookAlongPath(*sought, reader, found, direction).steps;
  const int steps = StepsFrom(*sought, facts, found, -direction);
  for (int step = 1; step <= steps && reader.meter().Spend(); ++step) {
    const RoomId room(found.index() - step * direction);
    if (step + beyond > sought->steps && !visit(room)) return false;
    if (Has(sought->is, facts.rooms[room])) break;
  }
  return true;
}

}  // namespace

Match MatchesProximity(const Selector& selector, const RuleReader& reader, RoomId room) {
  Match match = Match::kYes;
  if (selector.before) match = LookAlongPath(*selector.before, reader, room, 1).match;
  if (selector.after) match = Both(match, LookAlongPath(*selector.after, reader, room, -1).match);
  if (selector.near && match != Match::kNo) match = Both(match, Near(*selector.near, reader, room));
  return match;
}

bool AllBroughtAlongPath(const Selector& selector, const RuleReader& reader, RoomId room,
                         absl::FunctionRef<bool(RoomId)> visit) {
  if (!reader.facts().OnPath(room)) return true;
  return AllThatSeeOnly(selector.before, reader, room, 1, visit) &&
         AllThatSeeOnly(selector.after, reader, room, -1, visit);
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
