// Shares the inside of an outline out among a chain of clusters.
#pragma once

#include <optional>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/layout/clusters/bands.h"
#include "core/layout/clusters/land.h"

namespace undercroft {

// A rectangle for each need, `gutter` from the others, with its share of the land's free tiles.
// Free ground joins each to the next. Returns nothing if it finds no such cuts. Where
// the land has an entry, the parcel of the need `entered` covers it.
std::optional<std::vector<Rect>> CutParcels(const Land& land, const std::vector<CellNeed>& needs,
                                            int gutter, Random& random, WorkMeter& meter,
                                            int entered = 0);

}  // namespace undercroft
