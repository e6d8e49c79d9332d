// How many rooms of a kind every dungeon of a recipe must have, and may have.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/diagnose/room_set.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// A bound, and the rules that it follows from.
struct Deduction {
  int64_t amount = 0;
  RuleSet because = 0;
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

  // Only the rules in `heeded` count.
  Census(const Recipe& recipe, RuleSet heeded);

  // The rooms that must exist.
  const std::vector<RoomBound>& demands() const { return demands_; }
  Deduction Fewest(const RoomSet& rooms) const;
  Deduction Most(const RoomSet& rooms) const;

  // What a rule that counts per group asks for, or allows, in the whole dungeon.
  static int64_t TotalMin(const Rule& rule);
  int64_t TotalMax(const Rule& rule) const;

 private:
  void AddFixedRooms();
  void AddSizes();
  const RoomBound* TightestCap(const RoomSet& rooms) const;

  const Recipe& recipe_;
  std::vector<RoomBound> demands_;  // The largest first.
  std::vector<RoomBound> caps_;
};

}  // namespace undercroft
