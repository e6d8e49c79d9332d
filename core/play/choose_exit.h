// Decides which exit an actor's move takes, or why it cannot be made.
#pragma once

#include <variant>

#include "core/play/action.h"

namespace undercroft {

// An exit of `from` that the party can take now. A refusal of a target in the view's terms is the
// same for any two dungeons that look the same to the party.
std::variant<ExitId, Refusal> ChooseExit(const Playable& playable, const Progress& progress,
                                         OwnerId from, const EnterAction& enter);

}  // namespace undercroft
