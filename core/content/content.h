// The `content` pass: keys, quests, enemies, hazards, loot and props.
#pragma once

#include "core/base/random.h"
#include "core/base/work_meter.h"
#include "core/carve/canvas.h"
#include "core/model/dungeon.h"
#include "core/plan/plan.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Sets the dungeon's entities, spawn tiles, exit point, gameplay and its rooms' encounters.
// `dungeon.rooms` must be in the plan's order, and each room must have `floor_needed` tiles of
// ground. No entity stands next to another owner's tile while its room has other ground left,
// unless a prefab marks the place. With more `content.players`, the entities begin with the same
// ones. The canvas is left without its owners.
void PlaceContent(const Recipe& recipe, const Plan& plan, Canvas& canvas, const Seed& seed,
                  WorkMeter& meter, Dungeon& dungeon);

}  // namespace undercroft
