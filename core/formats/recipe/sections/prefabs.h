// The keys of `prefabs`, and what they mean for the roles that list them.
#pragma once

#include "core/formats/recipe/tree/fields.h"
#include "core/recipe/recipe.h"

namespace undercroft {

inline constexpr NameKind kPrefabNames = {"prefab"};

void ReadPrefabs(Fields& top, Recipe& recipe);

// Once a role's lists are read: finds its large prefabs, and the size of one that has no shapes.
void SizeForPrefabs(const Recipe& recipe, RoleArchitecture& role);

// Refuses a role that must have more rooms than its prefabs have uses, once all has been read.
void CheckPrefabUses(const Fields& top, const Recipe& recipe);

}  // namespace undercroft
