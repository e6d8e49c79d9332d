#include "core/base/bit_grid.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace undercroft {
namespace {

constexpr uint64_t Majority(uint64_t a, uint64_t b, uint64_t c) { return (a & b) | (c & (a | b)); }

using Words = std::vector<uint64_t>;

// The column of words west of the one at `top`. The last, which is empty, stands in at the edge.
const uint64_t* WestOf(const Words& words, size_t top, size_t column) {
  return words.data() + (top == 0 ? words.size() : top) - column;
}

// These set `to` to the tiles of `from` and those that lie `step` from them, for a step of 1 to 63.
void SpreadSideways(const Words& from, size_t column, unsigned step, Words& to) {
  for (size_t top = 0; top + column < from.size(); top += column) {
    const uint64_t* west = WestOf(from, top, column);
    for (size_t y = 0, i = top; y < column; ++y, ++i) {
      to[i] = from[i] | from[i] << step | from[i] >> step | from[i + column] << (64 - step) |
              west[y] >> (64 - step);
    }
  }
}

void SpreadUpAndDown(const Words& from, size_t column, size_t step, Words& to) {
  for (size_t top = 0; top + column < from.size(); top += column) {
    const size_t end = top + column;
    const size_t inner = std::min(top + step, end);  // The first with a row `step` above it.
    size_t i = top;
    for (; i < inner; ++i) to[i] = from[i] | (i + step < end ? from[i + step] : 0);
    for (; i + step < end; ++i) to[i] = from[i - step] | from[i] | from[i + step];
    for (; i < end; ++i) to[i] = from[i - step] | from[i];
  }
}

}  // namespace

BitGrid BitGrid::Speckled(int width, int height, Random& random) {
  BitGrid grid(width, height);
  for (uint64_t& word : grid.words_) word = random.Next();
  grid.ClearBeyondEdge();
  return grid;
}

BitGrid& BitGrid::operator|=(const BitGrid& other) {
  assert(bounds() == other.bounds());
  for (size_t i = 0; i < words_.size() - height_; ++i) words_[i] |= other.words_[i];
  return *this;
}

BitGrid& BitGrid::operator&=(const BitGrid& other) {
  assert(bounds() == other.bounds());
  for (size_t i = 0; i < words_.size() - height_; ++i) words_[i] &= other.words_[i];
  return *this;
}

BitGrid& BitGrid::operator-=(const BitGrid& other) {
  assert(bounds() == other.bounds());
  for (size_t i = 0; i < words_.size() - height_; ++i) words_[i] &= ~other.words_[i];
  return *this;
}

int BitGrid::Area() const {
  int area = 0;
  for (const uint64_t word : words_) area += std::popcount(word);
  return area;
}

BitGrid BitGrid::Inverted() const {
  BitGrid grid = *this;
  for (uint64_t& word : grid.words_) word = ~word;
  grid.ClearBeyondEdge();
  return grid;
}

BitGrid BitGrid::Moved(Side side) const {
  BitGrid grid(width_, height_);
  const size_t column = height_;
  const size_t used = words_.size() - column;
  const uint64_t* from = words_.data();
  uint64_t* to = grid.words_.data();
  switch (side) {
    case Side::kNorth:
      for (size_t i = 0; i < used; i += column) std::copy_n(from + i + 1, column - 1, to + i);
      break;
    case Side::kSouth:
      for (size_t i = 0; i < used; i += column) std::copy_n(from + i, column - 1, to + i + 1);
      break;
    case Side::kWest:
      for (size_t i = 0; i < used; ++i) to[i] = from[i] >> 1U | from[i + column] << 63U;
      break;
    case Side::kEast:
      for (size_t i = 0; i < column; ++i) to[i] = from[i] << 1U;
      for (size_t i = column; i < used; ++i) to[i] = from[i] << 1U | from[i - column] >> 63U;
      grid.ClearBeyondEdge();
      break;
  }
  return grid;
}

BitGrid BitGrid::Widened() const {
  BitGrid grid = *this;
  Words sideways = words_;
  SpreadSideways(words_, height_, 1, sideways);
  SpreadUpAndDown(words_, height_, 1, grid.words_);
  for (size_t i = 0; i < words_.size() - height_; ++i) grid.words_[i] |= sideways[i];
  grid.ClearBeyondEdge();
  return grid;
}

BitGrid BitGrid::Grown(int by) const {
  BitGrid grid = *this;
  Words wide = words_;
  // A step that is one longer than all those before it together leaves no gap.
  for (int done = 0, step = 0; done < by; done += step) {
    step = std::min({done + 1, by - done, 63});
    SpreadSideways(grid.words_, height_, step, wide);
    SpreadUpAndDown(wide, height_, step, grid.words_);
  }
  grid.ClearBeyondEdge();
  return grid;
}

BitGrid BitGrid::Smoothed() const {
  BitGrid grid = *this;
  const size_t column = height_;
  // Each tile's row of three, summed into a low and a high bit, between two empty rows.
  Words low(column + 2);
  Words high(column + 2);
  for (size_t top = 0; top + column < words_.size(); top += column) {
    const uint64_t* west = WestOf(words_, top, column);
    for (size_t y = 0; y < column; ++y) {
      const uint64_t own = words_[top + y];
      const uint64_t before = own << 1U | west[y] >> 63U;
      const uint64_t after = own >> 1U | words_[top + column + y] << 63U;
      low[y + 1] = before ^ after ^ own;
      high[y + 1] = Majority(before, after, own);
    }
    for (size_t y = 0; y < column; ++y) {
      const uint64_t one = low[y] ^ low[y + 1] ^ low[y + 2];
      const uint64_t two = Majority(low[y], low[y + 1], low[y + 2]);
      const uint64_t other_two = high[y] ^ high[y + 1] ^ high[y + 2];
      const uint64_t four = Majority(high[y], high[y + 1], high[y + 2]);
      grid.words_[top + y] = (four & (one | two | other_two)) | (one & two & other_two);
    }
  }
  return grid;
}

void BitGrid::ClearBeyondEdge() {
  const size_t last = static_cast<size_t>(width_) / 64 * height_;
  const uint64_t kept = (uint64_t{1} << (static_cast<unsigned>(width_) % 64)) - 1;
  for (size_t i = last; i < last + height_; ++i) words_[i] &= kept;
  std::fill(words_.begin() + static_cast<std::ptrdiff_t>(last) + height_, words_.end(), 0);
}

}  // namespace undercroft
