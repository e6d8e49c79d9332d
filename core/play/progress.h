// All that a party has done. It mirrors the message undercroft.v1.Progress, whose comments are the
// reference for each field.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "core/play/playable.h"

namespace undercroft {

// The progress travels with every call, so these keep it small. Error messages quote them.
inline constexpr int kMaxActors = 256;
inline constexpr int kMaxActorBytes = 64;
inline constexpr int kMaxGrantedCopies = 256;  // Of one key.
inline constexpr int kMaxOwnItems = 256;       // Kinds of item that the dungeon does not give.
inline constexpr int kMaxOwnItemBytes = 64;
// For a revision or a count of items. It leaves room to add two of them without overflow.
inline constexpr int kMaxTally = (1 << 30) - 1;

struct Tally {
  std::string name;
  int count = 0;
  friend bool operator==(const Tally&, const Tally&) = default;
};
using Tallies = std::vector<Tally>;  // By name.

int CountOf(const Tallies& tallies, absl::string_view name);
// A count of 0 leaves the name out.
void SetCount(Tallies& tallies, absl::string_view name, int count);

using IdSet = std::vector<OwnerId>;  // Rising.

inline bool Has(const IdSet& ids, OwnerId id) { return std::ranges::binary_search(ids, id); }
// Whether it is new.
bool Insert(IdSet& ids, OwnerId id);
// Whether it was there.
bool Erase(IdSet& ids, OwnerId id);

struct Actor {
  std::string name;
  OwnerId room = 0;
  Tallies charges;
  IdSet used_rooms;
  friend bool operator==(const Actor&, const Actor&) = default;
};

// The default value begins a match.
struct Progress {
  std::string layout_digest;
  int revision = 0;
  std::vector<Actor> actors;
  std::vector<OwnerId> seen_rooms;
  std::vector<ExitId> seen_exits;
  IdSet entered_rooms;
  IdSet walked_links;
  IdSet found_secrets;
  IdSet used_rooms;
  Tallies items;
  IdSet keys_left;      // Each is a Playable::TileNumber.
  IdSet gone_entities;  // Likewise.
  IdSet unlocked_links;
  IdSet opened_links;
  IdSet sealed_links;
  Tallies granted_keys;
  std::vector<std::string> switches_on;
  int floor = 0;
  std::vector<Progress> other_floors;
  friend bool operator==(const Progress&, const Progress&) = default;
};

// Null unless the party has been on that floor and has left it.
const Progress* OtherFloor(const Progress& progress, int floor);

// Whether a party may be given these: any of the dungeon's, and within the limits any that are not
// named like a key.
bool MayHold(const Playable& playable, const Tallies& items);

// FAILED_PRECONDITION if it belongs to another dungeon; INVALID_ARGUMENT if it names what the
// dungeon lacks, or contradicts itself.
absl::Status CheckProgress(const Playable& playable, const Progress& progress);

}  // namespace undercroft
