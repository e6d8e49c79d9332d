#include "core/layout/fit.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/layout/prefab_fit.h"
#include "core/layout/room_edges.h"
#include "core/recipe/prefab.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

// Whether the pose can stand within `rect`, with ground on the centre.
bool StandsIn(const PrefabPose& pose, const Rect& rect, Point center) {
  if (pose.width > rect.width || pose.height > rect.height) return false;
  center = center - Point{rect.x, rect.y};
  const Rect under_center = Intersection(
      Rect::Spanning(center, center - Point{rect.width - pose.width, rect.height - pose.height}),
      {0, 0, pose.width, pose.height});
  if (under_center.empty()) return false;
  const uint64_t columns = ((uint64_t{1} << under_center.width) - 1) << under_center.x;
  return std::any_of(pose.ground.begin() + under_center.y,
                     pose.ground.begin() + under_center.bottom(),
                     [columns](uint64_t row) { return (row & columns) != 0; });
}

// The capacity that a room with only prefabs is sure of; -1 if none suits the site. One suits with
// space all round for passages. Failing that, so does one that is just as large as the box, for
// links that run straight into its sockets.
int PrefabCapacity(const Architecture& architecture, const RoleArchitecture& role,
                   const Site& site) {
  int with_margin = -1;
  int exact = kEndless;
  for (const PrefabId id : role.prefabs) {
    const Prefab& prefab = architecture.prefabs[id];
    for (const PrefabPose& pose : prefab.poses) {
      if (prefab.capacity <= with_margin) break;
      if (StandsIn(pose, site.box.Grown(-kPrefabMargin), site.center)) {
        with_margin = prefab.capacity;
      } else if (pose.width == site.box.width && pose.height == site.box.height &&
                 StandsIn(pose, site.box, site.center)) {
        exact = std::min(exact, prefab.capacity);
      }
    }
  }
  return with_margin >= 0 || exact == kEndless ? with_margin : exact;
}

bool SomePrefabFits(const Architecture& architecture, const RoleArchitecture& role,
                    const Site& site, absl::Span<const Socket> sockets) {
  const int capacity = PrefabCapacity(architecture, role, site);
  if (capacity < 0 || sockets.empty()) return capacity >= 0;
  const auto in_box = [&site](const Rect& rect) { return site.box.Contains(rect); };
  const PrefabSpace space = {site.center, sockets, site.box, Brush(site.center, 1), in_box};
  return std::ranges::any_of(role.prefabs, [&](PrefabId id) {
    const Prefab& prefab = architecture.prefabs[id];
    return prefab.capacity >= capacity &&
           std::ranges::any_of(prefab.poses, [&](const PrefabPose& pose) {
             return PlacePose(pose, space, {kEndless, kEndless}).has_value();
           });
  });
}

// Whether two links that come up to `rect` would touch at one of its corners.
bool LinksTouch(const Rect& rect, absl::Span<const Socket> sockets) {
  const auto end_of = [&rect](const Socket& socket) {
    return RowAt(JustOutside(rect, socket.side, socket.at), socket.side, socket.width);
  };
  for (size_t i = 0; i < sockets.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (Gap(end_of(sockets[i]), end_of(sockets[j])) <= 0) return true;
    }
  }
  return false;
}

// The `turns` rules' least maximum, less what the route has used of it.
int SpareBends(const Recipe& recipe, const Candidate& candidate) {
  int spare = kEndless;
  for (const Rule& rule : recipe.rules) {
    if (!Limits(rule, Amount::kBends)) continue;
    spare = std::min(spare, rule.bounds.max - MostBends(candidate.route, rule.tiles));
  }
  return std::max(spare, 0);
}

// How badly a room may need a passage.
int NeedOf(const Recipe& recipe, RoleId role) {
  if (!role.valid()) return 0;
  const RoleArchitecture& built = recipe.roles[role].architecture;
  return built.only_prefabs() ? 2 : built.prefabs.empty() ? 0 : 1;
}

}  // namespace

Rect LeastRect(const RoleArchitecture& role, Point center, absl::Span<const Socket> sockets) {
  Rect rect = Brush(center, kMinRoomSide);
  for (const Socket& socket : sockets) {
    const bool horizontal = IsHorizontal(socket.side);
    const bool walled = socket.width + 2 <= (horizontal ? role.height : role.width).max;
    const Point level = horizontal ? Point{center.x, socket.at.y} : Point{socket.at.x, center.y};
    const Point reached = socket.door ? socket.at - Outward(socket.side) : level;
    rect = Hull(rect, RowAt(reached, socket.side, socket.width + (walled ? 2 : 0)));
  }
  return rect;
}

bool RoleFits(const Recipe& recipe, RoleId role, const Site& site,
              absl::Span<const Socket> sockets) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  if (built.only_prefabs()) return SomePrefabFits(recipe.architecture, built, site, sockets);
  if (site.box.width < built.width.min || site.box.height < built.height.min) return false;
  const Rect least = LeastRect(built, site.center, sockets);
  return least.width <= built.width.max && least.height <= built.height.max &&
         !LinksTouch(least, sockets);
}

bool SocketsMatter(const Recipe& recipe, RoleId role, const Site& site) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  return built.only_prefabs() || site.box.width > built.width.max ||
         site.box.height > built.height.max;
}

int PassageBends(const Recipe& recipe, const Candidate& candidate, SiteId site, RoleId role,
                 RoleId beyond) {
  constexpr int kBendsOfOneJog = 2;
  const int need = NeedOf(recipe, role);
  const int rival = NeedOf(recipe, beyond);
  if (need == 0 || need < rival) return 0;
  const int spare = SpareBends(recipe, candidate);
  if (need > rival) return spare;
  if (spare >= 2 * kBendsOfOneJog) return spare / 2;
  return candidate.sites[0] == site ? spare : 0;
}

bool MustSharePassage(const Recipe& recipe, RoleId role) {
  const auto has_one_socket = [&](PrefabId id) {
    const WallSockets& sockets = recipe.architecture.prefabs[id].poses.front().sockets;
    int count = 0;
    for (const Side wall : kSides) count += std::popcount(sockets.On(wall));
    return count == 1;
  };
  const RoleArchitecture& built = recipe.roles[role].architecture;
  return built.only_prefabs() && std::ranges::all_of(built.prefabs, has_one_socket) &&
         std::ranges::count(recipe.path.landmarks, role, &Landmark::role) > 0;
}

int AreaFilled(const Recipe& recipe, RoleId role, const Rect& box) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  if (!RoleFits(recipe, role, {box, box, box.center()}, {})) return 0;
  int area = std::min(box.width, built.width.max) * std::min(box.height, built.height.max);
  for (const PrefabId id : built.prefabs) {
    const Prefab& prefab = recipe.architecture.prefabs[id];
    const auto stands = [&](const PrefabPose& pose) { return StandsIn(pose, box, box.center()); };
    if (std::ranges::none_of(prefab.poses, stands)) continue;
    const PrefabPose& pose = prefab.poses.front();
    area = std::max(area, Rect{0, 0, pose.width, pose.height}.Grown(kPrefabMargin).area());
  }
  return std::min(area, box.area());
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
    if (StandsIn(pose, box.Grown(-kPrefabMargin), box.center())) return {box.width, box.height};
    if (std::min(box.width, box.height) == kMaxRoomSide) return {kEndless, kEndless};
  }
}

bool RoleMerges(const Recipe& recipe, RoleId role) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  return built.merges && !built.only_prefabs() && !recipe.roles[role].traits.stands_alone;
}

}  // namespace undercroft
