// Tests a row of tiles into the bits of a word. The tests are made in a loop of their own, so that
// the compiler can make many at once.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace undercroft {

static_assert(std::endian::native == std::endian::little);

// Bit i is `test(i)`, for i below `count`, which is at most 64.
template <typename Test>
uint64_t BitsWhere(size_t count, Test test) {
  // Test i sets bit i / 8 of byte i % 8, which gives the answer with rows and columns swapped.
  static constexpr std::array<uint8_t, 64> kBit = [] {
    std::array<uint8_t, 64> bit = {};
    for (size_t i = 0; i < bit.size(); ++i) bit[i] = static_cast<uint8_t>(1U << i / 8);
    return bit;
  }();
  std::array<uint8_t, 64> passed = {};
  for (size_t i = 0; i < count; ++i) passed[i] = (test(i) ? UINT8_MAX : 0) & kBit[i];
  std::array<uint64_t, 8> words;
  std::memcpy(words.data(), passed.data(), sizeof words);
  uint64_t bits = 0;
  for (const uint64_t word : words) bits |= word;
  if (bits == 0) return 0;
  const auto swap = [&bits](uint64_t which, unsigned apart) {
    const uint64_t differ = (bits ^ bits >> apart) & which;
    bits ^= differ | differ << apart;
  };
  swap(0x00aa00aa00aa00aaU, 7);
  swap(0x0000cccc0000ccccU, 14);
  swap(0x00000000f0f0f0f0U, 28);
  return bits;
}

// Tiles that BitsEqual reads: as wide as most rooms.
inline constexpr int kStrip = 16;

// Bit i is whether `cells[i]` is `value`, for i below kStrip.
template <typename Cell>
uint64_t BitsEqual(const Cell* cells, Cell value) {
  static constexpr std::array<uint8_t, kStrip> kBit = {1, 2, 4, 8, 16, 32, 64, 128,
                                                       1, 2, 4, 8, 16, 32, 64, 128};
  std::array<uint8_t, kStrip> equal;
#pragma GCC unroll 1  // Once it is unrolled, GCC tests one cell at a time.
  for (size_t i = 0; i < kStrip; ++i) equal[i] = (cells[i] == value ? UINT8_MAX : 0) & kBit[i];
  std::array<uint64_t, 2> words;
  std::memcpy(words.data(), equal.data(), sizeof words);
  const auto sum_of_bytes = [](uint64_t word) { return word * 0x0101010101010101U >> 56U; };
  return sum_of_bytes(words[0]) | sum_of_bytes(words[1]) << 8U;
}

}  // namespace undercroft
