// Decides which exit an actor's move takes, or why it cannot be made.
#pragma once

#include <optional>
#include <variant>

#include "core/play/action.h"

namespace undercroft {

// An exit of `from` that the party can take now. A refusal of a target in the view's terms is the
// same for any two dungeons that look the same to the party.
std::variant<ExitId, Refusal> ChooseExit(const Playable& playable, const Progress& progress,
                                         OwnerId from, const EnterAction& enter);

// The link as an exit of `from`, whether or not the party can take it. 0 if the party knows of
// none.
ExitId KnownExit(const Playable& playable, const Progress& progress, OwnerId from, Ref link);

// Why the party cannot take an exit, if it cannot. 0 is no way.
std::optional<Refusal> RefusalAt(const Playable& playable, const Progress& progress, ExitId exit);

}  // namespace undercroft
