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

void Shift(ClusterDraft& draft, Point by) {
  draft.ground = Moved(draft.ground, by);
  for (ClusterRoom& room : draft.rooms) room.box = Moved(room.box, by);
  for (Rect& box : draft.outworks) box = Moved(box, by);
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

bool TrimGrounds(std::vector<ClusterDraft>& drafts) {
  for (ClusterDraft& draft : drafts) {
    Rect hull;
    for (const ClusterRoom& room : draft.rooms) {
      if (room.plot != PlotUse::kGate) hull = hull.empty() ? room.box : Hull(hull, room.box);
    }
    if (hull.empty() && !draft.outworks.empty()) hull = draft.outworks.front();  // A set entry.
    if (hull.empty()) return false;
    draft.ground = Intersection(draft.ground, hull);
  }
  return true;
}

void GatherClusters(std::vector<ClusterDraft>& drafts, const Rect& bounds, Random& random,
                    WorkMeter& meter) {
  int stray = 0;
  std::vector<Rect> hulls;
  for (ClusterDraft& draft : drafts) {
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

void CloseMap(std::vector<ClusterDraft>& drafts, Land& land) {
  Rect bounds = drafts[0].ground;
  for (const ClusterDraft& draft : drafts) bounds = Hull(bounds, draft.Extent().Grown(kBorder));
  for (const Rect& rect : land.kept) bounds = Hull(bounds, rect.Grown(1));
  const Point by = {land.fixed_width ? 0 : -bounds.x, land.fixed_height ? 0 : -bounds.y};
  if (!land.fixed_width) land.map.width = bounds.width;
  if (!land.fixed_height) land.map.height = bounds.height;
  for (ClusterDraft& draft : drafts) {
    Shift(draft, by);
    for (Rect& box : draft.scattered) box = MovedInside(Moved(box, by), land.map);
  }
  for (Bed& bed : land.beds) bed.Shift(by);
  for (Rect& rect : land.shut) rect = Moved(rect, by);
}

}  // namespace undercroft
