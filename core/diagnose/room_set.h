// What can be said of the rooms that a selector picks, in every dungeon of a recipe.
#pragma once

#include <bitset>

#include "core/recipe/recipe.h"

namespace undercroft {

// Each answer is "surely" or "perhaps not", so that proofs built on them are sound.
class RoomSet {
 public:
  RoomSet(const Recipe& recipe, const Selector& selector);

  const Selector& selector() const { return selector_; }
  bool MayHold(RoleId role) const { return roles_[role.index()]; }
  // The part of it that has this role.
  RoomSet Only(RoleId role) const;

  bool IsWithin(const RoomSet& other) const;
  bool IsApartFrom(const RoomSet& other) const;
  // Each of its rooms is 1 to `links` links from a room of `other`.
  bool IsNear(const RoomSet& other, int links) const;

 private:
  using Roles = std::bitset<kMaxLabels>;  // By RoleId.

  const Recipe* recipe_;
  Selector selector_;
  // A room also has its cluster's label, so its role alone may not settle a match.
  Roles roles_;        // Those that its rooms may have.
  Roles sure_is_;      // Those that match `is` in any cluster.
  Roles sure_is_not_;  // Those that match `not` in any cluster.
};

}  // namespace undercroft
