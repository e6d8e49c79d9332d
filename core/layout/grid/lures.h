// What draws branches out to the ends of the ground, so that its shape shows. The grid and the
// screens layouts share it.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "core/base/bounds.h"
#include "core/layout/grid/ground.h"

namespace undercroft {

struct Lure {
  // Steps to a cell that tells the shape: one on the spine, on the way from there to a far end, or
  // on a lake's shore. Without a spine, all but the shores are kEndless.
  int aside = kEndless;
  int steps = 0;  // From the path's guide. 0 where it has none.
};

// By Ground::IndexOf.
std::vector<Lure> FindLures(const Ground& ground, absl::Span<const Point> guide);

// How many links of depth (see Sites::depth_weight) to forgive a link between two cells.
int DepthForgiven(Lure one, Lure other);

}  // namespace undercroft
