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

// These add to `to` the neighbours of the tiles of `from`. The last column of words is empty.
void SpreadSideways(const std::vector<uint64_t>& from, size_t column, std::vector<uint64_t>& to) {
  const size_t used = from.size() - column;
  for (size_t i = 0; i < used; ++i)
    to[i] |= from[i] << 1U | from[i] >> 1U | from[i + column] << 63U;
  for (size_t i = column; i < used; ++i) to[i] |= from[i - column] >> 63U;
}

void SpreadUpAndDown(const std::vector<uint64_t>& from, size_t column, std::vector<uint64_t>& to) {
  for (size_t top = 0; top + column < from.size(); top += column) {
    for (size_t i = top + 1; i < top + column; ++i) to[i] |= from[i - 1];
    for (size_t i = top + 1; i < top + column; ++i) to[i - 1] |= from[i];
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
  for (size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
  return *this;
}

BitGrid& BitGrid::operator&=(const BitGrid& other) {
  assert(bounds() == other.bounds());
  for (size_t i = 0; i < words_.size(); ++i) words_[i] &= other.words_[i];
  return *this;
}

BitGrid& BitGrid::operator-=(const BitGrid& other) {
  assert(bounds() == other.bounds());
  for (size_t i = 0; i < words_.size(); ++i) words_[i] &= ~other.words_[i];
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
  SpreadSideways(words_, height_, grid.words_);
  SpreadUpAndDown(words_, height_, grid.words_);
  grid.ClearBeyondEdge();
  return grid;
}

BitGrid BitGrid::Grown(int by) const {
  BitGrid grid = *this;
  for (std::vector<uint64_t> before; by > 0; --by) {
    SpreadSideways(before = grid.words_, height_, grid.words_);
    SpreadUpAndDown(before = grid.words_, height_, grid.words_);
  }
  grid.ClearBeyondEdge();
  return grid;
}

BitGrid BitGrid::Smoothed() const {
  // Each tile's row of three, summed into a low and a high bit.
  BitGrid low = Moved(Side::kEast);
  BitGrid high = Moved(Side::kWest);
  for (size_t i = 0; i < words_.size(); ++i) {
    const uint64_t a = low.words_[i];
    const uint64_t b = high.words_[i];
    low.words_[i] = a ^ b ^ words_[i];
    high.words_[i] = Majority(a, b, words_[i]);
  }
  const BitGrid low_above = low.Moved(Side::kSouth);
  const BitGrid low_below = low.Moved(Side::kNorth);
  const BitGrid high_above = high.Moved(Side::kSouth);
  const BitGrid high_below = high.Moved(Side::kNorth);
  for (size_t i = 0; i < words_.size(); ++i) {
    const uint64_t one = low_above.words_[i] ^ low.words_[i] ^ low_below.words_[i];
    const uint64_t two = Majority(low_above.words_[i], low.words_[i], low_below.words_[i]);
    const uint64_t other_two = high_above.words_[i] ^ high.words_[i] ^ high_below.words_[i];
    const uint64_t four = Majority(high_above.words_[i], high.words_[i], high_below.words_[i]);
    low.words_[i] = (four & (one | two | other_two)) | (one & two & other_two);
  }
  return low;
}

void BitGrid::ClearBeyondEdge() {
  const size_t last = static_cast<size_t>(width_) / 64 * height_;
  const uint64_t kept = (uint64_t{1} << (static_cast<unsigned>(width_) % 64)) - 1;
  for (size_t i = last; i < last + height_; ++i) words_[i] &= kept;
  std::fill(words_.begin() + static_cast<std::ptrdiff_t>(last) + height_, words_.end(), 0);
}

}  // namespace undercroft
