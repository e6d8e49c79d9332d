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

// The progress travels with every call, so these keep it small. Error messages quote both.
inline constexpr int kMaxActors = 256;
inline constexpr int kMaxActorBytes = 64;

struct Tally {
  std::string name;
  int count = 0;
  friend bool operator==(const Tally&, const Tally&) = default;
};
using Tallies = std::vector<Tally>;  // By name.

int CountOf(const Tallies& tallies, absl::string_view name);

using IdSet = std::vector<OwnerId>;  // Rising.

inline bool Has(const IdSet& ids, OwnerId id) { return std::ranges::binary_search(ids, id); }
// Whether it is new.
bool Insert(IdSet& ids, OwnerId id);

struct Actor {
  std::string name;
  OwnerId room = 0;
  Tallies charges;
  IdSet used_rooms;
  friend bool operator==(const Actor&, const Actor&) = default;
};

// The default value begins a run.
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
  friend bool operator==(const Progress&, const Progress&) = default;
};

// FAILED_PRECONDITION if it belongs to another dungeon; INVALID_ARGUMENT if it names what the
// dungeon lacks, or contradicts itself.
absl::Status CheckProgress(const Playable& playable, const Progress& progress);

}  // namespace undercroft
