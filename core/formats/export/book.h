// The keyed book: all that a game master needs to run a dungeon, as one HTML page for print.
#pragma once

#include <string>

#include "core/base/work_meter.h"
#include "core/formats/export/descriptions.h"
#include "core/model/dungeon.h"

namespace undercroft::picture {

// The page loads nothing and runs nothing.
std::string WriteBook(const Dungeon& dungeon, const Descriptions& descriptions, WorkMeter& meter);

}  // namespace undercroft::picture
