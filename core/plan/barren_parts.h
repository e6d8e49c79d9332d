// Finds the rules that no luck with the productions can meet, because they ask for a role in a part
// of the dungeon whose productions do not propose it.
#pragma once

#include <vector>

#include "core/plan/draft.h"

namespace undercroft {

// Lets those rules place their roles at once, as any rule may after attempts have failed. The draft
// has only its path, with the fixed roles. `required` is by rule.
void RequireRolesInBarrenParts(const Draft& draft, std::vector<RequiredRoles>& required);

}  // namespace undercroft
