// Where each cluster stands on the map.
#pragma once

#include <optional>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/layout/clusters/draft.h"
#include "core/recipe/layout.h"

namespace undercroft {

inline constexpr int kBorder = kReach + 1;  // Between a box and the edge of the map.

// Gives each cluster a ground of its own, in lanes that run to and fro, so that every cluster faces
// the next and the chain cannot enclose itself. After `shortfalls` the grounds are larger, or
// quicker to cross. Returns the rectangle that boxes may stand in, or nothing if `map` is too
// small.
std::optional<Rect> LayOutGrounds(const MapSpec& map, const Shortfalls& shortfalls,
                                  std::vector<ClusterDraft>& drafts, Random& random);

}  // namespace undercroft
