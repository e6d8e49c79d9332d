#include "core/layout/screens/map_lattice.h"

#include <algorithm>
#include <cstdint>
#include <tuple>

#include "core/layout/entry.h"
#include "core/layout/screens/lattice.h"

namespace undercroft {
namespace {

// The one that has this box, and leaves `rim` tiles free at each edge unless the box does not.
MapLattice LatticeThrough(const Rect& box, int rim, const MapSpec& map) {
  const Point pitch = ScreenPitch(map);
  const auto cells = [](Point tiles, Point each) {
    return Point{std::max(0, tiles.x) / each.x, std::max(0, tiles.y) / each.y};
  };
  const Point before = cells({box.x - rim, box.y - rim}, pitch);
  const Point after =
      cells({*map.width - rim - box.right(), *map.height - rim - box.bottom()}, pitch);
  return {{box.x - 1 - before.x * pitch.x, box.y - 1 - before.y * pitch.y},
          before + after + Point{1, 1},
          before};
}

}  // namespace

Site MapLattice::SiteAt(const MapSpec& map, Point cell) const {
  const Site usual = ScreenAt(map, cell);
  const Rect box = {usual.box.x + shift.x, usual.box.y + shift.y, usual.box.width,
                    usual.box.height};
  return {box, box, usual.center + shift};
}

bool HoldsEntryPoint(const Recipe& recipe, const Rect& box) {
  if (!box.Contains(*recipe.path.entry_at)) return false;
  const Point at = *recipe.path.entry_at - Point{box.x, box.y};
  const RoleArchitecture& built = recipe.roles[recipe.entry].architecture;
  if (!built.only_prefabs() || at == Point{box.width / 2, box.height / 2}) return true;
  return std::ranges::all_of(built.prefabs, [&](PrefabId id) {
    return std::ranges::all_of(recipe.architecture.prefabs[id].poses, [&](const PrefabPose& pose) {
      return !FillsScreen(recipe.map, pose) || pose.ground.Has(at);
    });
  });
}

absl::StatusOr<MapLattice> LatticeOf(const Recipe& recipe, const Landscape& landscape) {
  const MapSpec& map = recipe.map;
  if (!recipe.path.entry_at) return MapLattice{.most = MostScreens(map)};
  const Point at = *recipe.path.entry_at;
  const Point pitch = ScreenPitch(map);
  std::optional<MapLattice> best;
  std::tuple<int, int, int64_t> least;
  for (int y = at.y + 1 - map.screen_height; y <= at.y; ++y) {
    for (int x = at.x + 1 - map.screen_width; x <= at.x; ++x) {
      const Rect box = {x, y, map.screen_width, map.screen_height};
      if (!TakesFloor(map, landscape.outline, box) || !HoldsEntryPoint(recipe, box)) continue;
      const MapLattice lattice = LatticeThrough(box, std::max(1, landscape.Rim()), map);
      const int moved = Sign(lattice.shift.x % pitch.x) + Sign(lattice.shift.y % pitch.y);
      const std::tuple harm(moved, -lattice.most.x * lattice.most.y,
                            SquaredDistance(box.center(), at));
      if (best && harm >= least) continue;
      best = lattice;
      least = harm;
    }
  }
  if (!best) return NoEntry(recipe, kEntryDoesNotFit);
  return *best;
}

}  // namespace undercroft
