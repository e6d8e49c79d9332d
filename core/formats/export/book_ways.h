// The ways out of each room, in words.
#pragma once

#include <string>
#include <vector>

#include "core/base/work_meter.h"
#include "core/formats/export/gates.h"
#include "core/formats/export/theme.h"
#include "core/model/dungeon.h"

namespace undercroft::picture::book {

// By room id: HTML such as "North, door to 6. East, passage to 9.", clockwise from the north.
std::vector<std::string> WaysOut(const Dungeon& dungeon, const Owners& owners,
                                 const std::vector<KeyStyle>& keys, WorkMeter& meter);

}  // namespace undercroft::picture::book
