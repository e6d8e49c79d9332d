// The tiles that the chosen candidates' corridors will take, so that no two of them touch.
#pragma once

#include <vector>

#include "core/base/bit_grid.h"
#include "core/layout/sites.h"

namespace undercroft {

class ReservedCorridors {
 public:
  explicit ReservedCorridors(const Sites& sites)
      : sites_(sites), taken_(sites.width, sites.height) {
    order_.reserve(2 * sites.sites.size());
  }

  bool Free(CandidateId id) const {
    bool free = true;
    ForEachRect(id, [&](const Rect& rect) { free = free && !taken_.Any(rect.Grown(1)); });
    return free;
  }
  void Take(CandidateId id) {
    ForEachRect(id, [&](const Rect& rect) { taken_.Set(rect); });
    order_.push_back(id);
  }
  // Takes the corridor if it is free, and returns whether it was.
  bool TryTake(CandidateId id) {
    if (!Free(id)) return false;
    Take(id);
    return true;
  }

  // How many are taken. UndoTo gives back the latest until that many are left.
  size_t size() const { return order_.size(); }
  void UndoTo(size_t size) {
    for (; order_.size() > size; order_.pop_back()) {
      ForEachRect(order_.back(), [&](const Rect& rect) { taken_.Clear(rect); });
    }
  }

 private:
  template <typename Visit>
  void ForEachRect(CandidateId id, Visit visit) const {
    const Candidate& candidate = sites_.candidates[id];
    const Polyline& route = candidate.route;
    if (candidate.width > 1) return ForEachCorridorRect(route, candidate.width, visit);
    // One tile across, its ends are flat already.
    const Point* end = route.data() + route.size() - 1;
    for (const Point* at = route.data(); at != end; ++at)
      ForEachSegmentRect(at[0], at[1], 1, visit);
  }

  const Sites& sites_;
  BitGrid taken_;
  std::vector<CandidateId> order_;
};

}  // namespace undercroft
