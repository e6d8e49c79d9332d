// Puts a plan and its tiles into the form that users get.
#pragma once

#include "core/model/canvas.h"
#include "core/model/dungeon.h"
#include "core/model/plan.h"

namespace undercroft {

// Everything but the content, the digests and what made it.
Dungeon Assemble(const Recipe& recipe, const Plan& plan, const Canvas& canvas);

}  // namespace undercroft
