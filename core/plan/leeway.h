// How one attempt searches differently from the next.
#pragma once

#include <cstdint>

namespace undercroft {

// How far an attempt may depart from what a recipe only proposes or prefers, to keep its rules and
// counts. A search begins with none, and takes more only after attempts have failed.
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

// No one way of searching suits every recipe, so the attempts take turns. A pass reads its way
// here, and never from the attempt's number.
struct Tactics {
  Leeway leeway = Leeway::kNone;
  // The ledger keeps no account of a large minimum within a radius.
  bool trusts_luck = false;
  // The grower pays nothing towards a large minimum on rooms of any role.
  bool trusts_growth = false;
  // The path's roles pay debts at once from the start, rather than after a failure.
  bool pays_early = false;
  // The path uses up no scarce role that a rule needs elsewhere, though it may need several itself.
  bool thrifty = false;
  // All plots are large enough for the roles that must appear.
  bool roomy = false;
  // Productions offer their flows, which leave the rest of the plan less space and fewer rooms.
  bool splices = false;
};

// For the attempt that follows `failed` others. `late` is whether half of the search is spent.
Tactics TacticsAfter(int failed, bool late);

}  // namespace undercroft
