// A pass's result as a report: counts, and for an observer that wants details, a hash and a
// drawing.
#pragma once

#include "core/carve/canvas.h"
#include "core/generate/generate.h"
#include "core/layout/room_counts.h"
#include "core/plan/draft.h"
#include "core/plan/plan.h"

namespace undercroft {

void AddCounts(const RoomCounts& counts, PassReport& report);
void AddCounts(const Sites& sites, PassReport& report);
void AddCounts(const Draft& draft, PassReport& report);
void AddCounts(const Canvas& canvas, PassReport& report);
void AddCounts(const Dungeon& dungeon, PassReport& report);

void AddDetails(const RoomCounts& counts, PassReport& report);
void AddDetails(const Sites& sites, PassReport& report);
void AddDetails(const Draft& draft, PassReport& report);
void AddDetails(const Canvas& canvas, PassReport& report);
void AddDetails(const Dungeon& dungeon, PassReport& report);

}  // namespace undercroft
