// What stands round the beds once rooms and corridors are carved, and what the water must spare.
#pragma once

#include "core/base/bit_grid.h"
#include "core/carve/canvas.h"
#include "core/plan/plan.h"

namespace undercroft {

// The most rock that a feature eats between its bed and a room.
inline constexpr int kMostEaten = 6;
// Tiles from a bed, beyond which it changes nothing: what it eats, its ragged edge and a shore.
inline constexpr int kBankDepth = kMostEaten + 5;

// The part of the map that the beds can change. The grids of features cover it alone.
struct Window {
  Rect area;

  BitGrid Blank() const { return {area.width, area.height}; }
  Point OnMap(Point at) const { return at + Point{area.x, area.y}; }
  Rect FromMap(const Rect& rect) const {
    return {rect.x - area.x, rect.y - area.y, rect.width, rect.height};
  }
};

// The first two are read only within kBankDepth of a bed.
struct Banks {
  BitGrid rooms;  // The floor of those that may have a shore: all but prefabs and hidden rooms.
  BitGrid links;  // The ground of those that are not hidden.
  BitGrid rock;   // What a bed may take.
  BitGrid soft;   // What of that the water may eat, beyond its bed.
};

// A secret link, or one to a hidden room.
bool IsHidden(const Plan& plan, const PlanLink& link);

// `rock` leaves out gates' posts, and the walls of prefabs, of hidden things and of rooms' own
// chasms. `soft` also leaves out each plot and each route where something might have been hidden,
// so that rock which the water has spared tells a player nothing.
Banks SurveyBanks(const Plan& plan, const Canvas& canvas, const Window& window,
                  const BitGrid& beds);

}  // namespace undercroft
