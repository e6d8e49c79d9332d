// Which rooms a selector matches.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/rules/walker.h"

namespace undercroft {

// kNo and kYes hold for every way of finishing the plan.
enum class Match : uint8_t { kNo, kMaybe, kYes };

// The `before`, `after` and `near` parts alone.
Match MatchesProximity(const Selector& selector, Survey& survey, RoomId room);

inline bool HasProximity(const Selector& selector) {
  return selector.before || selector.after || selector.near;
}

inline bool MatchesLabels(const Selector& selector, const LabelSet& labels) {
  return (selector.is.none() || (selector.is & labels).any()) && (selector.is_not & labels).none();
}

// Whether it can tell one role from another, in the room itself or in those round it.
inline bool ReadsRoles(const Selector& selector) {
  return selector.is.any() || selector.is_not.any() || HasProximity(selector);
}

// Whether it rules out every branch room.
inline bool PathOnly(const Selector& selector) {
  return selector.place == Place::kPath || selector.before || selector.after;
}

inline Match Matches(const Selector& selector, Survey& survey, RoomId id) {
  const RoomFacts& room = survey.facts.rooms[id];
  if (room.cast != 0 && !MatchesLabels(selector, room.labels)) return Match::kNo;
  if (!selector.progress.Contains(room.progress)) return Match::kNo;
  if (survey.facts.OnPath(id) ? selector.place == Place::kBranch : PathOnly(selector)) {
    return Match::kNo;
  }
  const bool unknown = room.cast == 0 && (selector.is | selector.is_not).any();
  const Match match = unknown ? Match::kMaybe : Match::kYes;
  return HasProximity(selector) ? std::min(match, MatchesProximity(selector, survey, id)) : match;
}

}  // namespace undercroft
