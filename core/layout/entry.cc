#include "core/layout/entry.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/layout/fit.h"

namespace undercroft {
namespace {

constexpr int kUsualSide = 7;  // Tiles: the least box in which the entry's shapes tell.
constexpr int kMostShift = 8;  // Tiles that a box may stand from where it would best be.

std::vector<Rect> BoxesOf(BoxSize size, const Recipe& recipe, const Outline* outline) {
  const Point at = *recipe.path.entry_at;
  // Where a side may start, to have the tile inside it and keep off the border.
  const auto starts = [](int tile, int side, int length) {
    const Bounds all = {std::max(1, tile + 2 - side), std::min(tile - 1, length - 1 - side)};
    const int best = std::max(all.min, std::min(tile - (side - 1) / 2, all.max));
    return Bounds{std::max(all.min, best - kMostShift), std::min(all.max, best + kMostShift)};
  };
  const Bounds across = starts(at.x, size.width, *recipe.map.width);
  const Bounds down = starts(at.y, size.height, *recipe.map.height);
  std::vector<Rect> boxes;
  for (int y = down.min; y <= down.max; ++y) {
    for (int x = across.min; x <= across.max; ++x) {
      const Rect box = {x, y, size.width, size.height};
      if (TakesFloor(recipe.map, outline, box) &&
          RoleFits(recipe, recipe.entry, {box, box, at}, {})) {
        boxes.push_back(box);
      }
    }
  }
  std::ranges::stable_sort(boxes, {},
                           [at](const Rect& box) { return SquaredDistance(box.center(), at); });
  return boxes;
}

}  // namespace

bool TakesFloor(const MapSpec& map, const Outline* outline, const Rect& rect) {
  const Point size = {*map.width, *map.height};
  return Rect{0, 0, size.x, size.y}.Contains(rect.Grown(1)) &&
         (outline == nullptr || outline->Holds(rect, size));
}

bool CoversFloorAbove(const MapSpec& map, const MapSpec& above, WorkMeter& meter) {
  if (!map.width || !map.height || map.width != above.width || map.height != above.height ||
      map.outlines.empty() || std::ranges::any_of(map.outlines, &Outline::whole)) {
    return true;
  }
  const auto covered = [&](const Outline& upper) {
    const auto same = [&](const Outline& own) {
      return own.form == upper.form && own.rows == upper.rows;
    };
    if (std::ranges::any_of(map.outlines, same)) return true;
    for (int y = 0; y < *map.height && meter.Spend(*map.width); ++y) {
      for (int x = 0; x < *map.width; ++x) {
        const auto takes = [&](const Outline& outline) {
          return TakesFloor(map, &outline, Brush({x, y}, kMinRoomSide));
        };
        if (takes(upper) && std::ranges::none_of(map.outlines, takes)) return false;
      }
    }
    return true;
  };
  return above.outlines.empty() ? covered({}) : std::ranges::all_of(above.outlines, covered);
}

std::vector<Rect> EntryBoxes(const Recipe& recipe, const Needs& needs, const Outline* outline) {
  const RoleArchitecture& built = recipe.roles[recipe.entry].architecture;
  const int doorway = recipe.corridors.width.min + 2;
  const BoxSize least = Larger(LeastBox(recipe, recipe.entry, needs), {doorway, doorway});
  // Spawn tiles keep a tile from the walls.
  const int side = std::max(kUsualSide, SquareRoot(recipe.population.spawn_tiles.min) + 3);
  const BoxSize usual =
      built.only_prefabs()
          ? least
          : Larger(least, Smaller({side, side}, {built.width.max, built.height.max}));
  for (const BoxSize size : {Larger(usual, LandmarkBox(recipe, recipe.entry, needs)), usual}) {
    if (std::vector<Rect> boxes = BoxesOf(size, recipe, outline); !boxes.empty()) return boxes;
  }
  return BoxesOf(least, recipe, outline);
}

SiteId EntrySite(const Recipe& recipe, const Sites& sites) {
  if (!recipe.path.entry_at) return {};
  for (const SiteId id : sites.sites.ids()) {
    if (sites.sites[id].box.Contains(*recipe.path.entry_at)) return id;
  }
  return {};
}

absl::Status NoEntry(const Recipe& recipe, absl::string_view reason) {
  const Point at = *recipe.path.entry_at;
  return absl::AbortedError(absl::StrCat(
      recipe.floor.stairs ? "the stairs come down at (" : "path.entry_at is (", at.x, ", ", at.y,
      "), and ", reason, "; ", recipe.floor.stairs ? "" : "move it inwards, ",
      "raise map.width and map.height, or ask for fewer or smaller rooms"));
}

}  // namespace undercroft
