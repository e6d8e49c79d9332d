// The settings that a flow as the whole dungeon cannot honour.
#pragma once

#include "core/formats/recipe/tree/fields.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// `path.flow` is set, and its flows are well formed.
void CheckSettingsBesideFlow(const Fields& top, const Recipe& recipe);

}  // namespace undercroft
