// What sets one dungeon's rooms apart from another's: this one is flooded, that one all pillars.
#pragma once

#include "core/base/random.h"
#include "core/recipe/architecture.h"

namespace undercroft {

// The shapes' weights in one dungeon. It has a bias for or against water, chasms, pillars and
// each outline, as strong as `variety` allows. A shape with any weight keeps some.
IdVector<ShapeId, int> WeighShapes(const Architecture& architecture, Random random);

}  // namespace undercroft
