#include "core/rules/selectors.h"

#include <algorithm>

#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

// Takes one more room into a search for the labels. Returns whether to search on.
bool Seek(const LabelSet& labels, const RoomFacts& room, Match& found) {
  if (room.has_role == 0) {
    found = Match::kMaybe;
  } else if ((room.labels & labels).any()) {
    found = Match::kYes;
  }
  return found != Match::kYes;
}

// Looks along the path from `room`, towards the exit if `direction` is 1.
Match AlongPath(const Proximity& sought, const RuleReader& reader, RoomId room, int direction) {
  const Facts& facts = reader.facts();
  const int steps =
      std::min(sought.steps, direction > 0 ? facts.steps - room.index() : room.index());
  Match found = Match::kNo;
  int step = 1;
  while (step <= steps &&
         Seek(sought.is, facts.rooms[RoomId(room.index() + step * direction)], found)) {
    ++step;
  }
  reader.meter().Spend(step);
  return found;
}

Match Near(const Proximity& sought, const RuleReader& reader, RoomId room) {
  const Facts& facts = reader.facts();
  const auto wanted = [&](RoomId other) {
    return facts.rooms[other].has_role != 0 && (facts.rooms[other].labels & sought.is).any();
  };
  if (sought.steps > kShortWalk && facts.pending.Finished() && !wanted(room)) {
    return reader.LinksTo(sought.is, room) <= sought.steps ? Match::kYes : Match::kNo;
  }
  if (reader.Recalls(room, sought.steps, wanted)) return Match::kYes;
  Match found = facts.pending.AddsLinks() ? Match::kMaybe : Match::kNo;
  reader.WalkFrom(room, sought.steps, [&](RoomId other, int links) {
    if (Seek(sought.is, facts.rooms[other], found)) return true;
    reader.Remember(other, links);
    return false;
  });
  return found;
}

}  // namespace

Match MatchesProximity(const Selector& selector, const RuleReader& reader, RoomId room) {
  Match match = Match::kYes;
  if (selector.before) match = AlongPath(*selector.before, reader, room, 1);
  if (selector.after) match = Both(match, AlongPath(*selector.after, reader, room, -1));
  if (selector.near && match != Match::kNo) match = Both(match, Near(*selector.near, reader, room));
  return match;
}

int AddLabelsSought(const Selector& selector, LabelSet& labels) {
  int links = 0;
  for (const auto* part : {&selector.before, &selector.after, &selector.near}) {
    if (!*part) continue;
    labels |= (*part)->is;
    links = std::max(links, (*part)->steps);
  }
  return links;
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
