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
    for (int x = rect.x; x < rect.right(); x += 64) {
      const uint64_t bits = LowBits(std::min(64, rect.right() - x));
      for (int y = rect.y; y < rect.bottom(); ++y) Take({x, y}, bits);
    }
  }
  void Take(const Mask& mask) {
    const Rect& frame = mask.frame();
    for (int y = frame.y; y < frame.bottom(); ++y) Take({frame.x, y}, mask.Row(y));
  }

  // For a rectangle no wider than a mask.
  void Release(const Rect& rect) {
    const uint64_t bits = LowBits(rect.width);
    const unsigned shift = Shift(rect.x);
    for (int y = rect.y; y < rect.bottom(); ++y) {
      const size_t word = Word({rect.x, y});
      words_[word] &= ~(bits << shift);
      words_[word + height_] &= ~(bits >> 1U >> (63 - shift));
    }
  }

  Mask Within(const Rect& frame) const {
    Mask taken(frame);
    const unsigned shift = Shift(frame.x);
    for (int y = frame.y; y < frame.bottom(); ++y) {
      const size_t word = Word({frame.x, y});
      taken.SetRow(y, words_[word] >> shift | words_[word + height_] << 1U << (63 - shift));
    }
    return taken;
  }

 private:
  // Words are stored in columns 64 tiles wide, so a row of a mask straddles two of them.
  size_t Word(Point at) const { return static_cast<size_t>(at.x) / 64 * height_ + at.y; }
  static unsigned Shift(int x) { return static_cast<unsigned>(x) % 64; }

  void Take(Point first, uint64_t bits) {
    words_[Word(first)] |= bits << Shift(first.x);
    words_[Word(first) + height_] |= bits >> 1U >> (63 - Shift(first.x));
  }

  size_t height_;
  std::vector<uint64_t> words_;
};

}  // namespace undercroft
