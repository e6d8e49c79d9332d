// One bit for each tile of a map, with whole rectangles read and written a word at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/geometry.h"

namespace undercroft {

// Rectangles may reach outside the grid: the part outside is ignored.
class BitGrid {
 public:
  BitGrid() = default;
  BitGrid(int width, int height)
      : width_(width), height_(height), words_(static_cast<size_t>(width + 63) / 64 * height) {}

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

 private:
  // Words are stored in columns 64 tiles wide, so a rectangle is one or two runs of memory.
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
