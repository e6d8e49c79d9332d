// The value of each measure, on a partial plan or a finished dungeon.
#pragma once

#include "absl/types/span.h"
#include "core/rules/selectors.h"

namespace undercroft {

struct Reading {
  // Holds for every way of finishing the plan that keeps the other rules. Equal when it is
  // finished.
  int lo = 0;
  int hi = 0;
  // The value if no move changed it, and later passes did their best within it.
  int now = 0;

  friend bool operator==(const Reading&, const Reading&) = default;
};

// Walks stop here: the rule's bounds cannot tell this many links from more, so it stands for both.
constexpr int Horizon(const Rule& rule) {
  return rule.bounds.max < kEndless ? rule.bounds.max + 1 : std::max(rule.bounds.min, 1);
}

// Reads a rule whose `per` is kRoom, in a room that it selects.
Reading ReadRoom(const Rule& rule, Survey& survey, RoomId room);

// The other rules add up a share from each room into tallies: one for each group, or for
// `branch_ratio` one for the path and one for the branches.
int TallyCount(const Rule& rule, const Facts& facts);
// Negative while the room's group is not known.
int TallyOf(const Rule& rule, const Facts& facts, RoomId room);
Reading ShareOf(const Rule& rule, Survey& survey, RoomId room, Match match);
// A ratio is rounded so that it is within the bounds only if its exact value is.
Reading ReadGroup(const Rule& rule, const Survey& survey, absl::Span<const Reading> tallies,
                  int group);

// At most how many more links the room can get.
int MoreExits(const Survey& survey, RoomId room);

// What the rules that select the room leave open for its tension. Empty if they clash.
Bounds TensionAllowed(const Survey& survey, RoomId room);

// Whether only keys can meet a minimum on this.
bool CountsOnlyKeys(const ContentFilter& filter, const Recipe& recipe);

}  // namespace undercroft
