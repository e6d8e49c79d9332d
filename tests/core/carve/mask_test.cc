#include "core/carve/mask.h"

#include <gtest/gtest.h>

#include "core/base/polyline.h"

namespace undercroft {
namespace {

TEST(Mask, GoesToAndFromABitGridAcrossItsWords) {
  constexpr int kHeight = 5;
  Random random(1);
  for (const int width : {Mask::kMaxSide, 64, 128, 150}) {
    for (int round = 0; round < 100; ++round) {
      const int side = random.Between(1, Mask::kMaxSide);
      const Rect frame = {round == 0 ? width - side : random.Between(0, width - side), 1, side, 3};
      const Mask mask = Mask::OfRows(frame, [&](int) { return random.Next(); });
      BitGrid grid(width, kHeight);
      mask.AddTo(grid);
      for (int index = 0; index < width * kHeight; ++index) {
        const Point at = {index % width, index / width};
        ASSERT_EQ(grid.Any(Brush(at, 1)), mask.Has(at)) << at.x << "," << at.y;
      }
      const Mask read = Mask::Of(grid, frame);
      EXPECT_TRUE(((read - mask) | (mask - read)).Empty());
    }
  }
}

}  // namespace
}  // namespace undercroft
