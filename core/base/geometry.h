// Integer geometry on tiles. x runs right and y down.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

namespace undercroft {

struct Point {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator*(Point a, int times) { return {a.x * times, a.y * times}; }
};

constexpr int Sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }
constexpr Point Sign(Point a) { return {Sign(a.x), Sign(a.y)}; }
constexpr int64_t Dot(Point a, Point b) { return int64_t{a.x} * b.x + int64_t{a.y} * b.y; }
constexpr int64_t Cross(Point a, Point b) { return int64_t{a.x} * b.y - int64_t{a.y} * b.x; }
constexpr int64_t SquaredDistance(Point a, Point b) { return Dot(a - b, a - b); }
// Whether a walk through the three points turns by more than 90 degrees.
constexpr bool Reverses(Point before, Point at, Point after) {
  return Dot(at - before, after - at) < 0;
}
inline int Manhattan(Point a, Point b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }
inline int Chebyshev(Point a, Point b) {
  return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
}

// The largest integer whose square is at most `value`, which must not be negative.
constexpr int SquareRoot(int64_t value) {
  int64_t root = value;
  for (int64_t next = (root + 1) / 2; next < root; next = (root + value / root) / 2) root = next;
  return static_cast<int>(root);
}

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  // The rectangle with `a` and `b` as opposite corner tiles.
  static constexpr Rect Spanning(Point a, Point b) {
    const Point low = {std::min(a.x, b.x), std::min(a.y, b.y)};
    return {low.x, low.y, std::max(a.x, b.x) - low.x + 1, std::max(a.y, b.y) - low.y + 1};
  }

  constexpr int right() const { return x + width; }    // One past the last column.
  constexpr int bottom() const { return y + height; }  // One past the last row.
  constexpr int area() const { return width * height; }
  constexpr bool empty() const { return width <= 0 || height <= 0; }
  constexpr Point center() const { return {x + (width - 1) / 2, y + (height - 1) / 2}; }
  constexpr bool Contains(Point at) const {
    return at.x >= x && at.x < right() && at.y >= y && at.y < bottom();
  }
  constexpr bool Contains(const Rect& other) const {
    return other.x >= x && other.right() <= right() && other.y >= y && other.bottom() <= bottom();
  }
  constexpr Rect Grown(int by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

// Empty where they do not overlap.
constexpr Rect Intersection(const Rect& a, const Rect& b) {
  const Point low = {std::max(a.x, b.x), std::max(a.y, b.y)};
  return {low.x, low.y, std::min(a.right(), b.right()) - low.x,
          std::min(a.bottom(), b.bottom()) - low.y};
}

// The smallest rectangle that holds both. Neither may be empty.
constexpr Rect Hull(const Rect& a, const Rect& b) {
  const Point low = {std::min(a.x, b.x), std::min(a.y, b.y)};
  return {low.x, low.y, std::max(a.right(), b.right()) - low.x,
          std::max(a.bottom(), b.bottom()) - low.y};
}

// The larger of the x and y gaps, in tiles: 0 where they touch, negative where they overlap.
constexpr int Gap(const Rect& a, const Rect& b) {
  return std::max(std::max(b.x - a.right(), a.x - b.right()),
                  std::max(b.y - a.bottom(), a.y - b.bottom()));
}

enum class Side : uint8_t { kNorth, kEast, kSouth, kWest };
inline constexpr std::array<Side, 4> kSides = {Side::kNorth, Side::kEast, Side::kSouth,
                                               Side::kWest};

constexpr Side Opposite(Side side) { return static_cast<Side>((static_cast<int>(side) + 2) % 4); }

// One tile outward through that side.
constexpr Point Outward(Side side) {
  constexpr std::array<Point, 4> kSteps = {{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  return kSteps[static_cast<size_t>(side)];
}

}  // namespace undercroft
