#include "core/rules/selectors.h"

namespace undercroft {
namespace {

Match HasLabel(const RoomFacts& room, const LabelSet& labels) {
  if (room.cast == 0) return Match::kMaybe;
  return (room.labels & labels).any() ? Match::kYes : Match::kNo;
}

// Looks along the path from `room`, towards the exit if `direction` is 1.
Match AlongPath(const Proximity& mark, const Facts& facts, RoomId room, int direction) {
  const int steps = std::min(mark.steps, direction > 0 ? facts.steps - room.index() : room.index());
  Match best = Match::kNo;
  for (int i = 1; i <= steps && best != Match::kYes; ++i) {
    best = std::max(best, HasLabel(facts.rooms[RoomId(room.index() + i * direction)], mark.is));
  }
  return best;
}

Match Near(const Proximity& mark, Survey& survey, RoomId room) {
  const Facts& facts = survey.facts;
  Match best = facts.pending.rooms > 0 || facts.pending.loops > 0 ? Match::kMaybe : Match::kNo;
  survey.for_selectors.Walk(facts, room, mark.steps, [&](RoomId other, int) {
    best = std::max(best, HasLabel(facts.rooms[other], mark.is));
    return best != Match::kYes;
  });
  return best;
}

}  // namespace

Match MatchesProximity(const Selector& selector, Survey& survey, RoomId room) {
  Match match = Match::kYes;
  if (selector.before) match = AlongPath(*selector.before, survey.facts, room, 1);
  if (selector.after) match = std::min(match, AlongPath(*selector.after, survey.facts, room, -1));
  if (selector.near && match != Match::kNo) {
    match = std::min(match, Near(*selector.near, survey, room));
  }
  return match;
}

}  // namespace undercroft
