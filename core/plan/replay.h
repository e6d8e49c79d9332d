// Plays a skeleton into a draft, under the rules: once to sketch it, and again on its map.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "core/base/random.h"
#include "core/plan/draft.h"
#include "core/plan/skeleton.h"

namespace undercroft {

// Adds the rooms, the links, and the roles, gates and keys that the flow draws. Returns false if
// those alone break a rule.
bool DrawSkeleton(const Skeleton& skeleton, Draft& draft);

// Then gives the generated rooms their roles, and the links their kinds. A room keeps its sketched
// role unless a rule objects. `wishes` gets what each link's phrase asks of it.
bool CastSkeleton(const Skeleton& skeleton, Random& random, Draft& draft,
                  IdVector<LinkId, LinkWish>& wishes);

// The draft's last veto, as a sentence that names the flow, the rule and the room.
std::string ExplainVeto(const Skeleton& skeleton, const Draft& draft);

// The `critical_path` pass of a whole flow: both steps, on the sites that were made for it.
absl::Status ReplayFlow(const Skeleton& skeleton, Random random, Draft& draft);

// Its `branches` pass. Where the recipe sets no number of side rooms, only the rules and the locks
// add any.
absl::Status GrowSideRooms(Random random, Draft& draft);

}  // namespace undercroft
