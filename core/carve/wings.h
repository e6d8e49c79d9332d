// What makes neighbouring rooms belong together: this wing is all niches, that one all tombs.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/model/terrain.h"
#include "core/plan/plan.h"
#include "core/recipe/architecture.h"

namespace undercroft {

// A wing is a cluster or, where there are none, a few rooms that are linked among themselves. Its
// style is that of the rooms that have been built in it so far.
class Wings {
 public:
  Wings(const Architecture& architecture, const Plan& plan);

  // Sets to 0 the weights of all the shapes but those that are most like the room's wing.
  void KeepMostAlike(RoomId room, absl::Span<const ShapeId> shapes, absl::Span<int> weights) const;
  void Add(RoomId room, ShapeId shape);

 private:
  // How many of a wing's first few rooms have each trait.
  struct Style {
    int rooms = 0;
    std::array<uint8_t, kShapeOutlines> outlines = {};
    std::array<uint8_t, static_cast<size_t>(PillarPattern::kScattered) + 1> pillars = {};
    std::array<uint8_t, kMaxTerrains> floors = {};
    uint8_t water = 0;
    uint8_t chasm = 0;
  };

  const Architecture& architecture_;
  IdVector<RoomId, int> wing_of_;
  std::vector<Style> styles_;  // By wing.
};

}  // namespace undercroft
