#include "core/recipe/layout.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace undercroft {
namespace {

constexpr int64_t kHoleFifths = 2;  // Of a ring's width and height.
constexpr int kArmsPerSide = 3;     // A cross's arm is one part in this many of the map.

// How near and how far some tiles of one axis are from its middle, in half tiles. The map's edge is
// then `length` away.
Bounds FromMiddle(int first, int count, int length) {
  const int low = 2 * first + 1 - length;
  const int high = low + 2 * (count - 1);
  return {std::max({low, -high, 0}), std::max(std::abs(low), std::abs(high))};
}

bool DrawingHolds(const std::vector<std::string>& rows, const Rect& rect, Point map) {
  const auto cell = [](int tile, int cells, int tiles) {
    return (2 * tile + 1) * cells / (2 * tiles);
  };
  const int left = cell(rect.x, Count(rows[0]), map.x);
  const int right = cell(rect.right() - 1, Count(rows[0]), map.x);
  const int bottom = cell(rect.bottom() - 1, Count(rows), map.y);
  for (int y = cell(rect.y, Count(rows), map.y); y <= bottom; ++y) {
    if (rows[y].find(tile::kRock, left) <= static_cast<size_t>(right)) return false;
  }
  return true;
}

}  // namespace

bool Outline::Holds(const Rect& rect, Point map_size) const {
  if (!Rect{0, 0, map_size.x, map_size.y}.Contains(rect)) return false;
  const Bounds x = FromMiddle(rect.x, rect.width, map_size.x);
  const Bounds y = FromMiddle(rect.y, rect.height, map_size.y);
  // Squared, with each axis scaled by the other's length, so that the map's ellipse is a circle.
  const auto distance = [&](int across, int down) {
    const Point scaled = {across * map_size.y, down * map_size.x};
    return Dot(scaled, scaled);
  };
  const int64_t edge = distance(map_size.x, 0);
  switch (form) {
    case Form::kRectangle:
      return true;
    case Form::kRound:
      return distance(x.max, y.max) <= edge;
    case Form::kRing:
      return distance(x.max, y.max) <= edge &&
             distance(x.min, y.min) >= edge * kHoleFifths * kHoleFifths / 25;
    case Form::kCross:
      return kArmsPerSide * x.max <= map_size.x || kArmsPerSide * y.max <= map_size.y;
    case Form::kDrawn:
      return DrawingHolds(rows, rect, map_size);
  }
  return false;
}

int Outline::Percent() const {
  switch (form) {
    case Form::kRectangle:
      return 100;
    case Form::kRound:
      return 78;
    case Form::kRing:
      return 65;
    case Form::kCross:
      return 55;
    case Form::kDrawn:
      break;
  }
  int inside = 0;
  for (const std::string& row : rows) {
    inside += static_cast<int>(std::ranges::count(row, tile::kFloor));
  }
  return std::max(1, 100 * inside / (Count(rows) * Count(rows[0])));
}

}  // namespace undercroft
