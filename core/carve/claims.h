// The tiles of a map that are spoken for. A room keeps a wall between itself and all of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/carve/mask.h"

namespace undercroft {

// Unlike a BitGrid it trades whole masks. Every rectangle and frame must lie on the map.
class Claims {
 public:
  Claims(int width, int height)
      : height_(height), words_(static_cast<size_t>(width / 64 + 2) * height) {}

  void Take(const Rect& rect) {
    ForEachWord(rect, [](uint64_t& word, uint64_t bits) { word |= bits; });
  }
  void Release(const Rect& rect) {
    ForEachWord(rect, [](uint64_t& word, uint64_t bits) { word &= ~bits; });
  }

  void Take(const Mask& mask) {
    const Rect frame = mask.frame();
    const unsigned shift = Shift(frame.x);
    uint64_t* const low = &words_[Word({frame.x, frame.y})];
    uint64_t* const high = low + height_;
    for (int row = 0; row < frame.height; ++row) {
      const uint64_t bits = mask.Row(frame.y + row);
      low[row] |= bits << shift;
      high[row] |= bits >> 1U >> (63 - shift);
    }
  }

  Mask Within(const Rect& frame) const {
    const unsigned shift = Shift(frame.x);
    const uint64_t* const low = &words_[Word({frame.x, frame.y})];
    const uint64_t* const high = low + height_;
    return Mask::OfRows(
        frame, [=](int row) { return low[row] >> shift | high[row] << 1U << (63 - shift); });
  }

 private:
  // Words are stored in columns 64 tiles wide, so a row of a mask may straddle two of them.
  size_t Word(Point at) const { return static_cast<size_t>(at.x) / 64 * height_ + at.y; }
  static unsigned Shift(int x) { return static_cast<unsigned>(x) % 64; }

  template <typename Change>
  void ForEachWord(Rect rect, Change change) {
    for (int x = rect.x; x < rect.right();) {
      const int count = std::min(rect.right() - x, 64 - static_cast<int>(Shift(x)));
      const uint64_t bits = LowBits(count) << Shift(x);
      uint64_t* const words = &words_[Word({x, rect.y})];
      for (int row = 0; row < rect.height; ++row) change(words[row], bits);
      x += count;
    }
  }

  size_t height_;
  std::vector<uint64_t> words_;
};

}  // namespace undercroft
