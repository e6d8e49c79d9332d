#include "core/layout/grid/lures.h"

#include <algorithm>

namespace undercroft {
namespace {

constexpr int kMostRibs = 4;     // Ways to far ends: a star has three arms off its spine.
constexpr int kShortestRib = 3;  // Cells. Any branch gets as far as a shorter one.
// Links of depth. It outweighs a link's random draw, so that branches go to telling cells first.
constexpr int kWorthOfTelling = 9;
// The same, against cells that do not touch a telling one. They are for when the rest are blocked.
constexpr int kCostOfFringe = 6;

// Returns the cell that is farthest from all the telling ones.
int WalkFromTelling(const Ground& ground, const std::vector<Lure>& lures, Walk<int>& walk) {
  walk.Restart();
  for (int index = 0; index < Count(lures); ++index) {
    if (lures[index].aside == 0) walk.Reach(index);
  }
  ground.Flood(walk);
  return walk.reached().back();
}

}  // namespace

std::vector<Lure> FindLures(const Ground& ground, absl::Span<const Point> guide) {
  std::vector<Lure> lures(ground.uses.size());
  for (const LakeCells& lake : ground.lakes) {
    for (const Point cell : lake.cells) {
      ground.ForEachBeside(ground.IndexOf(cell), [&](int index) { lures[index].aside = 0; });
    }
  }
  if (ground.spine.empty()) return lures;
  for (const Point cell : ground.spine) lures[ground.IndexOf(cell)].aside = 0;
  Walk<int> walk(ground.uses.size());
  for (const Point cell : guide) walk.Reach(ground.IndexOf(cell));
  ground.Flood(walk);
  for (const int index : walk.reached()) lures[index].steps = walk.DistanceTo(index);

  int end = WalkFromTelling(ground, lures, walk);
  for (int rib = 0; rib < kMostRibs && walk.DistanceTo(end) >= kShortestRib; ++rib) {
    for (; lures[end].aside != 0; end = ground.StepBack(walk, end)) lures[end].aside = 0;
    end = WalkFromTelling(ground, lures, walk);
  }
  for (const int index : walk.reached()) lures[index].aside = walk.DistanceTo(index);
  return lures;
}

// A branch that leads straight away from the path is forgiven all its depth.
int DepthForgiven(Lure one, Lure other) {
  const int aside = std::max(one.aside, other.aside);
  const int away = std::min(one.steps, other.steps);
  if (aside == 0) return away + kWorthOfTelling;
  return aside == 1 || aside == kEndless ? away : away - kCostOfFringe;
}

}  // namespace undercroft
