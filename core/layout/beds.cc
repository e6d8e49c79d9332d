#include "core/layout/beds.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <queue>
#include <tuple>

#include "core/base/polyline.h"
#include "core/layout/axes.h"

namespace undercroft {
namespace {

// The length of half a meander, for each unit of sway. Shorter ones would look like a zigzag.
constexpr Bounds kMeanderPerSway = {2, 4};
constexpr int kShortestMeander = 2;

constexpr int kBlobLobes = 4;
// How far a blob may flow from its seed to get round what is not allowed, in its own radii.
constexpr int kBlobRadii = 4;

constexpr int kCornerRounds = 2;
constexpr int kWidestCorner = 4;  // Tiles, so that a river keeps near the way that it was given.

// Of a lake's box, each way.
constexpr int kLakeBodyPercent = 72;
constexpr Bounds kLakeLobePercent = {38, 62};

// From 0 at the start to `rise` at the end, level at both.
int Eased(int rise, int64_t done, int64_t length) {
  return static_cast<int>(rise * done * done * (3 * length - 2 * done) /
                          (length * length * length));
}

// How far to the side a course is at each of `length` + 1 places. It starts and ends at 0.
std::vector<int> Meanders(int length, int sway, Random& random) {
  std::vector<int> offsets = {0};
  for (int side = random.Chance(50) ? 1 : -1; Count(offsets) <= length; side = -side) {
    const int left = length + 1 - Count(offsets);
    int run = kShortestMeander + sway * random.Within(kMeanderPerSway);
    int swing = side * random.Between((sway + 2) / 3, sway);
    if (left < run + sway) std::tie(run, swing) = std::pair(left, 0);
    const int start = offsets.back();
    for (int i = 1; i <= run; ++i) offsets.push_back(start + Eased(swing - start, i, run));
  }
  return offsets;
}

std::vector<Point> WithCornersCut(absl::Span<const Point> line) {
  const auto towards = [](Point from, Point to) {
    const int length = std::max(1, Chebyshev(from, to));
    const int cut = std::min(length / 3, kWidestCorner);
    return from + Point{(to.x - from.x) * cut / length, (to.y - from.y) * cut / length};
  };
  std::vector<Point> cut = {line.front()};
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    for (const Point at : {towards(line[i], line[i - 1]), towards(line[i], line[i + 1])}) {
      if (at != cut.back()) cut.push_back(at);
    }
  }
  cut.push_back(line.back());
  return cut;
}

// It joins the last rectangle where the two make one.
void Add(const Rect& rect, Bed& bed) {
  if (!bed.rects.empty()) {
    Rect& last = bed.rects.back();
    const bool in_line = (last.x == rect.x && last.width == rect.width) ||
                         (last.y == rect.y && last.height == rect.height);
    if (in_line && Gap(last, rect) <= 0) {
      last = Hull(last, rect);
      return;
    }
  }
  bed.rects.push_back(rect);
}

void AddOval(const Rect& rect, Bed& bed) {
  for (int row = 0; row < rect.height; ++row) {
    const int64_t off = 2 * row + 1 - rect.height;
    const int64_t squared = int64_t{rect.height} * rect.height;
    const int chord = SquareRoot((squared - off * off) * rect.width * rect.width / squared);
    const int inset = (rect.width - chord) / 2;
    Add({rect.x + inset, rect.y + row, rect.width - 2 * inset, 1}, bed);
  }
}

}  // namespace

bool Bed::Touches(const Rect& rect) const {
  return std::ranges::any_of(rects, [&](const Rect& own) { return Gap(own, rect) < 0; });
}

Rect Bed::Bounds() const {
  Rect bounds = rects.empty() ? Rect() : rects.front();
  for (const Rect& rect : rects) bounds = Hull(bounds, rect);
  return bounds;
}

void Bed::Shift(Point by) {
  for (Rect& rect : rects) rect = {rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

void Bed::AddTo(BitGrid& tiles) const {
  for (const Rect& rect : rects) tiles.Set(rect);
}

std::vector<Point> DrawCourse(Point from, Point to, int sway, const Rect& within, Random& random) {
  // Seen so that it runs from side to side.
  const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  const Point start = TransposedIf(steep, from);
  const Point along = TransposedIf(steep, to - from);
  const Rect bounds = TransposedIf(steep, within);
  const int length = std::abs(along.x);
  const std::vector<int> offsets = Meanders(length, sway, random);
  std::vector<Point> course = {from};
  Point at = start;
  for (int i = 1; i <= length; ++i) {
    at.x += Sign(along.x);
    course.push_back(TransposedIf(steep, at));
    const int y =
        std::clamp(start.y + along.y * i / length + offsets[i], bounds.y, bounds.bottom() - 1);
    while (at.y != y) {
      at.y += Sign(y - at.y);
      course.push_back(TransposedIf(steep, at));
    }
  }
  return course;
}

std::vector<Point> DrawBlob(Point seed, int area, absl::FunctionRef<bool(Point)> allowed,
                            Random& random) {
  // Points are taken by their distance from the nearest lobe, in quarters of a step.
  constexpr int kFine = 4;
  const int radius = SquareRoot(area / 3) + 1;
  const int spread = kFine * radius * 2 / 3;
  std::array<Point, kBlobLobes + 1> lobes = {};
  for (int i = 1; i <= kBlobLobes; ++i) {
    lobes[i].x = random.Between(-spread, spread);
    lobes[i].y = random.Between(-spread, spread);
  }
  const Point middle = {kBlobRadii * radius, kBlobRadii * radius};
  BitGrid met(2 * middle.x + 1, 2 * middle.y + 1);
  using Entry = std::tuple<int64_t, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> rim;
  const auto meet = [&](Point off) {
    if (!met.bounds().Contains(middle + off) || met.Has(middle + off)) return;
    met.Add(middle + off);
    if (!allowed(seed + off)) return;
    int64_t nearest = INT64_MAX;
    for (const Point lobe : lobes) nearest = std::min(nearest, SquaredDistance(off * kFine, lobe));
    rim.emplace(nearest, off.x, off.y);
  };
  std::vector<Point> blob;
  for (meet({}); Count(blob) < area && !rim.empty();) {
    const Point off = {std::get<1>(rim.top()), std::get<2>(rim.top())};
    rim.pop();
    blob.push_back(seed + off);
    for (const Side side : kSides) meet(off + Outward(side));
  }
  return blob;
}

Bed RiverBed(FeatureId feature, absl::Span<const Point> through, int width, Random& random) {
  std::vector<Point> line(through.begin(), through.end());
  for (int round = 0; round < kCornerRounds; ++round) line = WithCornersCut(line);
  Bed bed = {feature};
  for (size_t i = 1; i < line.size(); ++i) {
    // A long reach may be a tile broader, so that its banks are not parallel all the way.
    const bool broad = Chebyshev(line[i - 1], line[i]) > width && random.Chance(50);
    ForEachSegmentRect(line[i - 1], line[i], width + (broad ? 1 : 0),
                       [&](const Rect& rect) { Add(rect, bed); });
  }
  return bed;
}

Bed LakeBed(FeatureId feature, const Rect& within, Random& random) {
  const auto part = [](int tiles, int percent) { return std::max(1, tiles * percent / 100); };
  const Point body = {part(within.width, kLakeBodyPercent), part(within.height, kLakeBodyPercent)};
  Bed bed = {feature};
  AddOval({within.x + (within.width - body.x) / 2, within.y + (within.height - body.y) / 2, body.x,
           body.y},
          bed);
  for (const Side side : kSides) {
    const int width = part(within.width, random.Within(kLakeLobePercent));
    const int height = part(within.height, random.Within(kLakeLobePercent));
    const auto place = [&](int outward, int slack) {
      return outward == 0 ? random.Between(0, slack) : outward > 0 ? slack : 0;
    };
    const int x = place(Outward(side).x, within.width - width);
    const int y = place(Outward(side).y, within.height - height);
    AddOval({within.x + x, within.y + y, width, height}, bed);
  }
  return bed;
}

Bed MoatBed(FeatureId feature, const Rect& round, int width) {
  const Rect outer = round.Grown(width);
  return {feature,
          {{outer.x, outer.y, outer.width, width},
           {outer.x, round.bottom(), outer.width, width},
           {outer.x, round.y, width, round.height},
           {round.right(), round.y, width, round.height}}};
}

Bed BedOf(FeatureId feature, const BitGrid& tiles) {
  Bed bed = {feature};
  const Rect map = tiles.bounds();
  for (int x = 0; x < map.width; x += 64) {
    // Rows that are alike share their rectangles.
    for (int top = 0, bottom = 0; top < map.height; top = bottom) {
      uint64_t bits = tiles.Row({x, top});
      while (bottom < map.height && tiles.Row({x, bottom}) == bits) ++bottom;
      while (bits != 0) {
        const int first = std::countr_zero(bits);
        bed.rects.push_back({x + first, top, std::countr_one(bits >> first), bottom - top});
        bits &= bits + (uint64_t{1} << first);  // The carry clears that run.
      }
    }
  }
  return bed;
}

}  // namespace undercroft
