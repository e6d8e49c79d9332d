// The book's pictures. Each function returns HTML with an SVG in it, sized for print.
#pragma once

#include <string>
#include <vector>

#include "core/formats/export/scenery.h"
#include "core/formats/export/theme.h"
#include "core/model/dungeon.h"

namespace undercroft::picture::book {

// The game master's map with its rooms numbered, and its legend.
std::string Overview(const Dungeon& dungeon, const Scenery& scenery, WorkMeter& meter);

// As large as a page allows.
std::string PlayersMap(const Dungeon& dungeon, WorkMeter& meter);

// What stands for an entity on a close-up, and beside its name in the text.
struct Token {
  Point at;
  std::string text;
  Color color = 0;
};

// One room, large enough for its tokens to be read.
std::string CloseUp(const Room& room, const Scenery& scenery, const std::vector<KeyStyle>& keys,
                    const std::vector<Token>& tokens, WorkMeter& meter);

}  // namespace undercroft::picture::book
