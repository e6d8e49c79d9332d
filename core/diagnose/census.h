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
struct Reckoning {
  int64_t amount = 0;
  RuleSet because = 0;
};

class Census {
 public:
  // At least, or at most, `reckoning.amount` rooms are in `rooms`.
  struct Claim {
    RoomSet rooms;
    Reckoning reckoning;
    std::string example = "a room that must exist";  // One of them, for a message.
    int links = 1;                                   // The fewest links that each has.
  };

  // Only the rules in `heeded` count.
  Census(const Recipe& recipe, RuleSet heeded);

  // The rooms that must exist.
  const std::vector<Claim>& demands() const { return demands_; }
  Reckoning Fewest(const RoomSet& rooms) const;
  Reckoning Most(const RoomSet& rooms) const;

  // What a rule that counts per group asks for, or allows, in the whole dungeon.
  static int64_t TotalMin(const Rule& rule);
  int64_t TotalMax(const Rule& rule) const;

 private:
  void AddFixedRooms();
  void AddSizes();
  const Claim* TightestCap(const RoomSet& rooms) const;

  const Recipe& recipe_;
  std::vector<Claim> demands_;  // The largest first.
  std::vector<Claim> caps_;
};

}  // namespace undercroft
