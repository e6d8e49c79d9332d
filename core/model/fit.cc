#include "core/model/fit.h"

#include <algorithm>

namespace undercroft {

bool RoleFits(const Recipe& recipe, RoleId role, const Site& site,
              absl::Span<const Socket> sockets) {
  const Bounds size = recipe.roles[role].architecture.size;
  if (std::min(site.box.width, site.box.height) < size.min) return false;
  Rect span = {site.center.x, site.center.y, 1, 1};
  for (const Socket& socket : sockets) {
    const Rect lane = Brush(socket.at, socket.width);
    const bool level = Outward(socket.side).x != 0;
    span = Hull(span, level ? Rect{site.center.x, lane.y, 1, lane.height}
                            : Rect{lane.x, site.center.y, lane.width, 1});
  }
  return std::max(span.width, span.height) + 2 <= size.max;
}

int FloorCapacity(const Recipe& recipe, RoleId role, const Site& site) {
  const int most = recipe.roles[role].architecture.size.max;
  return (std::min(site.box.width, most) - 2) * (std::min(site.box.height, most) - 2);
}

bool RoleMerges(const Recipe& recipe, RoleId role) {
  return recipe.roles[role].architecture.merges && role != recipe.entry && role != recipe.exit &&
         role != recipe.boss && role != recipe.miniboss && role != recipe.vault;
}

}  // namespace undercroft
