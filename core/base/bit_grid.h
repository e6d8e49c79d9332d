// One bit for each tile of a map, with rectangles and rows read and written a word at a time.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/random.h"

namespace undercroft {

// Rectangles may reach outside the grid: the part outside is ignored.
class BitGrid {
 public:
  BitGrid() = default;
  BitGrid(int width, int height)
      : width_(width),
        height_(height),
        words_((static_cast<size_t>(width + 63) / 64 + 1) * height) {}

  // About half of its tiles, each by its own chance.
  static BitGrid Speckled(int width, int height, Random& random);

  Rect bounds() const { return {0, 0, width_, height_}; }

  // These two take a tile that is on the grid.
  bool Has(Point at) const { return (Row(at) & 1U) != 0; }
  void Add(Point at) { SetInRow(at, 1); }

  bool Any(const Rect& rect) const {
    uint64_t found = 0;
    ForEachWord(rect, [&](size_t word, uint64_t mask) { found |= words_[word] & mask; });
    return found != 0;
  }
  void Set(const Rect& rect) {
    ForEachWord(rect, [&](size_t word, uint64_t mask) { words_[word] |= mask; });
  }
  void Clear(const Rect& rect) {
    ForEachWord(rect, [&](size_t word, uint64_t mask) { words_[word] &= ~mask; });
  }

  // The 64 tiles from `first` eastwards, as the bits of a word from the lowest. `first` must be on
  // the grid. Tiles past its edge read as clear, and must not be set.
  uint64_t Row(Point first) const {
    const size_t word = WordOf(first);
    const unsigned shift = static_cast<unsigned>(first.x) % 64;
    return words_[word] >> shift | words_[word + height_] << 1U << (63 - shift);
  }
  // Sets the tiles whose bits are set, and leaves the others as they are.
  void SetInRow(Point first, uint64_t bits) {
    assert(width_ - first.x >= 64 || bits >> (width_ - first.x) == 0);
    const size_t word = WordOf(first);
    const unsigned shift = static_cast<unsigned>(first.x) % 64;
    words_[word] |= bits << shift;
    words_[word + height_] |= bits >> 1U >> (63 - shift);
  }

  // Calls `visit(Point)` for each tile, from west to east within each word.
  template <typename Visit>
  void ForEachTile(Visit visit) const {
    const uint64_t* word = words_.data();
    for (int x = 0; x < width_; x += 64) {
      for (int y = 0; y < height_; ++y) {
        for (uint64_t bits = *word++; bits != 0; bits &= bits - 1) {
          visit(Point{x + std::countr_zero(bits), y});
        }
      }
    }
  }
  int Area() const;

  // Grids that are combined must have one size.
  BitGrid& operator|=(const BitGrid& other);
  BitGrid& operator&=(const BitGrid& other);
  BitGrid& operator-=(const BitGrid& other);
  friend BitGrid operator|(BitGrid a, const BitGrid& b) { return std::move(a |= b); }
  friend BitGrid operator&(BitGrid a, const BitGrid& b) { return std::move(a &= b); }
  friend BitGrid operator-(BitGrid a, const BitGrid& b) { return std::move(a -= b); }

  BitGrid Inverted() const;
  BitGrid Moved(Side side) const;   // One tile that way.
  BitGrid Widened() const;          // With every tile that shares an edge with it.
  BitGrid Grown(int by = 1) const;  // With every tile within that many steps, even diagonal ones.
  // Without every tile that is within that many steps of one that it lacks.
  BitGrid Shrunk(int by = 1) const { return Inverted().Grown(by).Inverted(); }
  BitGrid Smoothed() const;  // The tiles with five or more of it in their 3 x 3 square.

 private:
  void ClearBeyondEdge();

  // Words are stored in columns 64 tiles wide, so a rectangle is one or two runs of memory. A row
  // may straddle two columns, so an empty one follows the last.
  size_t WordOf(Point at) const {
    assert((Rect{0, 0, width_, height_}.Contains(at)));
    return static_cast<size_t>(at.x) / 64 * height_ + at.y;
  }

  template <typename Visit>
  void ForEachWord(const Rect& wanted, Visit visit) const {
    const Rect rect = Intersection(wanted, {0, 0, width_, height_});
    for (int x = rect.x; x < rect.right();) {
      const int bits = std::min(rect.right() - x, 64 - x % 64);
      const uint64_t mask = ~uint64_t{0} >> (64 - bits) << (x % 64);
      const size_t column = static_cast<size_t>(x / 64) * height_;
      for (int y = rect.y; y < rect.bottom(); ++y) visit(column + y, mask);
      x += bits;
    }
  }

  int width_ = 0;
  int height_ = 0;
  std::vector<uint64_t> words_;
};

}  // namespace undercroft
