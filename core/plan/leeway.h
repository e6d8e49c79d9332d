// How far an attempt may depart from what a recipe only proposes or prefers, to keep its rules and
// counts. A search begins with none, and takes more only after attempts have failed.
#pragma once

#include <cstdint>

namespace undercroft {

enum class Leeway : uint8_t {
  // A rule's minimum places a role only if no production proposes it at all.
  kNone,
  // It also places a role where the productions of that part of the dungeon do not propose it, and
  // a branch that a rule needs may outgrow a path that was to be the longest.
  kPlacesRoles,
  // Where nothing else will do, a chance of 0 or 100 gives way, as do `dead_end` and the
  // number of rooms in a kind of cluster.
  kLastResort,
};

}  // namespace undercroft
