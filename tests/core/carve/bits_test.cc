#include "core/carve/bits.h"

#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/base/id.h"
#include "core/base/random.h"

namespace undercroft {
namespace {

TEST(Bits, GiveEachTestItsOwnBit) {
  Random random(1);
  for (size_t count = 0; count <= 64; ++count) {
    const uint64_t wanted = count == 0 ? 0 : random.Next() >> (64 - count);
    EXPECT_EQ(BitsWhere(count, [&](size_t i) { return (wanted >> i & 1U) != 0; }), wanted);
  }
}

TEST(Bits, FindTheCellsOfAStripThatAreEqual) {
  constexpr std::array<uint16_t, 3> kValues = {0x0001, 0x0101, 0x8001};  // Alike in one byte.
  Random random(2);
  for (int round = 0; round < 100; ++round) {
    std::array<uint16_t, kStrip> cells = {};
    uint64_t wanted = 0;
    for (size_t i = 0; i < cells.size(); ++i) {
      cells[i] = kValues[random.Below(Count(kValues))];
      if (cells[i] == kValues[1]) wanted |= uint64_t{1} << i;
    }
    EXPECT_EQ(BitsEqual(cells.data(), kValues[1]), wanted);
  }
}

}  // namespace
}  // namespace undercroft
