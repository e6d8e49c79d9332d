#include "core/layout/clusters/grounds.h"

#include <algorithm>
#include <cstdint>

#include "absl/types/span.h"

namespace undercroft {
namespace {

constexpr int kSlackPerTry = 8;  // Percent more ground after rooms have not fitted.

// A share of a length: `least` for certain, and the rest by `area`.
struct Claim {
  int64_t area = 0;
  int least = 0;
  int size = 0;
};

// What a cluster asks of its lane. A cell is its ground with the gutter on two sides.
struct Need {
  int ground_area = 0;  // With the spacing on two sides.
  Claim cell;
  int crossable = kEndless;  // The longest cell that its stretch of the path can cross.
  int narrowest = 0;         // The narrowest lane in which it would not be too long for that.
  int length = 0;            // Along a lane that suits it.
};

// The lanes run along x until the frame is turned.
struct Frame {
  int length = 0;
  int breadth = 0;
  int lanes = 1;
};

std::vector<Need> NeedsOf(const std::vector<ClusterDraft>& drafts, int gutter,
                          const Shortfalls& shortfalls, bool may_squeeze) {
  std::vector<Need> needs;
  needs.reserve(drafts.size());
  for (const ClusterDraft& draft : drafts) {
    const int padded = draft.PaddedArea();
    const int waste_percent = draft.spec->packing == Packing::kTight ? 4 : 10;
    const int64_t area =
        int64_t{padded} * (100 + waste_percent + kSlackPerTry * shortfalls.space) / 100;
    const int64_t side = SquareRoot(area) + 1 + gutter - draft.spacing;
    int least = may_squeeze ? 0 : draft.LongestSide();
    for (const ClusterRoom& room : draft.rooms) least = std::max(least, room.least);
    needs.push_back({static_cast<int>(area), {side * side, least + gutter}});
    if (draft.first_step > 0) {
      const int pitch = SquareRoot(padded / Count(draft.rooms));
      needs.back().crossable =
          draft.steps * pitch * 9 / (10 + shortfalls.routes) + gutter - draft.spacing;
    }
  }
  return needs;
}

// Fills in `narrowest` and `length`. Neighbours are taken together, since the path can borrow a
// step from the next cluster.
void ShapeCells(std::vector<Need>& needs) {
  constexpr int kNeighbours = 3;
  for (int i = 0; i < Count(needs); ++i) {
    int64_t area = 0;
    int64_t crossable = 0;
    for (int j = i; j < std::min(i + kNeighbours, Count(needs)); ++j) {
      area += needs[j].cell.area;
      crossable += needs[j].crossable;
    }
    Need& need = needs[i];
    need.narrowest = std::max(static_cast<int>(area / crossable), need.cell.least);
    const int breadth = std::max(need.narrowest, SquareRoot(need.cell.area));
    need.length = static_cast<int>(need.cell.area / breadth) + 1;
  }
}

// `length` and `breadth` are what the map allows, where it sets them.
Frame ChooseFrame(const std::vector<Need>& needs, std::optional<int> length,
                  std::optional<int> breadth, int aspect_percent) {
  int64_t area = 0;
  int lengths = 0;
  int narrowest = 0;
  for (const Need& need : needs) {
    area += need.cell.area;
    lengths += need.length;
    narrowest = std::max(narrowest, need.narrowest);
  }
  // Where the map's breadth is free, each lane is as broad as its own clusters need.
  if (!breadth) narrowest = std::min(narrowest, static_cast<int>(area / lengths));

  // On a map far larger than they need, the clusters spread out only so far.
  Frame frame;
  frame.breadth = SquareRoot(area * 100 / aspect_percent);
  if (length) frame.breadth = std::max(frame.breadth, static_cast<int>(area / *length));
  if (breadth) frame.breadth = std::min(*breadth, std::max(frame.breadth, 2 * SquareRoot(area)));
  frame.length = static_cast<int>(area / frame.breadth);
  if (length) frame.length = std::min(*length, 8 * frame.length);

  const int square = SquareRoot(int64_t{frame.length} * frame.breadth / Count(needs));
  const int lane = std::max({square, narrowest, 1});
  frame.lanes = std::clamp((frame.breadth + lane / 2) / lane, 1, Count(needs));
  if (breadth) {
    frame.lanes = std::clamp(frame.breadth * 11 / 10 / narrowest, 1, frame.lanes);
  } else if (length) {
    frame.breadth = std::max(frame.breadth, frame.lanes * narrowest);
  } else {
    // Clusters that are nearly square matter more than the map's proportions.
    frame.lanes = std::min(frame.lanes, std::max(1, Count(needs) / 2));
    frame.breadth = std::max((frame.breadth + 2 * frame.lanes * lane) / 3, frame.lanes * narrowest);
    frame.length = static_cast<int>(area / frame.breadth);
  }
  return frame;
}

// Cuts `total` into a size for each claim. Where they cannot all have their least, it grows.
int Apportion(int total, absl::Span<Claim> claims) {
  int64_t area = 0;
  int least = 0;
  for (const Claim& claim : claims) {
    area += claim.area;
    least += claim.least;
  }
  total = std::max(total, least);
  const auto wish = [&](const Claim& claim) {
    return 1 + std::max<int64_t>(0, 16 * (claim.area * total / area - claim.least));
  };
  int64_t wishes = 0;
  for (const Claim& claim : claims) wishes += wish(claim);
  int64_t left = total - least;
  for (Claim& claim : claims) {
    const int64_t extra = left * wish(claim) / wishes;
    claim.size = claim.least + static_cast<int>(extra);
    left -= extra;
    wishes -= wish(claim);
  }
  return total;
}

// A cell for each cluster, lane by lane. The frame grows where the cells need that.
std::vector<Rect> CutCells(const std::vector<Need>& needs, Frame& frame) {
  int64_t lengths = 0;
  std::vector<Claim> cells;
  for (const Need& need : needs) {
    lengths += need.length;
    cells.push_back(need.cell);
  }
  std::vector<Claim> lanes;
  std::vector<int> starts;  // Each lane's first cell.
  int64_t before = 0;
  int lane_length = 0;
  for (int i = 0, lane = -1; i < Count(cells); ++i) {
    const auto own = static_cast<int>((before + needs[i].length / 2) * frame.lanes / lengths);
    if (own != lane) {
      lane = own;
      lane_length = 0;
      lanes.emplace_back();
      starts.push_back(i);
    }
    lanes.back().area += cells[i].area;
    lanes.back().least = std::max(lanes.back().least, cells[i].least);
    lane_length += cells[i].least;
    frame.length = std::max(frame.length, lane_length);
    before += needs[i].length;
  }
  starts.push_back(Count(cells));
  frame.breadth = Apportion(frame.breadth, absl::MakeSpan(lanes));

  std::vector<Rect> rects;
  for (int lane = 0, y = 0; lane < Count(lanes); y += lanes[lane++].size) {
    const auto row = absl::MakeSpan(cells).subspan(starts[lane], starts[lane + 1] - starts[lane]);
    Apportion(frame.length, row);
    int x = 0;
    for (const Claim& cell : row) {
      rects.push_back(
          {lane % 2 == 0 ? x : frame.length - x - cell.size, y, cell.size, lanes[lane].size});
      x += cell.size;
    }
  }
  return rects;
}

// The part of a cell that a cluster builds on: all but the gutter, unless that is far too much.
Rect GroundIn(const Rect& cell, const Need& need, const ClusterDraft& draft, int gutter,
              Random& random) {
  const Rect plot = {cell.x, cell.y, cell.width - gutter, cell.height - gutter};
  const int pad = draft.spacing;
  if (int64_t{plot.width + pad} * (plot.height + pad) * 7 < int64_t{need.ground_area} * 8) {
    return plot;
  }
  const int wished = SquareRoot(need.ground_area) * random.Between(80, 125) / 100 - pad;
  const int longest = draft.LongestSide();
  Rect ground = plot;
  ground.width = std::min(plot.width, std::max({std::min(wished, need.crossable - gutter), longest,
                                                need.ground_area / (plot.height + pad) + 1 - pad}));
  ground.height =
      std::min(plot.height, std::max(longest, need.ground_area / (ground.width + pad) + 1 - pad));
  const auto near_middle = [&](int room, int size) {
    const int play = std::min(room, size / 2) / 2;
    return room / 2 + random.Between(-play, play);
  };
  ground.x += near_middle(plot.width - ground.width, ground.width);
  ground.y += near_middle(plot.height - ground.height, ground.height);
  return ground;
}

}  // namespace

std::optional<Rect> LayOutGrounds(const MapSpec& map, const Shortfalls& shortfalls,
                                  std::vector<ClusterDraft>& drafts, Random& random) {
  const int gutter = std::ranges::max_element(drafts, {}, &ClusterDraft::gutter)->gutter;
  std::vector<Need> needs = NeedsOf(drafts, gutter, shortfalls, map.width || map.height);
  ShapeCells(needs);

  // Lanes run along the longer side of a set map.
  bool turned = map.width && (!map.height || *map.height > *map.width);
  std::optional<int> length = turned ? map.height : map.width;
  std::optional<int> breadth = turned ? map.width : map.height;
  for (std::optional<int>* side : {&length, &breadth}) {
    if (!*side) continue;
    if (**side <= 2 * kBorder) return std::nullopt;
    **side += gutter - 2 * kBorder;
  }

  Frame frame = ChooseFrame(needs, length, breadth, random.Between(70, 160));
  const std::vector<Rect> cells = CutCells(needs, frame);
  if (frame.length > length.value_or(kEndless) || frame.breadth > breadth.value_or(kEndless)) {
    return std::nullopt;
  }

  // A free map comes out at least about as wide as it is tall.
  if (!length && !breadth) turned = frame.length * 100 < frame.breadth * random.Between(90, 125);

  // A side that is not set has a gutter's play at both ends, for the clusters to relax into.
  const Point whole = {length.value_or(frame.length + 2 * gutter) - gutter,
                       breadth.value_or(frame.breadth + 2 * gutter) - gutter};
  const auto placed = [&](Rect rect) {
    if (turned) rect = {rect.y, rect.x, rect.height, rect.width};
    return Rect{rect.x + kBorder, rect.y + kBorder, rect.width, rect.height};
  };
  const bool from_right = random.Chance(50);
  const bool from_bottom = random.Chance(50);
  for (int i = 0; i < Count(drafts); ++i) {
    Rect ground = GroundIn(cells[i], needs[i], drafts[i], gutter, random);
    ground.x += (whole.x + gutter - frame.length) / 2;
    ground.y += (whole.y + gutter - frame.breadth) / 2;
    if (from_right) ground.x = whole.x - ground.right();
    if (from_bottom) ground.y = whole.y - ground.bottom();
    drafts[i].ground = placed(ground);
  }
  return placed({0, 0, whole.x, whole.y});
}

}  // namespace undercroft
