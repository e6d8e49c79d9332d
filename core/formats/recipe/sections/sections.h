// The keys of a recipe, by subject. They are read in this order; tree/fields.h says how to add one.
#pragma once

#include "core/base/work_meter.h"
#include "core/formats/recipe/tree/fields.h"
#include "core/recipe/recipe.h"

namespace undercroft {

void ReadTerrains(Fields& top, Recipe& recipe);
// Tags, roles, the path, the arc, productions, branches and locks.
void ReadGrammar(Fields& top, Recipe& recipe);
// The map, corridors and clusters.
void ReadLayout(Fields& top, Recipe& recipe);
// Shapes, prefabs and super-rooms.
void ReadArchitecture(Fields& top, Recipe& recipe);
// Features, and the map's outline and chain. After the terrains and the layout.
void ReadFeatures(Fields& top, Recipe& recipe);
// Enemies, hazards, loot and quests.
void ReadPopulation(Fields& top, Recipe& recipe);
void ReadRules(Fields& top, Recipe& recipe);
// States no key: fits what has been read to the screens layout, or refuses it.
void FitToScreens(Fields& top, Recipe& recipe);

// For the other sections: a key whose value names a terrain. It refuses one whose tile is not among
// the glyphs of `tiles`, unless that is empty.
Key ReadTerrain(Fields& fields, absl::string_view key, const Recipe& recipe,
                absl::string_view tiles, TerrainId& id, absl::string_view help);
// The same for one name or a list.
Key ReadTerrain(Fields& fields, absl::string_view key, const Recipe& recipe,
                absl::string_view tiles, TerrainSet& set, absl::string_view help);

// A part of ReadGrammar: reads `productions` and expands each into phrases.
void ReadProductions(Fields& top, Recipe& recipe);

// A part of ReadGrammar, after `locks`.
void ReadKeys(Fields& top, Recipe& recipe);

// With its stretches at their longest, and with branches.rooms. Layout takes seconds there.
inline constexpr int kMostFlowRooms = 1000;

// A part of ReadGrammar, after `keys`: reads `flows` and `path.flow`.
void ReadFlows(Fields& top, Recipe& recipe);

// What the flows need of the other sections, once all have been read.
void CheckFlows(const Fields& top, const Recipe& recipe);

// Refuses a flow that cannot be laid out, or played to its end.
void ProveFlows(const Fields& top, const Recipe& recipe, WorkMeter& meter);

// Refuses an option whose flow cannot be spliced, once the flows have been proved.
void CheckSplices(const Fields& top, const Recipe& recipe, WorkMeter& meter);

// What the grammar needs as a whole, once every section has been read.
void CheckGrammar(const Fields& top, const Recipe& recipe);

}  // namespace undercroft
