#include "core/layout/clusters/gather.h"

#include <algorithm>

#include "core/layout/clusters/relaxation.h"

namespace undercroft {
namespace {

// Of relaxation. A cluster that is still jammed after them goes back to where it was.
constexpr int kRounds = 12;
// A cluster that is pushed farther goes back too, so that only near pairs need to be kept apart.
constexpr int kMostGuttersStrayed = 2;

// Up to a gutter inward on each axis: two thirds of one, give or take a third. That closes the
// holes between clusters and hides their bands.
Point InwardShift(const ClusterDraft& draft, Point middle, Random& random) {
  const int third = draft.gutter / 3;
  Point by = Sign(middle - draft.ground.center()) * (2 * third);
  by.x += random.Between(-third, third);
  by.y += random.Between(-third, third);
  return by;
}

Rect Moved(const Rect& rect, Point by) {
  return {rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

void Shift(ClusterDraft& draft, Point by) {
  draft.ground = Moved(draft.ground, by);
  for (ClusterRoom& room : draft.rooms) room.box = Moved(room.box, by);
}

// The pairs of clusters that could meet if neither strays more than `stray` tiles.
std::vector<Clearance> NearPairs(const std::vector<ClusterDraft>& drafts, int stray,
                                 WorkMeter& meter) {
  std::vector<Clearance> pairs;
  for (int b = 1; b < Count(drafts) && meter.Spend(b); ++b) {
    for (int a = 0; a < b; ++a) {
      const int gap = std::max(drafts[a].gutter, drafts[b].gutter);
      if (Gap(drafts[a].ground, drafts[b].ground) < gap + 2 * stray) pairs.push_back({a, b, gap});
    }
  }
  return pairs;
}

}  // namespace

void GatherClusters(std::vector<ClusterDraft>& drafts, const Rect& bounds, Random& random,
                    WorkMeter& meter) {
  int stray = 0;
  std::vector<Rect> hulls;
  for (ClusterDraft& draft : drafts) {
    draft.ground = draft.rooms[0].box;
    for (const ClusterRoom& room : draft.rooms) draft.ground = Hull(draft.ground, room.box);
    const Point by = InwardShift(draft, bounds.center(), random);
    hulls.push_back(MovedInside(Moved(draft.ground, by), bounds));
    stray = std::max(stray, kMostGuttersStrayed * draft.gutter);
  }
  const std::vector<Clearance> pairs = NearPairs(drafts, stray, meter);
  PushApart(absl::MakeSpan(hulls), pairs, bounds, kRounds, meter);

  // Clusters that strayed or are still jammed go back to their grounds, which are known to be
  // clear.
  for (int i = 0; i < Count(drafts); ++i) {
    if (!drafts[i].ground.Grown(stray).Contains(hulls[i])) hulls[i] = drafts[i].ground;
  }
  for (bool jammed = true; jammed && meter.Spend(Count(pairs));) {
    jammed = false;
    for (const auto& [a, b, gap] : pairs) {
      if (Gap(hulls[a], hulls[b]) >= gap) continue;
      jammed = true;
      hulls[a] = drafts[a].ground;
      hulls[b] = drafts[b].ground;
    }
  }
  for (int i = 0; i < Count(drafts); ++i) {
    Shift(drafts[i], {hulls[i].x - drafts[i].ground.x, hulls[i].y - drafts[i].ground.y});
  }
}

Rect CloseMap(const MapSpec& map, std::vector<ClusterDraft>& drafts) {
  Rect bounds = drafts[0].ground;
  for (const ClusterDraft& draft : drafts) bounds = Hull(bounds, draft.ground);
  bounds = bounds.Grown(kBorder);
  const Point by = {map.width ? 0 : -bounds.x, map.height ? 0 : -bounds.y};
  const Rect whole = {0, 0, map.width.value_or(bounds.width), map.height.value_or(bounds.height)};
  for (ClusterDraft& draft : drafts) {
    Shift(draft, by);
    for (Rect& box : draft.scattered) box = MovedInside(Moved(box, by), whole);
  }
  return whole;
}

}  // namespace undercroft
