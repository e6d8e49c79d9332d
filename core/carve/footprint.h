// Which shape a room takes, and the rectangle that it is drawn in.
#pragma once

#include "core/base/random.h"
#include "core/carve/interior.h"
#include "core/carve/lot.h"
#include "core/recipe/architecture.h"

namespace undercroft {

// Whether the shape can be drawn here, within its own size and the role's.
inline bool ShapeFits(const Shape& shape, const Lot& lot) {
  return shape.size.max >= lot.shape_size.min &&
         std::max(shape.size.min, LeastSide(shape.outline)) <= lot.shape_size.max;
}

// A rectangle in the lot's space that holds its core and the floor that it needs. It lies against
// the neighbours behind its doors, or else on the axis of a way in, and faces away from the
// entrance. For a shape that does not fit, it is as near to the shape's size as the room allows.
Axes ChooseFootprint(const Shape& shape, const Lot& lot, Random& random);

}  // namespace undercroft
