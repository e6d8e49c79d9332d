// Makes the moves of a splice whose sites have been found.
#pragma once

#include "core/base/random.h"
#include "core/plan/arc_search.h"
#include "core/plan/draft.h"
#include "core/plan/splice_pattern.h"

namespace undercroft {

// Returns the first step after those that it settled, or 0 if a rule or the space refuses it. It
// may then leave a part of itself behind: call it within Try.
int BuildSplice(FlowId flow, const SplicePattern& pattern, const SpliceSites& sites, Random& random,
                Draft& draft);

}  // namespace undercroft
