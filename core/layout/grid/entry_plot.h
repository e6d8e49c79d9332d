// Brings the grid to an entry whose tile is set.
#pragma once

#include "absl/status/status.h"
#include "core/base/random.h"
#include "core/layout/grid/ground.h"
#include "core/layout/needs.h"
#include "core/layout/sites.h"

namespace undercroft {

// For a map of `most` columns and rows, with the entry in the cell `entry`: returns where the
// ground's first cell should lie, so that the ground covers the entry and its spine starts as near
// to it as can be. It mirrors the ground where that helps.
Point FaceEntry(Point entry, Point most, Ground& ground);

// Gives the entry a site round its tile, in the first district, with candidates to the sites near
// it. The sites and candidates that are in its way are taken out. None is indexed yet.
absl::Status PlantEntry(const Recipe& recipe, const Landscape& landscape, const Needs& needs,
                        Random& random, Sites& sites);

}  // namespace undercroft
