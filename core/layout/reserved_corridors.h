// The tiles that the chosen candidates' corridors will take, so that no two of them touch.
#pragma once

#include <vector>

#include "core/base/bit_grid.h"
#include "core/layout/corridor_tiles.h"
#include "core/layout/sites.h"

namespace undercroft {

class ReservedCorridors {
 public:
  explicit ReservedCorridors(const Sites& sites)
      : sites_(sites), taken_(sites.width, sites.height) {
    order_.reserve(2 * sites.sites.size());
  }

  bool Free(CandidateId id) const { return !Touches(sites_.candidates[id], taken_); }
  void Take(CandidateId id) {
    ForEachRectOf(sites_.candidates[id], [&](const Rect& rect) { taken_.Set(rect); });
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
      ForEachRectOf(sites_.candidates[order_.back()],
                    [&](const Rect& rect) { taken_.Clear(rect); });
    }
  }

 private:
  const Sites& sites_;
  BitGrid taken_;
  std::vector<CandidateId> order_;
};

}  // namespace undercroft
