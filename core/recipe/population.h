// What fills the rooms: enemies, hazards, loot, props, quests and skill rooms.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/bounds.h"
#include "core/base/vocabulary.h"
#include "core/model/gameplay.h"
#include "core/recipe/names.h"
#include "core/recipe/rule.h"

namespace undercroft {

// Anything that a `content` rule can name.
struct EntityKind {
  std::string name;
  Category category = Category::kProp;
  Properties properties;
};

// Where something may turn up. Every part must match.
struct Habitat {
  LabelSet is;  // Any of them; empty for no condition.
  LabelSet is_not;
  std::optional<bool> water;  // Whether the room has water; unset for either.
  Bounds depth;
  Bounds tension;
  TerrainSet terrain = 0;  // The tile has any of them; empty for no condition.
  TerrainSet beside = 0;   // One of the four tiles next to it has.

  bool names_terrain() const { return (terrain | beside) != 0; }
};

// `growth.<name>`: patches of a terrain on plain floor.
struct Growth {
  std::string name;
  TerrainId terrain;
  Habitat habitat;         // The rooms that it grows in. `beside` is where a patch starts.
  int chance = 100;        // Percent of dungeons.
  int share = 25;          // Percent of those rooms in which a patch starts.
  Bounds size = {15, 60};  // Tiles of a patch, as far as there is floor.
};

// Where in its room something stands.
enum class Spot : uint8_t {
  kAnywhere,
  kWall,
  kCorner,
  kFocus,
  kWay,  // Between two of the room's doorways.
  kWater,
};

struct Follower {
  int entry = 0;  // Into the bestiary.
  Bounds count = {1, 1};
};

// A line of `bestiary`, `hazards`, `loot` or `props`.
struct TableEntry {
  EntityKindId kind;
  int weight = 10;  // 0: only as a follower, or where a rule demands it.
  Habitat habitat;
  Spot spot = Spot::kAnywhere;
  Bounds group = {1, 1};  // How many stand together.
  // The rest is for the bestiary.
  int cost = 1;
  bool boss = false;  // Leads the fight where the tactic is `boss`, and turns up nowhere else.
  std::vector<Follower> followers;
  std::vector<int> lives_with;  // Sorted; whom it names, and who names it.

  // Whether only some kinds of tile will do for it.
  bool tied() const { return spot == Spot::kWater || habitat.names_terrain(); }
};
using Table = std::vector<TableEntry>;  // By name.

// The percent of a role's rooms that get enemies, hazards, loot or props.
struct Chances {
  int usual = 0;
  // Where set, these stand in for it: in a room with one link that holds no key or quest's thing,
  // and in a room that holds a key or a lever.
  std::optional<int> dead_end;
  std::optional<int> key;
};

// `roles.<name>.hazards`, `.loot` and `.props`.
struct Fill {
  Chances chances;
  Bounds draws = {1, 1};  // From the table.
};

struct RolePopulation {
  Chances enemy_chances;
  int enemy_budget = 100;  // Percent of the usual budget.
  Tactic tactic = Tactic::kRoam;
  Fill hazards;
  Fill loot;
  Fill props;
  int skill_chance = 0;  // Percent of the rooms that are skill rooms.
};

// `content.budget`: what a room's enemies may cost together.
struct BudgetSpec {
  int calm = 2;         // At tension 0, for one player at depth 1.
  int tense = 10;       // At tension 100.
  int per_depth = 20;   // Percent more for each depth after the first.
  int per_player = 50;  // Percent more for each player after the first.
  int dense = 200;      // Percent of the usual, in rooms tagged `dense`.
};

// A quest's step or a skill's obstacle: a thing in a room, and what using it does. The selectors
// have no `before`, `after` or `near`.
struct InteractionSpec {
  EntityKindId thing;
  Selector rooms;
  Selector prefer;  // Among those, where there is one.
  std::vector<std::string> needs;
  std::vector<Effect> effects;
};

// `quests.<name>`.
struct QuestSpec {
  std::string name;
  std::string description;
  int chance = 100;       // Percent of dungeons.
  bool optional = false;  // Left out where it finds no rooms, rather than failing the attempt.
  std::vector<InteractionSpec> steps;
  Properties properties;
};

// `skills.<name>`.
struct SkillSpec {
  Skill skill;
  int weight = 10;
  Repeat repeat = Repeat::kOnce;
  InteractionSpec interaction;
};

struct Population {
  int depth = 1;
  int players = 1;
  BudgetSpec budget;
  LabelSet dense;  // The tags `dense` and `safe`, where the recipe declares them.
  LabelSet safe;
  Table bestiary;
  Table hazards;
  Table loot;
  Table props;
  std::vector<Growth> growth;  // By name.

  std::vector<QuestSpec> quests;  // By name.
  std::vector<SkillSpec> skills;  // By name.
  // `play`.
  FogMode fog = FogMode::kRoom;
  Bounds spawn_tiles = {1, 8};  // As many as the entry has floor for.
  int min_skill_rooms = 0;      // Made up from any rooms that skills and rules allow.
};

}  // namespace undercroft
