// Which shape a room takes, and the rectangle that it is drawn in.
#pragma once

#include "core/base/random.h"
#include "core/carve/interior.h"
#include "core/carve/room_space.h"
#include "core/recipe/architecture.h"

namespace undercroft {

// Whether the shape can be drawn here, within its own size and the role's.
inline bool ShapeFits(const Shape& shape, const RoomSpace& space) {
  return shape.size.max >= space.shape_size.min &&
         std::max(shape.size.min, LeastSide(shape.outline)) <= space.shape_size.max;
}

// A rectangle between the space's least and largest that holds the floor needed. It lies against
// the neighbours behind its doors, or else on the axis of an entrance, and faces away from the
// first. For a shape that does not fit, it is as near to the shape's size as the room allows.
Axes ChooseFootprint(const Shape& shape, const RoomSpace& space, Random& random);

}  // namespace undercroft
