// What a recipe says about its own parts, which a dungeon does not hold.
#pragma once

#include <map>
#include <string>

namespace undercroft {

struct Node;

// Each `description`, by the keys that lead to it, such as "roles.vault" or "quests.ring.steps.1".
// Lists count from 1. The recipe's own is under "".
using Descriptions = std::map<std::string, std::string>;

// `recipe` is LoadedRecipe::resolved.
Descriptions DescriptionsOf(const Node& recipe);

}  // namespace undercroft
