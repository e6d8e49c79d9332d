#include "core/layout/clusters/bands.h"

#include <algorithm>

#include "absl/types/span.h"
#include "core/base/id.h"

namespace undercroft {
namespace {

// Clusters whose shape is judged together, since the path can borrow a step from the next.
constexpr int kNeighbours = 3;
// On a map far larger than they need, clusters spread out only so far, or their corridors would
// be very long: to these multiples of the side of their area, and of the length that it then needs.
constexpr int kMostBreadthSpread = 2;
constexpr int kMostLengthSpread = 8;
// A set breadth is counted as this percent of itself, so that a band that nearly fits is not lost.
constexpr int kBandFitPercent = 110;
// Parts of a tile in which shares are weighed. Each weighs at least one, so that the sum is not 0.
constexpr int kPartsPerTile = 16;

struct CellShape {
  int narrowest = 0;  // The narrowest band in which the cell would not be too long to cross.
  int length = 0;     // Along a band that suits it.
};

struct Frame {
  int length = 0;
  int breadth = 0;
  int bands = 1;
};

// A share of a length: `least` for certain, and the rest by `area`.
struct Share {
  int64_t area = 0;
  int least = 0;
  int size = 0;
};

std::vector<CellShape> ShapeCells(const std::vector<CellNeed>& needs) {
  std::vector<CellShape> shapes(needs.size());
  for (int i = 0; i < Count(needs); ++i) {
    int64_t area = 0;
    int64_t crossable = 0;
    for (int j = i; j < std::min(i + kNeighbours, Count(needs)); ++j) {
      area += needs[j].area;
      crossable += needs[j].crossable;
    }
    const int narrowest = std::max(static_cast<int>(area / crossable), needs[i].least);
    const int breadth = std::max(narrowest, SquareRoot(needs[i].area));
    shapes[i] = {narrowest, static_cast<int>(needs[i].area / breadth) + 1};
  }
  return shapes;
}

Frame ChooseFrame(const std::vector<CellNeed>& needs, const std::vector<CellShape>& shapes,
                  std::optional<int> length, std::optional<int> breadth, int aspect_percent) {
  int64_t area = 0;
  int lengths = 0;
  int narrowest = 0;
  for (int i = 0; i < Count(needs); ++i) {
    area += needs[i].area;
    lengths += shapes[i].length;
    narrowest = std::max(narrowest, shapes[i].narrowest);
  }
  // Where the map's breadth is free, each band is as broad as its own clusters need.
  if (!breadth) narrowest = std::min(narrowest, static_cast<int>(area / lengths));

  Frame frame;
  frame.breadth = SquareRoot(area * 100 / aspect_percent);
  if (length) frame.breadth = std::max(frame.breadth, static_cast<int>(area / *length));
  if (breadth) {
    frame.breadth =
        std::min(*breadth, std::max(frame.breadth, kMostBreadthSpread * SquareRoot(area)));
  }
  frame.length = static_cast<int>(area / frame.breadth);
  if (length) frame.length = std::min(*length, kMostLengthSpread * frame.length);

  const int square = SquareRoot(int64_t{frame.length} * frame.breadth / Count(needs));
  const int band = std::max({square, narrowest, 1});
  frame.bands = std::clamp((frame.breadth + band / 2) / band, 1, Count(needs));
  if (breadth) {
    frame.bands = std::clamp(frame.breadth * kBandFitPercent / 100 / narrowest, 1, frame.bands);
  } else if (length) {
    frame.breadth = std::max(frame.breadth, frame.bands * narrowest);
  } else {
    // A band holds two clusters or more. That they are nearly square counts twice as much as the
    // map's proportions do.
    frame.bands = std::min(frame.bands, std::max(1, Count(needs) / 2));
    frame.breadth = std::max((frame.breadth + 2 * frame.bands * band) / 3, frame.bands * narrowest);
    frame.length = static_cast<int>(area / frame.breadth);
  }
  return frame;
}

// Cuts `total` into a size for each share, and returns it. It grows if they cannot all have their
// least.
int Apportion(int total, absl::Span<Share> shares) {
  int64_t area = 0;
  int least = 0;
  for (const Share& share : shares) {
    area += share.area;
    least += share.least;
  }
  total = std::max(total, least);
  const auto weight = [&](const Share& share) {
    return 1 + std::max<int64_t>(0, kPartsPerTile * (share.area * total / area - share.least));
  };
  int64_t weights = 0;
  for (const Share& share : shares) weights += weight(share);
  int64_t left = total - least;
  for (Share& share : shares) {
    const int64_t extra = left * weight(share) / weights;
    share.size = share.least + static_cast<int>(extra);
    left -= extra;
    weights -= weight(share);
  }
  return total;
}

// The first cell of each band that has any, and the number of cells last.
std::vector<int> BandStarts(const std::vector<CellShape>& shapes, int bands) {
  int64_t lengths = 0;
  for (const CellShape& shape : shapes) lengths += shape.length;
  std::vector<int> starts;
  int64_t before = 0;
  for (int i = 0, band = -1; i < Count(shapes); before += shapes[i++].length) {
    const auto own = static_cast<int>((before + shapes[i].length / 2) * bands / lengths);
    if (own != band) starts.push_back(i);
    band = own;
  }
  starts.push_back(Count(shapes));
  return starts;
}

}  // namespace

BandedCells CutBands(const std::vector<CellNeed>& needs, std::optional<int> length,
                     std::optional<int> breadth, int aspect_percent) {
  const std::vector<CellShape> shapes = ShapeCells(needs);
  const Frame frame = ChooseFrame(needs, shapes, length, breadth, aspect_percent);
  const std::vector<int> starts = BandStarts(shapes, frame.bands);
  std::vector<Share> cells;
  cells.reserve(needs.size());
  for (const CellNeed& need : needs) cells.push_back({need.area, need.least});
  const auto cells_of = [&](int band) {
    return absl::MakeSpan(cells).subspan(starts[band], starts[band + 1] - starts[band]);
  };

  BandedCells result = {.length = frame.length};
  std::vector<Share> bands(starts.size() - 1);
  for (int band = 0; band < Count(bands); ++band) {
    int least_length = 0;
    for (const Share& cell : cells_of(band)) {
      bands[band].area += cell.area;
      bands[band].least = std::max(bands[band].least, cell.least);
      least_length += cell.least;
    }
    result.length = std::max(result.length, least_length);
  }
  result.breadth = Apportion(frame.breadth, absl::MakeSpan(bands));

  result.cells.reserve(needs.size());
  for (int band = 0, y = 0; band < Count(bands); y += bands[band++].size) {
    Apportion(result.length, cells_of(band));
    int along = 0;
    for (const Share& cell : cells_of(band)) {
      const int x = band % 2 == 0 ? along : result.length - along - cell.size;
      result.cells.push_back({x, y, cell.size, bands[band].size});
      along += cell.size;
    }
  }
  return result;
}

}  // namespace undercroft
