// Puts a plan and its tiles into the form that users get.
#pragma once

#include "core/carve/canvas.h"
#include "core/model/dungeon.h"
#include "core/plan/plan.h"

namespace undercroft {

// Everything but the content, the digests and what made it.
Dungeon Assemble(const Recipe& recipe, const Plan& plan, const Canvas& canvas);

}  // namespace undercroft
