// The lattice that screens stand on. A cell is a Point whose x is its column and y its row.
#pragma once

#include <algorithm>

#include "core/base/geometry.h"
#include "core/base/limits.h"
#include "core/layout/sites.h"
#include "core/recipe/architecture.h"
#include "core/recipe/layout.h"

namespace undercroft {

// Tiles of floor. With its walls it is a drawing of 60, and carving's masks still hold it.
inline constexpr int kMaxScreenSide = 58;

// Tiles from one screen to the next: its floor and one wall.
constexpr Point ScreenPitch(const MapSpec& map) {
  return {map.screen_width + 1, map.screen_height + 1};
}

// The columns and rows that the map can hold.
constexpr Point MostScreens(const MapSpec& map) {
  return {(map.width.value_or(kMaxMapSide) - 1) / ScreenPitch(map).x,
          (map.height.value_or(kMaxMapSide) - 1) / ScreenPitch(map).y};
}

// Its centre is where the lines through its gates cross.
constexpr Site ScreenAt(const MapSpec& map, Point cell) {
  const Rect box = {1 + cell.x * ScreenPitch(map).x, 1 + cell.y * ScreenPitch(map).y,
                    map.screen_width, map.screen_height};
  return {box, box, {box.x + box.width / 2, box.y + box.height / 2}};
}

constexpr bool FillsScreen(const MapSpec& map, const PrefabPose& pose) {
  return pose.width == map.screen_width && pose.height == map.screen_height;
}
inline bool FillsScreen(const MapSpec& map, const Prefab& prefab) {
  return std::ranges::any_of(prefab.poses,
                             [&](const PrefabPose& pose) { return FillsScreen(map, pose); });
}

}  // namespace undercroft
