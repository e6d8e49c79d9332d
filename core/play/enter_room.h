// Plays one action of one actor. It reads only the dungeon, never a recipe.
#pragma once

#include <functional>
#include <memory>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/play/action.h"
#include "core/play/playable.h"
#include "core/play/progress.h"

namespace undercroft {

// Gives a floor of the same run by its number.
using FloorSource = std::function<absl::StatusOr<std::shared_ptr<const Playable>>(int floor)>;

// Changes `progress` only if the action is accepted. An illegal move is a refusal in the outcome;
// the status is for a bad request: those of CheckProgress, and INVALID_ARGUMENT for a bad actor's
// name, charges or radius, or a command that names what the dungeon lacks.
// `floors` is asked only for stairs that the party may take. From then on, play the floor it gave.
absl::StatusOr<Outcome> EnterRoom(const Playable& playable, absl::string_view actor,
                                  const Action& action, Progress& progress, bool with_delta = false,
                                  const FloorSource& floors = nullptr);

}  // namespace undercroft
