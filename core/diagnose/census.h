// How many rooms of a kind every dungeon of a recipe must have, and may have.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/diagnose/room_set.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// The settings that a proof can rest on.
using Settings = uint8_t;
inline constexpr Settings kStepsSetting = 1;
inline constexpr Settings kBranchRoomsSetting = 2;
inline constexpr Settings kLoopsSetting = 4;
inline constexpr Settings kLockCountSetting = 8;

// What something follows from.
struct Grounds {
  RuleSet rules = 0;
  Settings settings = 0;

  friend Grounds operator|(Grounds a, Grounds b) {
    return {a.rules | b.rules, static_cast<Settings>(a.settings | b.settings)};
  }
};

inline constexpr Grounds kAllGrounds = {~RuleSet{0}, UINT8_MAX};

// A bound, and what it follows from.
struct Deduction {
  int64_t amount = 0;
  Grounds because;
};

class Census {
 public:
  // At least, or at most, `deduction.amount` rooms are in `rooms`.
  struct RoomBound {
    RoomSet rooms;
    Deduction deduction;
    std::string example = "a room that must exist";  // One of them, for a message.
    int links = 1;                                   // The fewest links that each has.
  };

  // Only the rules and settings in `heeded` count.
  Census(const Recipe& recipe, Grounds heeded);

  // The rooms that must exist.
  const std::vector<RoomBound>& demands() const { return demands_; }
  Deduction Fewest(const RoomSet& rooms) const;
  Deduction Most(const RoomSet& rooms) const;

  // What a rule that counts per group asks for, or allows, in the whole dungeon.
  static int64_t TotalMin(const Rule& rule);
  int64_t TotalMax(const Rule& rule) const;

 private:
  void AddFixedRooms();
  void AddSizes(Settings heeded);
  void AddTargets(RuleSet heeded);
  const RoomBound* TightestCap(const RoomSet& rooms) const;

  const Recipe& recipe_;
  std::vector<RoomBound> demands_;  // The largest first.
  std::vector<RoomBound> caps_;
};

}  // namespace undercroft
