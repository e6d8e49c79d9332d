// Finds the roles, flows, cluster kinds, shapes, prefabs and table entries that come to nothing.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/diagnose/warning.h"
#include "core/model/dungeon.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// The names that some dungeons have between them.
struct Usage {
  void Add(const Dungeon& dungeon);

  int dungeons = 0;
  std::set<std::string> roles;
  std::set<std::string> flows;
  std::set<std::string> cluster_kinds;
  std::set<std::string> shapes;
  std::set<std::string> prefabs;
  std::set<std::string> entities;
};

// The productions that the arc, the branches, a kind of cluster or a stretch start from.
struct StartingProductions {
  explicit StartingProductions(const Recipe& recipe);

  std::set<ProductionId> on_path;
  std::set<ProductionId> off_path;
  std::set<FlowId> flows;  // Those of `path.flow`, and those that the productions splice in.
};

// For each role, why no dungeon can have it. Empty where one may.
IdVector<RoleId, std::string> WhyRolesAreNeverUsed(const Recipe& recipe);

// What can never be used and, if `usage` is of enough dungeons, what they did not use. Whatever has
// a weight of 0 is meant to be off, and is left out.
std::vector<Warning> FindUnused(const Recipe& recipe, const Usage& usage);

}  // namespace undercroft
