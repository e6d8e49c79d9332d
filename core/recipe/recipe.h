// A compiled recipe: checked, with every name interned. It is immutable and shared by threads.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/model/role_traits.h"
#include "core/model/terrain.h"
#include "core/recipe/architecture.h"
#include "core/recipe/flow.h"
#include "core/recipe/grammar.h"
#include "core/recipe/keys.h"
#include "core/recipe/layout.h"
#include "core/recipe/names.h"
#include "core/recipe/population.h"
#include "core/recipe/rule.h"

namespace undercroft {

// `roles.<name>`.
struct Role {
  std::string name;
  LabelSet labels;                // Its own label and its tags.
  std::vector<std::string> tags;  // Sorted.
  int tension = 0;                // Added to the arc's curve.
  bool dead_end = false;          // Off the path it has one link only.
  RoleTraits traits;
  RoleArchitecture architecture;
  RolePopulation population;
  Properties properties;
};

struct RunSpec;  // In run.h.

// Where a floor lies in its run.
struct FloorPlace {
  int number = 0;  // From 1; 0 for a dungeon that is no floor of a run.
  int count = 0;
  std::optional<Point> stairs;  // Where its entry point is in the run. Unset: its origin is 0, 0.
};

struct Recipe {
  // What a dungeon records of its making. None of them decides anything.
  std::string name;
  std::string description;
  std::vector<std::string> overrides;
  std::string fingerprint;

  std::vector<std::string> labels;
  IdVector<RoleId, Role> roles;
  RoleId entry;  // The ends of the path, which every recipe declares.
  RoleId exit;
  IdVector<TerrainId, Terrain> terrains;
  TerrainId door;  // The two that every recipe has.
  TerrainId scenery;

  PathSpec path;
  std::vector<Phase> arc;  // By rising `until`; the last is 100.
  IdVector<ProductionId, Production> productions;
  IdVector<FlowId, Flow> flows;
  BranchSpec branches;
  LockSpec locks;
  std::vector<KeySpec> keys;  // By name.
  std::vector<Rule> rules;

  MapSpec map;
  CorridorStyle corridors;
  IdVector<ClusterKindId, ClusterKind> cluster_kinds;
  IdVector<FeatureId, Feature> features;
  Architecture architecture;

  IdVector<EntityKindId, EntityKind> entity_kinds;
  Population population;

  // Set where the recipe has `run`. All else is then the first floor's, without the run's rules.
  std::shared_ptr<const RunSpec> run;
  FloorPlace floor;  // Set only in what FloorRecipe gives.
};

}  // namespace undercroft
