// Sites on no map, for a sketch: a skeleton's own, and spare ones for whatever may be added to it.
#pragma once

#include "core/base/random.h"
#include "core/layout/sites.h"
#include "core/plan/draft.h"
#include "core/plan/skeleton.h"

namespace undercroft {

class SketchSites {
 public:
  // With space for `rooms` side rooms, and some more for the rules, and for `loops` further loops.
  SketchSites(const Recipe& recipe, const Skeleton& skeleton, int rooms, int loops, Random& random);

  Sites& sites() { return sites_; }

  // Closes up to `count` loops in a draft of these sites, each of which leaves it planar. Returns
  // how many.
  int CloseLoops(int count, Random& random, Draft& draft);

 private:
  CandidateId AddCandidate(SiteId a, SiteId b, Random& random);
  bool CloseLoopAt(RoomId room, bool needed, Random& random, Draft& draft);

  Sites sites_;
  CandidateId next_blank_;  // The candidates from here on join nothing yet.
};

bool IsPlanar(const Draft& draft);

}  // namespace undercroft
