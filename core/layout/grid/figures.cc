#include "core/layout/grid/figures.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>
#include <optional>
#include <utility>

#include "core/base/bit_grid.h"
#include "core/base/bounds.h"
#include "core/base/polyline.h"
#include "core/layout/axes.h"

namespace undercroft {
namespace {

constexpr int kFine = 16;  // Figures are drawn in these parts of a cell.
// Fewer cells make no figure that can be told from a heap.
constexpr int kFewestCells = 36;
constexpr int kCellsForThreeAbreast = 56;
constexpr int kGalleryBreadths = 4;  // In its length.

// Twelve directions, a cell long.
constexpr std::array<Point, 12> kClock = {{{16, 0},
                                           {14, 8},
                                           {8, 14},
                                           {0, 16},
                                           {-8, 14},
                                           {-14, 8},
                                           {-16, 0},
                                           {-14, -8},
                                           {-8, -14},
                                           {0, -16},
                                           {8, -14},
                                           {14, -8}}};

using Line = std::vector<Point>;

struct Figure {
  std::vector<Line> lines;  // The first is the spine.
  Point heart;              // Where a lake belongs.
  int breadth = 0;          // In cells, of the band along the lines.

  template <typename Change>
  void ChangePoints(Change change) {
    for (Line& line : lines) std::ranges::transform(line, line.begin(), change);
    heart = change(heart);
  }
  Rect Bounds() const {
    Rect bounds = Rect::Spanning(heart, heart);
    for (const Line& line : lines) {
      for (const Point at : line) bounds = Hull(bounds, Rect::Spanning(at, at));
    }
    return bounds;
  }
};

Point Between(Point from, Point to, int part, int whole) {
  return from + Point{(to.x - from.x) * part / whole, (to.y - from.y) * part / whole};
}

Point Strayed(Point at, int most, Random& random) {
  at.x += random.Between(-most, most);
  at.y += random.Between(-most, most);
  return at;
}

// With its corners cut off, twice over. The ends stay.
Line Rounded(Line line) {
  for (int round = 0; round < 2; ++round) {
    Line cut = {line.front()};
    for (int i = 1; i < Count(line); ++i) {
      for (const int quarters : {1, 3}) cut.push_back(Between(line[i - 1], line[i], quarters, 4));
    }
    cut.push_back(line.back());
    line = std::move(cut);
  }
  return line;
}

// It starts and ends in the middle of a side, so that the exit lies beside the entry.
Figure Ring(int length, int breadth, bool square, Random& random) {
  // Over half, since a band that is thinner leaves a hole to see, and rounding cuts the corners.
  const int half = length * (square ? 55 : 63) / 100;
  const int height = std::max(breadth + 3, half * random.Between(42, 50) / 100) * kFine;
  const int width = std::max((breadth + 3) * kFine, half * kFine - height);
  const Point start = {width / kFine / 2 * kFine, 0};
  Line line = {start, {width, 0}, {width, height}, {0, height}, {0, 0}, start - Point{kFine, 0}};
  if (!square) {
    for (int i = 1; i + 1 < Count(line); ++i) line[i] = Strayed(line[i], height / 6, random);
    line = Rounded(line);
  }
  return {{line}, {width / 2, height / 2}, breadth};
}

// The path comes in by the first arm and leaves by the third, which is the farthest from it.
Figure Star(int length, int breadth, bool square, Random& random) {
  // Percent of an even share. The path meets the hub early, because the other arms are branches,
  // and a recipe tends to want few of those late.
  constexpr std::array<Bounds, 5> kArms = {{{65, 85}, {80, 110}, {110, 130}, {80, 110}, {80, 110}}};
  const int arms = square ? 3 + (random.Chance(70) ? 1 : 0) : random.Between(3, Count(kArms));
  const int first = square ? 0 : random.Below(Count(kClock));
  std::vector<Line> lines;
  for (int arm = 0; arm < arms; ++arm) {
    const Point way = kClock[(first + arm * Count(kClock) / (square ? 4 : arms)) % Count(kClock)];
    const int cells = std::max(breadth, length * random.Within(kArms[arm]) / 100 / arms);
    const Point tip = way * cells;
    const Point elbow = Strayed(Between({}, tip, 1, 2), cells * kFine / 5, random);
    lines.push_back(square ? Line{tip, {}} : Rounded({tip, elbow, {}}));
  }
  std::ranges::reverse_copy(lines[2], std::back_inserter(lines[0]));
  return {std::move(lines), {}, breadth};
}

// The path winds inward, and the exit is in the middle.
Figure Spiral(int length, int breadth, bool square) {
  constexpr int kLane = 2;  // Cells of rock between turns, and more beside a broad band.
  const int pitch = (breadth + kLane + breadth / 4) * kFine;
  Line line = {{}};
  int left = length * kFine;
  for (int leg = 0; left > 0; ++leg) {
    const int run = std::min(left, pitch * (1 + leg / 2));
    line.push_back(line.back() + Between({}, kClock[leg * 3 % Count(kClock)], run, kFine));
    left -= run;
  }
  std::ranges::reverse(line);
  return {{square ? line : Rounded(line)}, {pitch / 4, pitch * 5 / 8}, breadth};
}

// A straight one has transepts, and any other meanders.
Figure Gallery(int cells, bool square, Random& random) {
  constexpr int kReaches = 4;
  const int length = SquareRoot(int64_t{cells} * kGalleryBreadths) - 2;
  Figure figure = {{{{}}}, {length * kFine * random.Between(30, 60) / 100, 0}, length / 5};
  int side = random.Chance(50) ? 1 : -1;
  for (int reach = 1; reach <= kReaches; ++reach, side = -side) {
    const int x = length * reach / kReaches * kFine;
    const int swing = random.Between(length / 8, length / 4 + 1) * kFine;
    figure.lines[0].push_back({x, square ? 0 : side * swing});
    if (square && reach % 2 == 1) figure.lines.push_back({{x, -swing / 2}, {x, swing / 2}});
  }
  if (!square) figure.lines[0] = Rounded(figure.lines[0]);
  return figure;
}

Figure DrawFigure(Chain chain, int cells, bool square, Random& random) {
  cells = std::max(cells, kFewestCells);
  // An odd breadth has a middle row for the path.
  const int odd = SquareRoot(cells) / 7 * 2 + 1;
  // A spiral needs the length for more than one turn.
  const int breadth = chain == Chain::kSpiral         ? std::max(2, SquareRoot(cells) / 5)
                      : cells < kCellsForThreeAbreast ? 2
                                                      : odd;
  const int length = cells / breadth;
  Figure figure = chain == Chain::kRing     ? Ring(length, breadth, square, random)
                  : chain == Chain::kStar   ? Star(length, breadth, square, random)
                  : chain == Chain::kSpiral ? Spiral(length, breadth, square)
                                            : Gallery(cells, square, random);
  const Point mirror = {random.Chance(50) ? 1 : -1, random.Chance(50) ? 1 : -1};
  const bool turned = chain != Chain::kGallery && random.Chance(50);
  figure.ChangePoints(
      [&](Point at) { return TransposedIf(turned, Point{at.x * mirror.x, at.y * mirror.y}); });
  return figure;
}

// Turns the figure's points into cells of `within`, over which it is stretched.
void FitFigure(const Rect& within, Figure& figure) {
  const Rect bounds = figure.Bounds();
  const auto fitted = [](int at, int from, int to) {
    return from > 1 ? (2 * at * (to - 1) + from - 1) / (2 * (from - 1)) : to / 2;
  };
  figure.ChangePoints([&](Point at) {
    return Point{within.x + fitted(at.x - bounds.x, bounds.width, within.width),
                 within.y + fitted(at.y - bounds.y, bounds.height, within.height)};
  });
}

// The cells along a line, each beside the last.
std::vector<Point> CellsAlong(const Line& line) {
  std::vector<Point> cells = {line.front()};
  for (int i = 1; i < Count(line); ++i) {
    const Point way = line[i] - line[i - 1];
    for (Point at = cells.back(); at != line[i]; cells.push_back(at)) {
      const Point left = line[i] - at;
      const bool across = left.y == 0 || std::abs(left.x * way.y) > std::abs(left.y * way.x);
      at = at + (across ? Point{Sign(left.x), 0} : Point{0, Sign(left.y)});
    }
  }
  return cells;
}

// The cells along the figure's lines, as many abreast as its breadth. Where the lines slant they
// are longer, so one fewer.
std::vector<Point> BandOf(const Figure& figure, bool square, const Ground& ground) {
  const int abreast = std::max(2, figure.breadth - (square ? 0 : 1));
  BitGrid cells(ground.columns, ground.rows);
  for (const Line& line : figure.lines) {
    for (const Point cell : CellsAlong(line)) cells.Set(Brush(cell, abreast));
  }
  std::vector<Point> band;
  cells.ForEachTile([&](Point cell) { band.push_back(cell); });
  return band;
}

// The open cell nearest to the heart from which the first lake reaches the band. In the middle of a
// wide ring, nobody would see it.
Point PlaceForLake(Point heart, const std::vector<Point>& band, const Ground& ground) {
  BitGrid near(ground.columns, ground.rows);
  for (const Point cell : band) near.Add(cell);
  std::optional<Point> best;
  near.Grown(std::max(1, SquareRoot(ground.lakes.front().area) / 2)).ForEachTile([&](Point cell) {
    if (!ground.Open(cell) || !ground.bounds().Grown(-1).Contains(cell)) return;
    if (!best || SquaredDistance(cell, heart) < SquaredDistance(*best, heart)) best = cell;
  });
  return best.value_or(heart);
}

// A gallery lies the long way of a set map.
void TurnToSuit(Chain chain, Point size, Figure& figure) {
  if (chain != Chain::kGallery || size.y <= size.x) return;
  figure.ChangePoints([](Point at) { return TransposedIf(true, at); });
}

}  // namespace

int OpenPercent(const Outline* outline, Chain chain) {
  constexpr int kFigurePercent = 55;
  return outline != nullptr ? outline->Percent() : chain != Chain::kWinding ? kFigurePercent : 100;
}

Ground GroundOfFigure(const FigureWish& wish, std::vector<LakeCells> lakes, Random& random) {
  Figure figure = DrawFigure(wish.chain, wish.cells - wish.reserve, wish.square, random);
  const int longest = figure.Bounds().width / kFine + figure.breadth;
  if (wish.most.x < longest) TurnToSuit(wish.chain, wish.most, figure);

  const Rect bounds = figure.Bounds();
  const int radius = (figure.breadth - 1) / 2;
  const Point drawn = {(bounds.width + kFine / 2) / kFine + 1,
                       (bounds.height + kFine / 2) / kFine + 1};
  const int margin = figure.breadth + SquareRoot(AreaOf(lakes));
  Ground ground(
      {std::min(wish.most.x, drawn.x + 2 * margin), std::min(wish.most.y, drawn.y + 2 * margin)});
  const Point size = {std::clamp(ground.columns - 2 * radius, 1, drawn.x),
                      std::clamp(ground.rows - 2 * radius, 1, drawn.y)};
  FitFigure({(ground.columns - size.x) / 2, (ground.rows - size.y) / 2, size.x, size.y}, figure);

  ground.spine = CellsAlong(figure.lines.front());
  ground.lakes = std::move(lakes);
  std::vector<Point> band = BandOf(figure, wish.square, ground);
  // A spiral's lake lies in the lane between its turns. Any other has rooms all round it.
  const bool in_lane = wish.chain == Chain::kSpiral && ground.lakes.size() == 1;
  if (in_lane) SetUse(band, CellUse::kRock, ground);
  if (!ground.lakes.empty()) {
    DigLakes(PlaceForLake(figure.heart, band, ground), wish.square && !in_lane, random, ground);
  }
  if (in_lane) SetUse(band, CellUse::kOpen, ground);
  if (!in_lane) std::ranges::copy(ShoreCells(ground), std::back_inserter(band));
  KeepNearest(band, wish.cells, wish.square, random, ground);
  CropGround(wish.least, ground);
  return ground;
}

void StretchFigure(Chain chain, bool square, Random& random, Ground& ground) {
  constexpr int kInsetParts = 6;  // Which is about the middle of a ring's band.
  Figure figure = DrawFigure(chain, ground.OpenCells(), square, random);
  TurnToSuit(chain, {ground.columns, ground.rows}, figure);
  const Point inset = {ground.columns / kInsetParts, ground.rows / kInsetParts};
  FitFigure({inset.x, inset.y, ground.columns - 2 * inset.x, ground.rows - 2 * inset.y}, figure);
  ground.spine = CellsAlong(figure.lines.front());
}

}  // namespace undercroft
