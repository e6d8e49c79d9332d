// Where each cluster stands on the map.
#pragma once

#include <optional>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/layout/clusters/draft.h"
#include "core/recipe/layout.h"

namespace undercroft {

// Gives each cluster a ground of its own, facing that of the next. After `shortfalls` the grounds
// are larger, or quicker to cross. Returns the rectangle that boxes may stand in, or nothing if
// `map` is too small.
std::optional<Rect> LayOutGrounds(const MapSpec& map, const Shortfalls& shortfalls,
                                  std::vector<ClusterDraft>& drafts, Random& random);

}  // namespace undercroft
