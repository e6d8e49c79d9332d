// Tests a row of tiles into the bits of a word.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace undercroft {

// Bit i is `test(i)`, for i below `count`, which is at most 64. The tests are made in a loop of
// their own, so that the compiler can make many at once.
template <typename Test>
uint64_t BitsWhere(size_t count, Test test) {
  static_assert(std::endian::native == std::endian::little);
  std::array<uint8_t, 64> passed = {};
  for (size_t i = 0; i < count; ++i) passed[i] = test(i) ? 1 : 0;
  std::array<uint64_t, 8> words;
  std::memcpy(words.data(), passed.data(), sizeof words);
  uint64_t any = 0;
  for (const uint64_t word : words) any |= word;
  if (any == 0) return 0;
  uint64_t bits = 0;
  for (size_t i = 0; i < words.size(); ++i) {
    bits |= (words[i] * 0x0102040810204080U >> 56U) << 8 * i;  // Gathers each byte's lowest bit.
  }
  return bits;
}

}  // namespace undercroft
