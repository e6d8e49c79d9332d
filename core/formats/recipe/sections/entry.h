// `path.entry_at`.
#pragma once

#include "core/formats/recipe/tree/fields.h"
#include "core/recipe/recipe.h"

namespace undercroft {

void ReadEntryPoint(Fields& path, Recipe& recipe);

// Refuses a tile that the entry cannot have, once every section has been read.
void CheckEntryPoint(const Fields& top, const Recipe& recipe);

}  // namespace undercroft
