// Guesses at where a room that has been taken out might stand.
#pragma once

#include "absl/types/span.h"
#include "core/base/polyline.h"
#include "core/base/random.h"
#include "core/layout/drawn/brief.h"
#include "core/layout/drawn/stand.h"

namespace undercroft {

// A room in the drawing to which it has a link.
struct Neighbour {
  int link = 0;
  Stand stand;
  const Polyline* old_route = nullptr;
};

// Beside a neighbour or two, along an old route, or near where it was. It may be in the way of
// anything. There must be a neighbour.
Stand GuessSpot(const Brief& brief, int room, const Stand& old,
                absl::Span<const Neighbour> neighbours, Random& random);

}  // namespace undercroft
