#include "core/layout/clusters/grounds.h"

#include <algorithm>
#include <cstdint>

#include "core/layout/axes.h"
#include "core/layout/clusters/bands.h"

namespace undercroft {
namespace {

// Percent more ground than the rooms cover, since they never pack perfectly. Tight rooms waste
// less: they are cut and grown to fit.
constexpr int kTightWastePercent = 4;
constexpr int kLooseWastePercent = 10;
constexpr int kSlackPerTry = 8;  // Percent more ground after rooms have not fitted.

// A cluster takes all of a cell that it would fill more of than this. Less is not worth leaving.
constexpr int kFullCellPerThousand = 875;
// Shapes that vary, but are never strips. A ground's width is a percent of a square's, and the
// map's length a percent of its breadth.
constexpr Bounds kGroundWidthPercent = {80, 125};
constexpr Bounds kMapAspectPercent = {70, 160};
// A free map that is narrower than this percent of its height is turned, to suit a screen.
constexpr Bounds kTurnBelowPercent = {90, 125};

// With the spacing on two sides.
int GroundArea(const ClusterDraft& draft, const Shortfalls& shortfalls) {
  const int waste = draft.tight() ? kTightWastePercent : kLooseWastePercent;
  return static_cast<int>(int64_t{draft.PaddedArea()} *
                          (100 + waste + kSlackPerTry * shortfalls.space) / 100);
}

// The tiles that a cluster's stretch of the path can cross. It does not run straight, so a step
// counts as less than the pitch, and as less after each try that found no path.
int CrossableTiles(const ClusterDraft& draft, const Shortfalls& shortfalls) {
  constexpr int kTenthsOfPitch = 9;
  return draft.steps * draft.Pitch() * kTenthsOfPitch / (10 + shortfalls.paths);
}

// A cell is a ground with the gutter on two sides.
CellNeed NeedOf(const ClusterDraft& draft, int gutter, const Shortfalls& shortfalls) {
  const int64_t side = SquareRoot(GroundArea(draft, shortfalls)) + 1 + gutter - draft.spacing;
  int least = shortfalls.set_map ? 0 : draft.LongestSide();
  for (const ClusterRoom& room : draft.rooms) {
    least = std::max({least, room.least.width, room.least.height});
  }
  CellNeed need = {side * side, least + gutter};
  // The path need not cross the cluster that it starts in.
  if (draft.first_step > 0) {
    need.crossable = CrossableTiles(draft, shortfalls) + gutter - draft.spacing;
  }
  return need;
}

// The part of a cell that a cluster builds on: all but the gutter, unless that is far too much.
Rect GroundIn(const Rect& cell, const CellNeed& need, int area, const ClusterDraft& draft,
              int gutter, Random& random) {
  const Rect usable = {cell.x, cell.y, cell.width - gutter, cell.height - gutter};
  const int pad = draft.spacing;
  if (int64_t{usable.width + pad} * (usable.height + pad) * kFullCellPerThousand <
      int64_t{area} * 1000) {
    return usable;
  }
  const int wished = SquareRoot(area) * random.Within(kGroundWidthPercent) / 100 - pad;
  const int longest = draft.LongestSide();
  Rect ground = usable;
  ground.width =
      std::min(usable.width, std::max({std::min(wished, need.crossable - gutter), longest,
                                       area / (usable.height + pad) + 1 - pad}));
  ground.height = std::min(usable.height, std::max(longest, area / (ground.width + pad) + 1 - pad));
  const auto near_middle = [&](int spare, int size) {
    const int play = std::min(spare, size / 2) / 2;
    return spare / 2 + random.Between(-play, play);
  };
  ground.x += near_middle(usable.width - ground.width, ground.width);
  ground.y += near_middle(usable.height - ground.height, ground.height);
  return ground;
}

}  // namespace

std::optional<Rect> LayOutGrounds(const MapSpec& map, const Shortfalls& shortfalls,
                                  std::vector<ClusterDraft>& drafts, Random& random) {
  const int gutter = std::ranges::max_element(drafts, {}, &ClusterDraft::gutter)->gutter;
  std::vector<CellNeed> needs;
  needs.reserve(drafts.size());
  for (const ClusterDraft& draft : drafts) {
    needs.push_back(NeedOf(draft, gutter, shortfalls));
  }

  // Bands run along the longer side of a set map.
  bool turned = map.width && (!map.height || *map.height > *map.width);
  std::optional<int> length = turned ? map.height : map.width;
  std::optional<int> breadth = turned ? map.width : map.height;
  for (std::optional<int>* side : {&length, &breadth}) {
    if (!*side) continue;
    if (**side <= 2 * kBorder) return std::nullopt;
    **side += gutter - 2 * kBorder;
  }

  const BandedCells bands = CutBands(needs, length, breadth, random.Within(kMapAspectPercent));
  if (bands.length > length.value_or(kEndless) || bands.breadth > breadth.value_or(kEndless)) {
    return std::nullopt;
  }

  if (!length && !breadth) {
    turned = bands.length * 100 < bands.breadth * random.Within(kTurnBelowPercent);
  }

  // A side that is not set has a gutter's play at both ends, for the clusters to relax into.
  const Point whole = {length.value_or(bands.length + 2 * gutter) - gutter,
                       breadth.value_or(bands.breadth + 2 * gutter) - gutter};
  const auto placed = [&](Rect rect) {
    rect = TransposedIf(turned, rect);
    return Rect{rect.x + kBorder, rect.y + kBorder, rect.width, rect.height};
  };
  const bool from_right = random.Chance(50);
  const bool from_bottom = random.Chance(50);
  for (int i = 0; i < Count(drafts); ++i) {
    const int area = GroundArea(drafts[i], shortfalls);
    Rect ground = GroundIn(bands.cells[i], needs[i], area, drafts[i], gutter, random);
    ground.x += (whole.x + gutter - bands.length) / 2;
    ground.y += (whole.y + gutter - bands.breadth) / 2;
    if (from_right) ground.x = whole.x - ground.right();
    if (from_bottom) ground.y = whole.y - ground.bottom();
    drafts[i].ground = placed(ground);
  }
  return placed({0, 0, whole.x, whole.y});
}

}  // namespace undercroft
