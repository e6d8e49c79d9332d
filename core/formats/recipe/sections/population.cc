// Enemies, hazards, loot and quests.
#include "core/formats/recipe/sections/sections.h"

namespace undercroft {

void ReadPopulation(Fields& top, Recipe& recipe) {
  top.Group("content", "What scales the encounters.", [&](Fields& content) {
    content.Int("depth", recipe.population.depth, {1, 100}, "How far down this floor is.");
    content.Int("players", recipe.population.players, {1, 64}, "The size of the party.");
  });
}

}  // namespace undercroft
