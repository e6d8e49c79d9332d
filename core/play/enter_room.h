// Plays one action of one actor. It reads only the dungeon, never a recipe.
#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/play/action.h"
#include "core/play/playable.h"
#include "core/play/progress.h"

namespace undercroft {

// Changes `progress` only if the action is accepted. An illegal move is a refusal in the outcome;
// the status is for a bad request: those of CheckProgress, and INVALID_ARGUMENT for a bad actor's
// name, charges or radius, or a command that names what the dungeon lacks.
absl::StatusOr<Outcome> EnterRoom(const Playable& playable, absl::string_view actor,
                                  const Action& action, Progress& progress,
                                  bool with_delta = false);

}  // namespace undercroft
