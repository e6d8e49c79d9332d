// Dungeons as text.
#pragma once

#include <string>

#include "core/model/dungeon.h"

namespace undercroft::picture {

std::string WriteAscii(const Dungeon& dungeon);

// With entities, a title and a legend, coloured with the 256 ANSI colours.
std::string WriteTerminal(const Dungeon& dungeon);

}  // namespace undercroft::picture
