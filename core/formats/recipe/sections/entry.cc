#include "core/formats/recipe/sections/entry.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/base/limits.h"
#include "core/layout/entry.h"
#include "core/layout/screens/lattice.h"
#include "core/layout/screens/map_lattice.h"

namespace undercroft {
namespace {

// The floor that the entry has round the tile, at the least. On screens it is a whole screen.
Rect FloorRound(Point at, const MapSpec& map) {
  if (map.layout != Layout::kScreens) return Brush(at, kMinRoomSide);
  return ScreenAt(map, {at.x / ScreenPitch(map).x, at.y / ScreenPitch(map).y}).box;
}

}  // namespace

void ReadEntryPoint(Fields& path, Recipe& recipe) {
  Point at;
  const Key key =
      path.Group("entry_at", "The tile of the entry point. It needs map.width and map.height.",
                 [&](Fields& tile) {
                   constexpr Bounds kTiles = {0, kMaxMapSide - 1};
                   tile.Int("x", at.x, kTiles, "Its column, from 0.").NoDefault().Required();
                   tile.Int("y", at.y, kTiles, "Its row, from 0.").NoDefault().Required();
                 });
  if (key.given()) recipe.path.entry_at = at;
}

void CheckEntryPoint(const Fields& top, const Recipe& recipe) {
  if (!recipe.path.entry_at) return;
  const Fields key = top.At("path").At("entry_at");
  const MapSpec& map = recipe.map;
  if (!map.width || !map.height) return key.Fail("needs both map.width and map.height");
  const Point at = *recipe.path.entry_at;
  const Rect floor = FloorRound(at, map);
  const auto holds = [&](const Outline& outline) { return TakesFloor(map, &outline, floor); };
  const auto fail = [&](const auto&... why) {
    key.Fail(absl::StrCat("(", at.x, ", ", at.y, ") ", why...));
  };
  if (map.layout != Layout::kScreens && !TakesFloor(map, nullptr, floor)) {
    fail("leaves no space for floor and a wall round it; x may be 2 to ", *map.width - 3,
         ", and y 2 to ", *map.height - 3);
  } else if (!TakesFloor(map, nullptr, floor)) {
    fail("is past the last whole screen of the map");
  } else if (!floor.Contains(at)) {
    fail("is in the wall of a screen; x may not be a multiple of ", ScreenPitch(map).x,
         ", nor y of ", ScreenPitch(map).y);
  } else if (!map.outlines.empty() && std::ranges::none_of(map.outlines, holds)) {
    fail("is outside map.outline, or too near its edge for a room");
  } else if (map.layout == Layout::kScreens && !HoldsEntryPoint(recipe, floor)) {
    fail("is not floor in all of the entry's prefabs; the middle of a screen always is");
  }
}

}  // namespace undercroft
