// BitGrid's sweeps over words, against the same thing done tile by tile.
#include "core/base/bit_grid.h"

#include <gtest/gtest.h>

#include <cstdlib>

namespace undercroft {
namespace {

template <typename Has>
void ExpectTiles(const BitGrid& grid, Has has) {
  int area = 0;
  for (int i = 0; i < grid.bounds().area(); ++i) {
    const Point at = {i % grid.bounds().width, i / grid.bounds().width};
    ASSERT_EQ(grid.Has(at), has(at)) << at.x << ", " << at.y;
    area += has(at) ? 1 : 0;
  }
  EXPECT_EQ(grid.Area(), area);  // So nothing is set beyond the edge.
  grid.ForEachTile([&](Point at) { area -= has(at) ? 1 : -1; });
  EXPECT_EQ(area, 0);
}

TEST(BitGridSweeps, AgreeWithEachTile) {
  Random random(1);
  for (const int width : {1, 5, 63, 64, 65, 128, 150}) {
    SCOPED_TRACE(width);
    const BitGrid grid = BitGrid::Speckled(width, random.Between(1, 9), random);
    const auto has = [&](Point at) { return grid.bounds().Contains(at) && grid.Has(at); };
    const auto round = [&](Point at, int most_steps) {
      int found = 0;
      for (int i = 0; i < 9; ++i) {
        const Point step = {i % 3 - 1, i / 3 - 1};
        found += Manhattan(step, {}) <= most_steps && has(at + step) ? 1 : 0;
      }
      return found;
    };
    ExpectTiles(grid.Inverted(), [&](Point at) { return !has(at); });
    ExpectTiles(grid.Widened(), [&](Point at) { return round(at, 1) > 0; });
    ExpectTiles(grid.Grown(), [&](Point at) { return round(at, 2) > 0; });
    ExpectTiles(grid.Smoothed(), [&](Point at) { return round(at, 2) >= 5; });
    ExpectTiles(grid.Shrunk(), [&](Point at) {
      return round(at, 2) == Intersection({at.x - 1, at.y - 1, 3, 3}, grid.bounds()).area();
    });
    for (const Side side : kSides) {
      ExpectTiles(grid.Moved(side), [&](Point at) { return has(at - Outward(side)); });
    }
  }
}

TEST(BitGridSweeps, GrowByAnyDistanceFromAnyTile) {
  Random random(2);
  for (const int by : {0, 2, 3, 4, 11, 63, 64, 140}) {
    for (const Point start : {Point{0, 0}, Point{199, 19}, Point{random.Between(1, 198), 7}}) {
      SCOPED_TRACE(by);
      BitGrid grid(200, 20);
      grid.Add(start);
      ExpectTiles(grid.Grown(by), [&](Point at) { return Chebyshev(at, start) <= by; });
    }
  }
}

}  // namespace
}  // namespace undercroft
