// How a party's progress passes from one floor of a run to another.
#pragma once

#include <optional>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "core/play/action.h"

namespace undercroft {

// None if the party may take these stairs. The progress must have passed CheckProgress.
std::optional<Refusal> RefusalAtStairs(const Playable& playable, const Progress& progress,
                                       absl::string_view actor, const TakeStairsAction& stairs);

// Puts the present floor among `other_floors`, takes the next as it was left, and sets the party in
// the room of its stairs. A Turn on `to` must follow, which sees and enters that room.
// Fails, and changes nothing, where `to` is not the floor that the stairs lead to, or as
// CheckProgress does for what the progress holds of it.
absl::Status ChangeFloor(const Playable& from, const TakeStairsAction& stairs, const Playable& to,
                         Progress& progress);

}  // namespace undercroft
