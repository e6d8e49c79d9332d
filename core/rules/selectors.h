// Which rooms a selector matches. Rules, productions, locks, quests and layouts all ask here.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/rules/reader.h"

namespace undercroft {

// kNo and kYes hold for every way of finishing the plan.
enum class Match : uint8_t { kNo, kMaybe, kYes };

constexpr Match Both(Match a, Match b) {
  if (a == Match::kNo || b == Match::kNo) return Match::kNo;
  return a == Match::kYes ? b : Match::kMaybe;
}

// The `before`, `after` and `near` parts alone.
Match MatchesProximity(const Selector& selector, const RuleReader& reader, RoomId room);

// Calls `visit`, until it returns false, for each room that has come to match the `before` or the
// `after` part now that the path room `room` has its role.
bool AllBroughtAlongPath(const Selector& selector, const RuleReader& reader, RoomId room,
                         absl::FunctionRef<bool(RoomId)> visit);

inline bool HasProximity(const Selector& selector) {
  return selector.before || selector.after || selector.near;
}

// The `is` and `not` parts of a selector or a habitat.
template <typename Filter>
bool MatchesLabels(const Filter& filter, const LabelSet& labels) {
  return (filter.is.none() || (filter.is & labels).any()) && (filter.is_not & labels).none();
}

// Whether it can tell one role from another, in the room itself or in those round it.
inline bool ReadsRoles(const Selector& selector) {
  return selector.is.any() || selector.is_not.any() || HasProximity(selector);
}

inline bool SelectsAll(const Selector& selector) {
  return !ReadsRoles(selector) && selector.place == Place::kAnywhere &&
         selector.progress.min == 0 && selector.progress.max >= 100;
}

// Whether it rules out every branch room.
inline bool PathOnly(const Selector& selector) {
  return selector.place == Place::kPath || selector.before || selector.after;
}

// Adds the labels that it looks for in other rooms.
void AddLabelsSought(const Selector& selector, LabelSet& labels);

inline Match Matches(const Selector& selector, const RuleReader& reader, RoomId id) {
  const RoomFacts& room = reader.facts().rooms[id];
  if (room.has_role != 0 && !MatchesLabels(selector, room.labels)) return Match::kNo;
  if (!selector.progress.Contains(room.progress)) return Match::kNo;
  if (reader.facts().OnPath(id) ? selector.place == Place::kBranch : PathOnly(selector)) {
    return Match::kNo;
  }
  const bool unknown = room.has_role == 0 && (selector.is | selector.is_not).any();
  const Match match = unknown ? Match::kMaybe : Match::kYes;
  return HasProximity(selector) ? Both(match, MatchesProximity(selector, reader, id)) : match;
}

// For each step of a path of `steps` links: whether the selector matches its room, whichever roles
// the rooms between the landmarks are given and whichever clusters they stand in.
std::vector<bool> StepsSurelySelected(const Recipe& recipe, int steps, const Selector& selector);

}  // namespace undercroft
