// Hazards, loot and props, from their weighted tables.
#pragma once

#include "core/content/placement.h"

namespace undercroft {

void PlaceDemandedThing(const Demand& demand, Random& random, Placement& placement);

// One room's hazards, pickups or props, less the number that rules have `demanded`. Call the two
// steps in order; between them, the room's other content gets its first pick of the floor.
class Furnisher {
 public:
  Furnisher(RoomId room, Category category, int demanded, Random random, Placement& placement);

  // Fills the prefab's markers, or else makes one draw.
  void PutFirst();
  void PutRest();

  bool owed() const { return owed_; }

 private:
  void Draw();
  int PutGroup(Choice choice, int size);

  RoomId room_;
  Category category_;
  Random random_;
  Placement& placement_;
  Choices choices_;
  int draws_ = 0;      // That are left.
  bool owed_ = false;  // The chance is 100, and the room has none yet.
};

}  // namespace undercroft
