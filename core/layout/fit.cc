#include "core/layout/fit.h"

#include <algorithm>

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
  return !under_center.empty() && pose.ground.Any(under_center);
}

// A pose suits a site with space all round for passages.
bool StandsWithMargin(const Prefab& prefab, const Site& site) {
  return std::ranges::any_of(prefab.poses, [&](const PrefabPose& pose) {
    return StandsIn(pose, site.box.Grown(-kPrefabMargin), site.center);
  });
}

// So does one that is just as large as the box, for links that run straight into its sockets.
bool StandsExactly(const Prefab& prefab, const Site& site) {
  return std::ranges::any_of(prefab.poses, [&](const PrefabPose& pose) {
    return pose.width == site.box.width && pose.height == site.box.height &&
           StandsIn(pose, site.box, site.center);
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
  if (built.only_prefabs()) return 3;
  if (!built.large_prefabs.empty()) return 2;
  return built.prefabs.empty() ? 0 : 1;
}

}  // namespace

bool TakesLargePrefab(const Recipe& recipe, RoleId role, const Site& site) {
  return std::ranges::any_of(recipe.roles[role].architecture.large_prefabs, [&](PrefabId id) {
    const Prefab& prefab = recipe.architecture.prefabs[id];
    return StandsWithMargin(prefab, site) || StandsExactly(prefab, site);
  });
}

// Where uses may run out, the room must be ready for any that suits.
int PrefabCapacity(const Recipe& recipe, RoleId role, const Site& site) {
  int with_margin = -1;
  int exact = kEndless;
  int least = kEndless;
  bool limited = false;
  for (const PrefabId id : PrefabsOn(recipe, role, site)) {
    const Prefab& prefab = recipe.architecture.prefabs[id];
    if (StandsWithMargin(prefab, site)) {
      with_margin = std::max(with_margin, prefab.capacity);
    } else if (StandsExactly(prefab, site)) {
      exact = std::min(exact, prefab.capacity);
    } else {
      continue;
    }
    least = std::min(least, prefab.capacity);
    limited = limited || prefab.limited();
  }
  if (limited) return least;
  return exact < kEndless && (site.for_prefabs || with_margin < 0) ? exact : with_margin;
}

bool PrefabFits(const Prefab& prefab, const Site& site, absl::Span<const Socket> sockets) {
  const auto in_box = [&site](const Rect& rect) { return site.box.Contains(rect); };
  const PrefabSpace space = {site.center, sockets, site.box, Brush(site.center, 1), in_box};
  return std::ranges::any_of(prefab.poses, [&](const PrefabPose& pose) {
    return PlacePose(pose, space, {kEndless, kEndless}).has_value();
  });
}

Rect LeastRect(const RoleArchitecture& role, Point center, absl::Span<const Socket> sockets) {
  const Rect core = Brush(center, kMinRoomSide);
  Bounds x = {core.x, core.right() - 1};
  Bounds y = {core.y, core.bottom() - 1};
  const auto cover = [](Bounds& span, int middle, int tiles) {
    const int first = middle - (tiles - 1) / 2;
    span = {std::min(span.min, first), std::max(span.max, first + tiles - 1)};
  };
  for (const Socket& socket : sockets) {
    const Point inside = socket.door ? socket.at - Outward(socket.side) : center;
    const int walled = socket.width + 2;
    if (IsHorizontal(socket.side)) {
      cover(x, inside.x, 1);
      cover(y, socket.at.y, walled <= role.height.max ? walled : socket.width);
    } else {
      cover(x, socket.at.x, walled <= role.width.max ? walled : socket.width);
      cover(y, inside.y, 1);
    }
  }
  return {x.min, y.min, x.max - x.min + 1, y.max - y.min + 1};
}

bool ShapeFits(const RoleArchitecture& role, const Site& site, absl::Span<const Socket> sockets) {
  if (site.box.width < role.width.min || site.box.height < role.height.min) return false;
  if (sockets.empty()) return std::min(role.width.max, role.height.max) >= kMinRoomSide;
  const Rect least = LeastRect(role, site.center, sockets);
  return least.width <= role.width.max && least.height <= role.height.max &&
         !LinksTouch(least, sockets);
}

bool RoleFits(const Recipe& recipe, RoleId role, const Site& site,
              absl::Span<const Socket> sockets) {
  const absl::Span<const PrefabId> drawn = PrefabsOn(recipe, role, site);
  if (drawn.empty()) return ShapeFits(recipe.roles[role].architecture, site, sockets);
  const int capacity = PrefabCapacity(recipe, role, site);
  if (capacity < 0 || sockets.empty()) return capacity >= 0;
  return std::ranges::any_of(drawn, [&](PrefabId id) {
    const Prefab& prefab = recipe.architecture.prefabs[id];
    return prefab.capacity >= capacity && PrefabFits(prefab, site, sockets);
  });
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
    return recipe.architecture.prefabs[id].sockets == 1;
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
  if (!PrefabsOn(recipe, role, site).empty())
    return std::max(0, PrefabCapacity(recipe, role, site));
  return (std::min(site.box.width, built.width.max) - 2) *
         (std::min(site.box.height, built.height.max) - 2);
}

BoxSize BoxFor(const PrefabPose& pose) {
  // The least side that has this column or row at its centre.
  const auto side = [](int at, int length) {
    return std::max(2 * at + 1, 2 * (length - 1 - at)) + 2 * kPrefabMargin;
  };
  BoxSize best;
  pose.ground.ForEachTile([&](Point at) {
    const BoxSize box = {side(at.x, pose.width), side(at.y, pose.height)};
    if (best.width == 0 || box.width * box.height < best.width * best.height) best = box;
  });
  return best;
}

bool RoleMerges(const Recipe& recipe, RoleId role) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  return built.merges && !built.only_prefabs() && !recipe.roles[role].traits.stands_alone;
}

}  // namespace undercroft
