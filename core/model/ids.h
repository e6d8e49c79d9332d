// Indexes into the sites and the plan.
#pragma once

#include <cstdint>

#include "core/base/id.h"

namespace undercroft {

using SiteId = Id<struct SiteTag>;
using CandidateId = Id<struct CandidateTag>;
using RoomId = Id<struct RoomTag>;
using LinkId = Id<struct LinkTag>;
using KeyId = Id<struct KeyTag>;

// A room or a link as a dungeon numbers it: from 1, the rooms first. 0 is neither.
using OwnerId = int32_t;

}  // namespace undercroft
