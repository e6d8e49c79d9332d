// A set of tiles within a small frame, one word to a row: what rooms are drawn with.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#include "core/base/bit_grid.h"
#include "core/base/geometry.h"
#include "core/base/random.h"

namespace undercroft {

// The lowest `count` bits, for a count from 1 to 64.
constexpr uint64_t LowBits(int count) { return ~uint64_t{0} >> (64 - count); }

// All coordinates are the map's, and whatever falls outside the frame is ignored. Masks that are
// combined must have the same frame.
class Mask {
 public:
  // A row fits a word with a bit to spare at each end.
  static constexpr int kMaxSide = 62;

  explicit Mask(const Rect& frame) : frame_(frame) {
    assert(frame.width <= kMaxSide && frame.height <= kMaxSide);
    std::fill_n(rows_.begin(), frame.height + 2, 0);
  }
  Mask(const Mask& other) : frame_(other.frame_) {
    std::copy_n(other.rows_.begin(), frame_.height + 2, rows_.begin());
  }
  Mask& operator=(const Mask& other) {
    if (this == &other) return *this;
    frame_ = other.frame_;
    std::copy_n(other.rows_.begin(), frame_.height + 2, rows_.begin());
    return *this;
  }

  // `bits_of(i)` gives the i-th row. Bits beyond the frame are dropped.
  template <typename BitsOf>
  static Mask OfRows(Rect frame, BitsOf bits_of) {
    Mask mask;
    mask.frame_ = frame;
    const uint64_t inside = LowBits(frame.width);
    mask.rows_[0] = 0;
    for (int row = 0; row < frame.height; ++row) mask.rows_[row + 1] = bits_of(row) & inside;
    mask.rows_[frame.height + 1] = 0;
    return mask;
  }

  // To and from a grid of the whole map, on which the frame must lie.
  static Mask Of(const BitGrid& grid, Rect frame) {
    return OfRows(frame, [&](int row) { return grid.Row({frame.x, frame.y + row}); });
  }
  void AddTo(BitGrid& grid) const {
    for (int y = frame_.y; y < frame_.bottom(); ++y) grid.SetInRow({frame_.x, y}, Row(y));
  }

  const Rect& frame() const { return frame_; }
  // Bit i is the tile at frame().x + i. The rows just above and below the frame read as empty.
  uint64_t Row(int y) const { return rows_[y - frame_.y + 1]; }
  void SetRow(int y, uint64_t bits) { rows_[y - frame_.y + 1] = bits & LowBits(frame_.width); }

  bool Has(Point at) const {
    return frame_.Contains(at) && ((Row(at.y) >> (at.x - frame_.x)) & 1U) != 0;
  }
  bool HasAny(const Rect& rect) const {
    uint64_t found = 0;
    ForEachRow(rect, [&](int row, uint64_t bits) { found |= rows_[row] & bits; });
    return found != 0;
  }
  bool HasAll(const Rect& rect) const {
    uint64_t missing = 0;
    ForEachRow(rect, [&](int row, uint64_t bits) { missing |= ~rows_[row] & bits; });
    return missing == 0 && frame_.Contains(rect);
  }
  void Fill(const Rect& rect) {
    ForEachRow(rect, [this](int row, uint64_t bits) { rows_[row] |= bits; });
  }
  void Erase(const Rect& rect) {
    ForEachRow(rect, [this](int row, uint64_t bits) { rows_[row] &= ~bits; });
  }
  void Add(Point at) {
    if (frame_.Contains(at)) rows_[at.y - frame_.y + 1] |= uint64_t{1} << (at.x - frame_.x);
  }
  // The oval is 4-connected and touches all four sides of `rect`.
  void FillOval(const Rect& rect);
  void ClipTo(const Rect& rect);

  // Calls `visit(Point)` for each tile, in row order.
  template <typename Visit>
  void ForEachTile(Visit visit) const {
    for (int y = frame_.y; y < frame_.bottom(); ++y) {
      for (uint64_t bits = Row(y); bits != 0; bits &= bits - 1) {
        visit(Point{frame_.x + std::countr_zero(bits), y});
      }
    }
  }

  Mask& operator|=(const Mask& other) {
    for (int row = 1; row <= frame_.height; ++row) rows_[row] |= other.rows_[row];
    return *this;
  }
  Mask& operator&=(const Mask& other) {
    for (int row = 1; row <= frame_.height; ++row) rows_[row] &= other.rows_[row];
    return *this;
  }
  Mask& operator-=(const Mask& other) {
    for (int row = 1; row <= frame_.height; ++row) rows_[row] &= ~other.rows_[row];
    return *this;
  }
  Mask operator|(const Mask& other) const;
  Mask operator&(const Mask& other) const;
  Mask operator-(const Mask& other) const;

  bool Empty() const;
  int Area() const;
  bool HasAtLeast(int tiles) const;
  Rect Bounds() const;  // Empty for an empty mask.

  Mask In(const Rect& frame) const;  // Its tiles that lie in another frame, which overlaps its own.
  Mask Grown() const;                // With every tile that touches it, even diagonally.
  Mask Shrunk() const;    // Without every tile that touches the outside, even diagonally.
  Mask Smoothed() const;  // The tiles with five or more of it in their 3 x 3 square.
  Mask Sprinkled(Random& random) const;  // About one in eight of its tiles.
  Mask Roughened(Random& random) const;  // With about half the tiles along its edge flipped.
  // Its tiles that can be walked to, in 4 directions, from those that it shares with `start`.
  Mask ReachedFrom(const Mask& start) const;
  Mask ReachedFrom(Point start) const;
  Point RandomTile(Random& random) const;  // Of a mask that is not empty.

 private:
  Mask() {}  // Leaves the rows unset.

  // `combine(above, row, below)` gives each row of the result.
  template <typename Combine>
  Mask Swept(Combine combine) const {
    return OfRows(frame_, [&](int i) { return combine(rows_[i], rows_[i + 1], rows_[i + 2]); });
  }
  template <typename Combine>
  Mask With(const Mask& other, Combine combine) const {
    return OfRows(frame_, [&](int i) { return combine(rows_[i + 1], other.rows_[i + 1]); });
  }

  template <typename Visit>
  void ForEachRow(const Rect& wanted, Visit visit) const {
    const Rect rect = Intersection(wanted, frame_);
    if (rect.empty()) return;
    const uint64_t bits = LowBits(rect.width) << (rect.x - frame_.x);
    const int first = rect.y - frame_.y + 1;
    for (int row = first; row < first + rect.height; ++row) visit(row, bits);
  }

  Rect frame_;
  // An empty row, the frame's rows, and another empty row. The rest is never read, nor set.
  std::array<uint64_t, kMaxSide + 2> rows_;
};

// Draws many tiles, with replacement, from a mask that outlives it and does not change.
class TileSampler {
 public:
  explicit TileSampler(const Mask& mask);

  int count() const { return before_[mask_.frame().height]; }
  Point Draw(Random& random) const;  // From a sampler that is not empty.

 private:
  const Mask& mask_;
  std::array<int, Mask::kMaxSide + 1> before_;  // Tiles in the rows above each row.
};

}  // namespace undercroft
