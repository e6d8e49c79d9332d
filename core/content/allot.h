// The end of the plan: decides everything that a dungeon must hold, so that placing it cannot fail.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/base/random.h"
#include "core/model/effort.h"
#include "core/plan/plan.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Entities that the rules cannot tell apart.
struct ContentClass {
  Category category = Category::kProp;
  RuleSet rules = 0;  // The `content` rules that count them.
  friend auto operator<=>(const ContentClass&, const ContentClass&) = default;
};

// One entity that a rule's minimum demands. Which kind of the class it is, is decided later.
struct Demand {
  RoomId room;
  ContentClass content;
};

// A quest's step or a skill room. Exactly one of `quest` and `skill` is an index; the other is -1.
struct Station {
  RoomId room;
  int quest = -1;
  int step = 0;  // From 0.
  int skill = -1;
};

inline const InteractionSpec& InteractionOf(const Population& population, const Station& station) {
  return station.quest >= 0 ? population.quests[station.quest].steps[station.step]
                            : population.skills[station.skill].interaction;
}

struct Allotment {
  std::vector<Station> stations;  // By rising room.
  std::vector<Demand> demands;
  int spawn_tiles = 0;
};

// Chooses the quest and skill rooms, meets every `content` rule's minimum within every maximum, and
// sets each room's `floor_needed`. No table's weights or habitats, nor depth or players, affect it.
// Fails with ABORTED where another attempt may do better, blaming a rule in `effort.unpaid`, or
// with INVALID_ARGUMENT where none can.
absl::StatusOr<Allotment> AllotContent(const Recipe& recipe, const Seed& seed, int attempt,
                                       Plan& plan, Effort& effort);

}  // namespace undercroft
