// A run: a list of floors, and the rules that are counted over them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/bounds.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// `run.rules.<name>`. What it counts is in each floor's recipe, which has its own ids.
struct RunRule {
  std::string name;
  Bounds floors;  // From 1, and within the run.
  Bounds total;
  // Rules that count the same things have the same tally. Tallies are numbered from 0. Those
  // of rooms come first, and one comes before any that counts all that it does.
  int tally = 0;
};

struct RunFloor {
  // Floors that are written alike share one. Among its rules are those of the run that it has a
  // share of, with no bounds.
  std::shared_ptr<const Recipe> recipe;
  int depth = 1;  // Its `content.depth`.
};

struct RunSpec {
  std::vector<RunFloor> floors;
  std::vector<RunRule> rules;            // By name.
  std::vector<std::vector<int>> within;  // For each tally, the others that count a part of it.
  // For each tally of entities, those that count every room that it looks in.
  std::vector<std::vector<int>> hosts;
};

}  // namespace undercroft
