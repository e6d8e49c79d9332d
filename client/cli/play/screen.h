// Draws a walk as lines of text, which are safe to print.
#pragma once

#include <string>
#include <vector>

#include "client/cli/play/walk.h"
#include "core/base/geometry.h"

namespace undercroft {

// A whole screen: the map round the player, the room's exits, the party, the log and the keys.
std::vector<std::string> DrawScreen(const Walk& walk, int columns, int rows, bool colour);

// The known map and the party, with no colour.
std::vector<std::string> DrawSummary(const Walk& walk);

// One line on how far the player got.
std::string Verdict(const Walk& walk);

}  // namespace undercroft
