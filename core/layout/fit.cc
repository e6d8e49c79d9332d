#include "core/layout/fit.h"

#include <algorithm>

#include "core/recipe/prefab.h"

namespace undercroft {
namespace {

// Whether the box holds the pose, its wall and a passage all round, with ground on the centre. Any
// corridors can then be led to its sockets.
bool PoseFits(const PrefabPose& pose, const Site& site) {
  const Rect room = site.box.Grown(-kPrefabMargin);
  if (pose.width > room.width || pose.height > room.height) return false;
  const Point center = site.center - Point{room.x, room.y};
  const Rect under_center = Intersection(
      Rect::Spanning(center, center - Point{room.width - pose.width, room.height - pose.height}),
      {0, 0, pose.width, pose.height});
  if (under_center.empty()) return false;
  const uint64_t columns = ((uint64_t{1} << under_center.width) - 1) << under_center.x;
  return std::any_of(pose.ground.begin() + under_center.y,
                     pose.ground.begin() + under_center.bottom(),
                     [columns](uint64_t row) { return (row & columns) != 0; });
}

// The largest capacity among the role's prefabs that are sure to fit; -1 if none is.
int PrefabCapacity(const Architecture& architecture, const RoleArchitecture& role,
                   const Site& site) {
  int capacity = -1;
  for (const PrefabId id : role.prefabs) {
    const Prefab& prefab = architecture.prefabs[id];
    const auto fits = [&site](const PrefabPose& pose) { return PoseFits(pose, site); };
    if (prefab.capacity > capacity && std::ranges::any_of(prefab.poses, fits)) {
      capacity = prefab.capacity;
    }
  }
  return capacity;
}

}  // namespace

bool RoleFits(const Recipe& recipe, RoleId role, const Site& site,
              absl::Span<const Socket> sockets) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  if (built.only_prefabs()) return PrefabCapacity(recipe.architecture, built, site) >= 0;
  if (site.box.width < built.width.min || site.box.height < built.height.min) return false;
  Rect span = {site.center.x, site.center.y, 1, 1};
  for (const Socket& socket : sockets) {
    const Rect doorway = Brush(socket.at, socket.width);
    const bool horizontal = Outward(socket.side).x != 0;
    span = Hull(span, horizontal ? Rect{site.center.x, doorway.y, 1, doorway.height}
                                 : Rect{doorway.x, site.center.y, doorway.width, 1});
  }
  return span.width + 2 <= built.width.max && span.height + 2 <= built.height.max;
}

bool SocketsMatter(const Recipe& recipe, RoleId role, const Site& site) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  return built.only_prefabs() || site.box.width > built.width.max ||
         site.box.height > built.height.max;
}

int AreaFilled(const Recipe& recipe, RoleId role, const Rect& box) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  if (!RoleFits(recipe, role, {box, box, box.center()}, {})) return 0;
  return std::min(box.width, built.width.max) * std::min(box.height, built.height.max);
}

int FloorCapacity(const Recipe& recipe, RoleId role, const Site& site) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  if (built.only_prefabs()) return std::max(0, PrefabCapacity(recipe.architecture, built, site));
  return (std::min(site.box.width, built.width.max) - 2) *
         (std::min(site.box.height, built.height.max) - 2);
}

BoxSize BoxFor(const PrefabPose& pose) {
  for (int spare = 2 * kPrefabMargin;; ++spare) {
    const Rect box = {0, 0, std::min(pose.width + spare, kMaxRoomSide),
                      std::min(pose.height + spare, kMaxRoomSide)};
    if (PoseFits(pose, {box, box, box.center()})) return {box.width, box.height};
    if (std::min(box.width, box.height) == kMaxRoomSide) return {kEndless, kEndless};
  }
}

bool RoleMerges(const Recipe& recipe, RoleId role) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  return built.merges && !built.only_prefabs() && !recipe.roles[role].traits.stands_alone;
}

}  // namespace undercroft
