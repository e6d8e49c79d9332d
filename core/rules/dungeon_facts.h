// The facts of a finished dungeon.
#pragma once

#include "core/model/dungeon.h"
#include "core/recipe/recipe.h"
#include "core/rules/facts.h"

namespace undercroft {

struct DungeonFacts {
  Facts facts;                       // It points into the dungeon.
  IdVector<RoomId, OwnerId> owners;  // Each room's id in the dungeon.
};

// Takes a dungeon that keeps the first seven guarantees. Names that the recipe does not know match
// nothing. `rules` are those that will be read.
DungeonFacts FactsOf(const Recipe& recipe, absl::Span<const Rule> rules, const Dungeon& dungeon);

}  // namespace undercroft
