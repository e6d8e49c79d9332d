// The candidates from the rooms to free sites, lightest first, for Prim's algorithm.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/plan/draft.h"

namespace undercroft {

class Frontier {
 public:
  explicit Frontier(const Draft& draft);

  // Starts again from the rooms that exist. Those on the steps that a quota caps wait for Release.
  void Reset();
  void Release();

  // The next room and candidate to try; an invalid candidate when there is none.
  std::pair<RoomId, CandidateId> Pop();

 private:
  void Offer(RoomId id);
  int64_t PopLightest();

  const Draft& draft_;
  // A binary heap of weight * 2^32 + candidate. No two entries are equal, so nothing ties.
  std::vector<int64_t> heap_;
  int offered_ = 0;  // Rooms.
  bool holding_ = false;
};

}  // namespace undercroft
