// Dungeons as text.
#pragma once

#include <string>

#include "core/base/work_meter.h"
#include "core/formats/export/scenery.h"
#include "core/model/dungeon.h"

namespace undercroft::picture {

std::string WriteAscii(const Dungeon& dungeon);
std::string WriteAscii(const Scenery& scenery, WorkMeter& meter);

// With entities, a title and a legend, coloured with the 256 ANSI colours.
std::string WriteTerminal(const Dungeon& dungeon, WorkMeter& meter);

}  // namespace undercroft::picture
