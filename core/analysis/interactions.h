// Finds rules that are each sound, and together make the search struggle.
//
// The rule that vetoes a move is often not the one that cornered the search, so blame alone cannot
// name both. The seeds that struggled are therefore tried again with one rule left out at a time.
#pragma once

#include <map>
#include <vector>

#include "absl/status/statusor.h"
#include "core/analysis/analysis.h"

namespace undercroft {

// The one or two rules that cost a search the most, the costliest first; none if no rule did.
std::vector<int> BlamedRules(const Effort& effort);

// The seeds on which the search gave up a plan or backtracked at length.
struct Struggles {
  struct Group {
    int count = 0;
    std::vector<int> first;  // The first few seeds, as indexes into the range.
  };

  void Add(int index, const Sample& sample);

  std::map<int, Group> by_rule;  // The rule that was blamed most.
};

// `recipe` is that of one floor of `whole`, or the same where that has no run.
absl::StatusOr<std::vector<RuleInteraction>> FindInteractions(const Recipe& whole,
                                                              const Recipe& recipe,
                                                              const SeedRange& seeds,
                                                              const Struggles& struggles,
                                                              Workers workers);

}  // namespace undercroft
