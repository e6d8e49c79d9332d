// Finds how a link can get from outside a drawing to each of its sockets.
#pragma once

#include <string>
#include <vector>

#include "core/base/bit_grid.h"
#include "core/base/polyline.h"

namespace undercroft {

// For each socket that can be reached, the way to it with the fewest bends, from a tile just
// outside the drawing; or one that turns aside, if that keeps clear of the other ways. A way runs
// only through blanks and rock that walls nothing in. `ground` holds the tiles that can be walked
// on, and `open` all that are not rock.
std::vector<Polyline> WaysToSockets(const std::vector<std::string>& rows, const BitGrid& ground,
                                    const BitGrid& open);

}  // namespace undercroft
