// What fills the rooms: enemies, hazards, loot, props and quests.
#pragma once

#include <string>

#include "core/base/vocabulary.h"
#include "core/recipe/names.h"

namespace undercroft {

// Anything that a `content` rule can name.
struct EntityKind {
  std::string name;
  Category category = Category::kProp;
  Properties properties;
};

struct RolePopulation {};

struct Population {
  int depth = 1;
  int players = 1;
};

}  // namespace undercroft
