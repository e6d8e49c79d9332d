// A pass's result as a report: counts, and for an observer that wants details, a hash and a
// drawing.
#pragma once

#include "core/generate/generate.h"
#include "core/model/canvas.h"
#include "core/model/outline.h"
#include "core/model/plan.h"
#include "core/plan/draft.h"

namespace undercroft {

void AddCounts(const Outline& outline, PassReport& report);
void AddCounts(const Sites& sites, PassReport& report);
void AddCounts(const Draft& draft, PassReport& report);
void AddCounts(const Canvas& canvas, PassReport& report);
void AddCounts(const Dungeon& dungeon, PassReport& report);

void AddDetails(const Outline& outline, PassReport& report);
void AddDetails(const Sites& sites, PassReport& report);
void AddDetails(const Draft& draft, PassReport& report);
void AddDetails(const Canvas& canvas, PassReport& report);
void AddDetails(const Dungeon& dungeon, PassReport& report);

}  // namespace undercroft
