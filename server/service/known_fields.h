// Refuses what a newer client may send, which would otherwise get a dungeon it did not ask for.
#pragma once

#include <google/protobuf/message.h>

#include "absl/status/status.h"

namespace undercroft {

// Fails with INVALID_ARGUMENT for a field or an enum value that this version does not know. It does
// not look among the rooms, links and entities of a saved dungeon, which its digest covers.
absl::Status CheckKnownFields(const google::protobuf::Message& request);

}  // namespace undercroft
