// Draws a game as lines of text, which are safe to print.
#pragma once

#include <string>
#include <vector>

#include "client/cli/play/game.h"
#include "core/base/geometry.h"

namespace undercroft {

// A whole screen: the map round the player, the room's exits, the party, the log and the keys.
std::vector<std::string> DrawScreen(const Game& game, int columns, int rows, bool colour);

// The known map and the party, with no colour.
std::vector<std::string> DrawSummary(const Game& game);

// One line on how far the player got.
std::string Verdict(const Game& game);

}  // namespace undercroft
