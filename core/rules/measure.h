// What a measure is. The loader, the search, `check` and `verify` know a measure only by its entry
// in the table of measures.cc, so a new measure is one more entry there.
#pragma once

#include <algorithm>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "core/rules/selectors.h"

namespace undercroft {

struct Reading {
  // Holds for every way of finishing the plan that keeps the other rules. Equal when it is
  // finished.
  int lo = 0;
  int hi = 0;
  // The value if no move changed it, and later passes did their best within it. To save a long
  // walk, all three may stand for any other value that the rule's bounds cannot tell from it.
  int now = 0;
  // For the longest of several walks, under a minimum: a room that is at least `now` links away.
  RoomId witness;

  friend bool operator==(const Reading&, const Reading&) = default;
  friend constexpr Reading operator+(const Reading& a, const Reading& b) {
    return {a.lo + b.lo, a.hi + b.hi, a.now + b.now};
  }
};
constexpr Reading Exactly(int value) { return {value, value, value}; }

// The shares of a group's rooms, added up.
struct GroupTally {
  Reading path;
  Reading branches;

  Reading& Of(bool on_path) { return on_path ? path : branches; }
};

// The keys that a measure takes beside `min` and `max`, and the members of Rule that they fill.
using Arguments = uint8_t;
inline constexpr Arguments kTakesPer = 1;       // `per`
inline constexpr Arguments kTakesEntities = 2;  // `is`, into `content`
inline constexpr Arguments kTakesTarget = 4;    // `to`
inline constexpr Arguments kTakesLinks = 8;     // `is`, into `links`
inline constexpr Arguments kTakesRadius = 16;   // `radius`, into `tiles`
inline constexpr Arguments kTakesWindow = 32;   // `window`, into `tiles`

// What a reading of a room depends on. The search reads it again when one of these changes, and
// tries to change them where it falls short.
using Inputs = uint8_t;
inline constexpr Inputs kReadsLinks = 1;        // The room's links, and their traits.
inline constexpr Inputs kReadsRoutes = 2;       // The routes of its links.
inline constexpr Inputs kReadsNearbyRooms = 4;  // The rooms within `tiles` of it.
inline constexpr Inputs kReadsWalks = 8;        // How many links away other rooms are.
inline constexpr Inputs kReadsHeading = 16;     // Where the path rooms before and after it stand.
inline constexpr Inputs kReadsEntities = 32;    // Its entities, and its space for more.
inline constexpr Inputs kReadsRoles = 64;       // Roles, other than through the rule's `rooms`.

// An amount that some pass sets or plans for directly, or that `check` can reason about.
enum class Amount : uint8_t {
  kNone,  // Vetoes and debts alone keep the rule.
  kRooms,
  kEntities,
  kExits,
  kDistance,  // To the nearest room that `to` selects.
  kNeighbours,
  kTension,
  kReversals,
  kBends,
};

// The passes that can pay a debt.
enum class Payer : uint8_t { kPath, kBranches, kLocks };

// Only the members up to `inputs` must be given.
struct Measure {
  absl::string_view name;  // Its key in a rule.
  absl::string_view help;
  Bounds limits;  // Of `min` and `max`.
  Per per;        // Unless the rule gives one.
  Arguments arguments;
  // Its value in one room. For a rule over groups, that is the room's share of its group's value.
  // `check` takes it that the value never falls as `is` or `tiles` widen, or as `to` narrows.
  Reading (*read)(const Rule&, const RuleReader&, RoomId);
  Inputs inputs;

  // A group's value, where that is more than the sum of its rooms' shares.
  Reading (*read_group)(const Rule&, const Facts&, const GroupTally&) = nullptr;
  // For a ratio, which does not grow with its selection: how many rooms a group is from its bounds.
  int (*ratio_debt)(Bounds, const GroupTally&) = nullptr;
  // The last pass that can pay its debts. By default that is kBranches.
  Payer (*payer)(const Rule&, const Recipe&) = nullptr;
  // Whether the search may leave the value too high for now, and count on later rooms to lower it.
  bool excess_is_debt = false;

  Amount amount = Amount::kNone;
  // The branch rooms that a rule over the dungeon allows beside `path_rooms` on the path.
  Bounds (*branch_rooms)(Bounds, int path_rooms) = nullptr;
  // In hundredths: how many rooms within `tiles` of a room a rule with this maximum can usually
  // bear.
  int64_t (*rooms_borne)(int64_t max) = nullptr;
};

// In the order in which the schema lists them.
absl::Span<const Measure> Measures();
// Null if there is none of that name.
const Measure* FindMeasure(absl::string_view name);

inline bool Takes(const Rule& rule, Arguments any) { return (rule.measure->arguments & any) != 0; }
inline bool Reads(const Rule& rule, Inputs any) { return (rule.measure->inputs & any) != 0; }
inline bool Limits(const Rule& rule, Amount amount) { return rule.measure->amount == amount; }
inline bool IsRatio(const Rule& rule) { return rule.measure->ratio_debt != nullptr; }

// Whether it bounds how many links a room has, of whatever kind.
inline bool LimitsAllExits(const Rule& rule) {
  return Limits(rule, Amount::kExits) && (rule.links & kKindTraits) == kKindTraits;
}

// Reads a rule whose `per` is kRoom, in a room that it selects.
inline Reading ReadRoom(const Rule& rule, const RuleReader& reader, RoomId room) {
  return rule.measure->read(rule, reader, room);
}

// What a room adds to its group's tally, for any other rule.
inline Reading ShareOf(const Rule& rule, const RuleReader& reader, RoomId room, Match match) {
  if (match == Match::kNo) return {};
  const Reading share = rule.measure->read(rule, reader, room);
  return match == Match::kYes ? share : Reading{.hi = share.hi};
}

inline Reading ReadGroup(const Rule& rule, const Facts& facts, const GroupTally& tally) {
  const auto read = rule.measure->read_group;
  return read != nullptr ? read(rule, facts, tally) : tally.path + tally.branches;
}

// Negative while the room's group is not known.
inline int GroupOf(const Rule& rule, const Facts& facts, RoomId id) {
  const RoomFacts& room = facts.rooms[id];
  if (rule.per == Per::kQuadrant && room.placed == 0) return -1;
  return facts.map.GroupOf(rule.per, id, room.center, room.cluster);
}

}  // namespace undercroft
