#include <gmock/gmock.h>

#include <climits>
#include <set>
#include <utility>
#include <vector>

#include "core/base/bit_grid.h"
#include "core/base/polyline.h"
#include "core/base/random.h"
#include "core/base/trail.h"

namespace undercroft {
namespace {

using Tiles = std::set<std::pair<int, int>>;

void AddTiles(const Rect& rect, Tiles& tiles) {
  for (int y = rect.y; y < rect.bottom(); ++y) {
    for (int x = rect.x; x < rect.right(); ++x) tiles.emplace(x, y);
  }
}

// Undoes SplitMix64's mixing, to find the state whose next output is `output`.
uint64_t StateBefore(uint64_t output) {
  const auto unshift = [](uint64_t value, unsigned by) {
    uint64_t plain = value;
    for (int round = 0; round < 3; ++round) plain = value ^ (plain >> by);
    return plain;
  };
  const uint64_t second = unshift(output, 31) * 0x319642b2d24d8ec3U;
  return unshift(unshift(second, 27) * 0x96de1b173f119089U, 30) - 0x9e3779b97f4a7c15U;
}

TEST(Random, MatchesThePublishedSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.Next(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(random.Next(), 0x6e789e6aa1b965f4U);
}

TEST(Random, StaysInRangeAtItsExtremes) {
  ASSERT_EQ(Random(StateBefore(UINT64_MAX)).Next(), UINT64_MAX);
  for (const int count : {1, 2, 3, 100, INT_MAX}) {
    EXPECT_EQ(Random(StateBefore(0)).Below(count), 0);
    EXPECT_EQ(Random(StateBefore(UINT64_MAX)).Below(count), count - 1);
    EXPECT_EQ(Random(StateBefore(uint64_t{1} << 63U)).Below(count), count / 2);
  }
  EXPECT_EQ(Random(StateBefore(0)).Between(-5, 5), -5);
  EXPECT_EQ(Random(StateBefore(UINT64_MAX)).Between(-5, 5), 5);
}

TEST(Random, NeverDrawsAnItemWithNoWeight) {
  Random random(7);
  const auto itself = [](int weight) { return weight; };
  std::set<int> drawn;
  for (int i = 0; i < 200; ++i) drawn.insert(random.Weighted(std::vector{0, 3, 0, 1, 0}, itself));
  EXPECT_THAT(drawn, testing::ElementsAre(1, 3));
  EXPECT_EQ(random.Weighted(std::vector{0, 0}, itself), -1);
}

TEST(Seed, NeighbouringSeedsLabelsAndIndexesShareNoDraws) {
  std::set<uint64_t> draws;
  for (const char* text : {"0", "1", "2", "01"}) {
    for (const char* label : {"sites", "rooms"}) {
      for (int index = 0; index < 50; ++index) {
        Random random = Seed(text).Stream(label, index);
        for (int i = 0; i < 10; ++i) draws.insert(random.Next());
      }
    }
  }
  EXPECT_EQ(draws.size(), 4U * 2 * 50 * 10);
}

TEST(SquareRoot, RoundsDown) {
  for (int value = 0; value < 2000; ++value) {
    const int root = SquareRoot(value);
    ASSERT_TRUE(root * root <= value && (root + 1) * (root + 1) > value) << value;
  }
}

TEST(MostBends, CountsOnlyTurnsOverFortyFiveDegreesWithinTheWindow) {
  EXPECT_EQ(MostBends(Polyline{{0, 0}, {5, 0}, {10, 5}}, 12), 0);
  EXPECT_EQ(MostBends(Polyline{{0, 0}, {5, 0}, {10, 6}}, 12), 1);
  EXPECT_EQ(MostBends(Polyline{{0, 0}, {5, 0}, {5, 0}, {0, 0}}, 12), 1);
  const Polyline stairs = {{0, 0}, {4, 0}, {4, 4}, {8, 4}, {8, 8}};
  EXPECT_EQ(MostBends(stairs, 8), 3);
  EXPECT_EQ(MostBends(stairs, 7), 2);
  EXPECT_EQ(MostBends(stairs, 3), 1);
}

TEST(Segment, CoversTheSameTilesFromEitherEnd) {
  for (int x = -7; x <= 7; ++x) {
    for (int y = -7; y <= 7; ++y) {
      Tiles there;
      Tiles back;
      ForEachSegmentRect({0, 0}, {x, y}, 1, [&](const Rect& rect) { AddTiles(rect, there); });
      ForEachSegmentRect({x, y}, {0, 0}, 1, [&](const Rect& rect) { AddTiles(rect, back); });
      ASSERT_EQ(there, back) << x << "," << y;
      ASSERT_EQ(there.size(), 1U + std::abs(x) + std::abs(y));
    }
  }
}

TEST(Corridor, IsCutFlatAtBothEnds) {
  Tiles tiles;
  Tiles expected;
  ForEachCorridorRect(Polyline{{2, 5}, {6, 5}}, 3,
                      [&](const Rect& rect) { AddTiles(rect, tiles); });
  AddTiles({2, 4, 5, 3}, expected);
  EXPECT_EQ(tiles, expected);
}

TEST(BitGrid, AgreesWithASetOfTiles) {
  Random random(3);
  BitGrid grid(150, 9);
  Tiles set;
  for (int round = 0; round < 600; ++round) {
    const Rect rect = {random.Between(-5, 150), random.Between(-2, 9), random.Between(1, 70),
                       random.Between(1, 3)};
    Tiles covered;
    AddTiles(Intersection(rect, {0, 0, 150, 9}), covered);
    ASSERT_EQ(grid.Any(rect),
              std::ranges::any_of(covered, [&](const auto& at) { return set.contains(at); }));
    if (round % 4 == 0) {
      grid.Set(rect);
      set.insert(covered.begin(), covered.end());
    } else {
      grid.Clear(rect);
      for (const auto& at : covered) set.erase(at);
    }
  }
}

TEST(Trail, RestoresValuesOfBothWidthsAfterGrowing) {
  Trail trail(1);
  int small = 1;
  uint64_t large = UINT64_MAX;
  trail.Set(small, 2);
  const size_t mark = trail.size();
  for (int i = 0; i < 100; ++i) {
    trail.Add(small, 3);
    trail.Set(large, i);
  }
  trail.UndoTo(mark);
  EXPECT_EQ(small, 2);
  EXPECT_EQ(large, UINT64_MAX);
}

}  // namespace
}  // namespace undercroft
