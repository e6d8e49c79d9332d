// A whole dungeon's rooms and links, for a layout that gives each a site or a candidate.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/recipe/names.h"

namespace undercroft {

struct DrawnRoom {
  RoleId role;
  std::string name;        // For messages. Empty where the room was generated.
  int least_capacity = 0;  // What FloorCapacity should reach, as far as the role's size allows.
};

enum class DrawnJoin : uint8_t {
  kAny,
  kDoorIfPossible,
  kDoor,  // The candidate's `door` is set, and both roles fit with that door.
  kCorridor,
};

struct DrawnLink {
  std::array<int, 2> rooms = {};  // Places in DrawnGraph::rooms, in the candidate's order.
  DrawnJoin join = DrawnJoin::kAny;
  int gates = 0;  // Locks, secret doors, bars and drops, which each need a row of the link.
};

// It is connected and planar, and no link joins a room to itself.
struct DrawnGraph {
  std::vector<DrawnRoom> rooms;
  std::vector<DrawnLink> links;
};

}  // namespace undercroft
