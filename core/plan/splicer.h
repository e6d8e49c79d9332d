// Splices the flows that productions offer into the path, while its rooms get their roles. The
// flow's shortest way takes the next steps, and its other arcs are closed at once over free sites.
#pragma once

#include <map>

#include "core/base/random.h"
#include "core/plan/arc_search.h"
#include "core/plan/draft.h"
#include "core/plan/splice_pattern.h"

namespace undercroft {

class Splicer {
 public:
  Splicer(Random& random, Draft& draft) : random_(random), draft_(draft), search_(random, draft) {}

  // Draws whether a flow comes next, after the room before `step`, and splices it if it fits. Few
  // places suit one, so where none fits, the flows get another try at the next steps.
  // Returns the first step that is not settled, which is `step` if nothing was spliced.
  int Propose(int step);

 private:
  const SplicePattern& PatternOf(FlowId flow);
  bool CountsAllow(FlowId id);
  int TryAt(int step, FlowId id);

  Random& random_;
  Draft& draft_;
  ArcSearch search_;
  std::map<FlowId, SplicePattern> patterns_;
  SpliceSites sites_;
  bool waiting_ = false;  // Whether a flow is due, and has found no place yet.
};

}  // namespace undercroft
