// Where water and chasms go in a room, before anything is known of its doors.
#pragma once

#include "absl/container/inlined_vector.h"
#include "core/base/random.h"
#include "core/carve/interior.h"
#include "core/recipe/architecture.h"

namespace undercroft {

// Where a band `across` may lie, the best first: the middle, then further from it, then narrower.
using Courses = absl::InlinedVector<Rect, 32>;
Courses CoursesAcross(const Axes& body);

// Tiles of the room's ground.
Mask DrawBasin(BasinPattern pattern, ShapeOutline outline, const Interior& room, Random& random);

}  // namespace undercroft
