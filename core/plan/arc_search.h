// Finds free sites for the rooms of a spliced flow that lie off the path. It is a depth-first
// search along each arc, which leaves out the sites that are too far from where the arc must end.
#pragma once

#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "core/base/random.h"
#include "core/base/walk.h"
#include "core/plan/draft.h"
#include "core/plan/splice_pattern.h"

namespace undercroft {

// Where the rooms of a flow stand.
struct SpliceSites {
  std::vector<SiteId> rooms;
  // By link: the sites of its two rooms and of the stretch between, from the link's `from`.
  std::vector<absl::InlinedVector<SiteId, 10>> links;
};

class ArcSearch {
 public:
  ArcSearch(Random& random, const Draft& draft);

  // `sites` has the rooms of the pattern's way. Fills in the rest and calls `build`, until that
  // returns true or the search has had its share of steps.
  bool Run(const Flow& flow, const SplicePattern& pattern, SpliceSites& sites,
           absl::FunctionRef<bool()> build);

 private:
  using Neighbours = absl::InlinedVector<SiteId, 12>;

  bool StartLeg(int index);
  bool Extend(int index, int wished_rooms);
  bool EndLeg(int index, SiteId site);
  void MeasureFromTarget(int index);
  Neighbours NeighboursOf(SiteId site) const;
  bool IsFree(SiteId site) const;
  bool MayStep(const Leg& leg, SiteId to, bool last) const;
  bool IsShortcut(const Leg& leg, int links) const;

  Random& random_;
  const Draft& draft_;
  RuleSet cluster_minimums_ = 0;
  std::vector<Walk<SiteId>> from_target_;  // By leg.
  // Of the run in hand.
  const Flow* flow_ = nullptr;
  const SplicePattern* pattern_ = nullptr;
  SpliceSites* sites_ = nullptr;
  const absl::FunctionRef<bool()>* build_ = nullptr;
  std::vector<SiteId> taken_;
  int steps_left_ = 0;
};

}  // namespace undercroft
