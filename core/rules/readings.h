// The readings that the table of measures refers to, on a partial plan or a finished dungeon.
#pragma once

#include <algorithm>

#include "core/rules/measure.h"

namespace undercroft {

// Walks stop here: the bounds cannot tell this many links from more, so it stands for both.
constexpr int Horizon(Bounds bounds) {
  return bounds.max < kEndless ? bounds.max + 1 : std::max(bounds.min, 1);
}

// What a rule that takes `to` measures to.
inline Sought TargetsOf(const Rule& rule) {
  return {.reach = Horizon(rule.bounds) - 1, .rooms = &rule.to};
}

// Calls `visit(const Rule&)` for each rule on this amount that is known to select the room.
template <typename Visit>
void ForEachRuleOn(Amount amount, const RuleReader& reader, RoomId room, Visit visit) {
  ForEachRule(reader.facts().rooms[room].selected, [&](int index) {
    const Rule& rule = reader.recipe().rules[index];
    if (Limits(rule, amount)) visit(rule);
  });
}

// link_readings.cc

Reading ReadExits(const Rule& rule, const RuleReader& reader, RoomId room);
Reading ReadTurns(const Rule& rule, const RuleReader& reader, RoomId room);
Reading ReadDistance(const Rule& rule, const RuleReader& reader, RoomId room);
// At most how many more links the room can get.
int MoreExits(const RuleReader& reader, RoomId room);

// map_readings.cc

// Whether there can be rooms enough for a count of neighbours, or a walk, to pass the maximum.
inline bool MayExceed(const Rule& rule, const Facts& facts) {
  return facts.rooms.count() + facts.pending.rooms - 1 > rule.bounds.max;
}
Reading ReadCrowding(const Rule& rule, const RuleReader& reader, RoomId room);
Reading ReadWalkToNearby(const Rule& rule, const RuleReader& reader, RoomId room);
Reading ReadReversal(const Rule& rule, const RuleReader& reader, RoomId room);

// count_readings.cc

Reading ReadRoomCount(const Rule& rule, const Facts& facts, const GroupTally& tally);
// It is rounded so that it is within the bounds only if its exact value is.
Reading ReadBranchRatio(const Rule& rule, const Facts& facts, const GroupTally& tally);
int BranchRatioDebt(Bounds bounds, const GroupTally& tally);
Bounds BranchRoomsForRatio(Bounds bounds, int path_rooms);
// At most how many rooms may yet join one of the rule's groups.
int RoomsToCome(const Rule& rule, const Facts& facts);

// content_readings.cc

Reading ReadContent(const Rule& rule, const RuleReader& reader, RoomId room);
Reading ReadGroupContent(const Rule& rule, const Facts& facts, const GroupTally& tally);
Reading ReadTension(const Rule& rule, const RuleReader& reader, RoomId room);
// What the rules that select the room leave open for its tension. Empty if they clash.
Bounds TensionAllowed(const RuleReader& reader, RoomId room);
// Whether `outer` counts every entity that `inner` does.
bool Covers(const ContentFilter& outer, const ContentFilter& inner, const Recipe& recipe);
// Whether only keys can meet a minimum on this.
bool CountsOnlyKeys(const ContentFilter& filter, const Recipe& recipe);

}  // namespace undercroft
