// The roles that a flow can bring into a dungeon.
#pragma once

#include "core/recipe/recipe.h"

namespace undercroft {

// Calls `visit(RoleId)` for its rooms, and for those of the productions that its stretches name. A
// role may come more than once.
template <typename Visit>
void ForEachRoleOf(const Flow& flow, const Recipe& recipe, Visit visit) {
  for (const FlowRoom& room : flow.rooms) {
    if (room.role.valid()) visit(room.role);
  }
  for (const FlowLink& link : flow.links) {
    if (!link.through || !link.through->production.valid()) continue;
    for (const Phrase& phrase : recipe.productions[link.through->production].phrases) {
      for (const PhraseRoom& room : phrase.rooms) visit(room.role);
    }
  }
}

}  // namespace undercroft
