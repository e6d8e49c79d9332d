// The clusters layout's free ground, against plain tile-by-tile counts.
#include "core/layout/clusters/land.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "core/base/random.h"
#include "core/layout/clusters/vacancies.h"

namespace undercroft {
namespace {

constexpr Rect kMap = {0, 0, 150, 40};

Rect RectWithin(const Rect& outer, int longest, Random& random) {
  const int width = random.Between(1, std::min(longest, outer.width));
  const int height = random.Between(1, std::min(longest, outer.height));
  const int x = random.Between(outer.x, outer.right() - width);
  return {x, random.Between(outer.y, outer.bottom() - height), width, height};
}

Land LandWithPonds(Random& random) {
  Land land({kMap.width, kMap.height}, kMap);
  for (int pond = 0; pond < 8; ++pond) land.barred.Set(RectWithin(kMap, 20, random));
  return land;
}

std::vector<Point> BarredTiles(const Land& land, const Rect& rect) {
  std::vector<Point> tiles;
  land.barred.ForEachTile([&](Point at) {
    if (rect.Contains(at)) tiles.push_back(at);
  });
  return tiles;
}

TEST(Land, CountsAndBoundsItsBarredTiles) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    const Land land = LandWithPonds(random);
    const Rect rect = RectWithin(kMap, kMap.width, random);
    const std::vector<Point> barred = BarredTiles(land, rect);
    EXPECT_EQ(land.FreeIn(rect), rect.area() - Count(barred));
    Rect hull;
    for (const Point at : barred) {
      hull = hull.empty() ? Rect::Spanning(at, at) : Hull(hull, Rect::Spanning(at, at));
    }
    EXPECT_TRUE(land.BarredIn(rect) == hull) << round;

    for (const bool columns : {false, true}) {
      Rect first = rect;
      int& lines = columns ? first.width : first.height;
      for (lines = 0; land.FreeIn(first) < land.FreeIn(rect) / 2;) ++lines;
      EXPECT_EQ(land.LinesHolding(rect, columns, 1, 2), lines);
    }
  }
}

TEST(Land, SlidesABoxToTheFirstPlaceThatIsClear) {
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    const Land land = LandWithPonds(random);
    const Rect box = RectWithin(kMap, 12, random);
    for (const Side side : kSides) {
      Rect first = box;
      while (kMap.Contains(first) && land.barred.Any(first)) first = Moved(first, Outward(side));
      EXPECT_TRUE(land.SlidClear(box, Outward(side), kMap) ==
                  (kMap.Contains(first) ? first : Rect()))
          << round;
    }
  }
}

TEST(Vacancies, HoldEveryFreeRectangleAndNoOther) {
  constexpr int kNarrowest = 3;
  Random random(3);
  for (int round = 0; round < 40; ++round) {
    Vacancies vacancies(kMap, kNarrowest);
    BitGrid taken(kMap.width, kMap.height);
    for (int box = 0; box < 12; ++box) {
      const Rect rect = RectWithin(kMap, 20, random);
      vacancies.Take(rect);
      taken.Set(rect);
    }
    for (int probe = 0; probe < 100; ++probe) {
      const Rect rect = RectWithin(kMap.Grown(-1), 16, random).Grown(1);
      const auto holds = [&](const Rect& vacancy) { return vacancy.Contains(rect); };
      EXPECT_EQ(std::ranges::any_of(vacancies.rects(), holds), !taken.Any(rect)) << round;
    }
  }
}

}  // namespace
}  // namespace undercroft
