#include "core/analysis/interactions.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/status.h"

namespace undercroft {

std::vector<int> BlamedRules(const Effort& effort) {
  const auto blame = [&](int rule) { return std::pair(effort.unpaid[rule], effort.vetoes[rule]); };
  std::vector<int> rules;
  for (int rule = 0; rule < kMaxRules; ++rule) {
    if (effort.unpaid[rule] > 0 || 5 * effort.vetoes[rule] > effort.backtracks)
      rules.push_back(rule);
  }
  std::ranges::stable_sort(rules, std::greater(), blame);
  rules.resize(std::min<size_t>(rules.size(), 2));
  return rules;
}

void Struggles::Add(int, const Sample&) {}

absl::StatusOr<std::vector<RuleInteraction>> FindInteractions(const Recipe&, const SeedRange&,
                                                              const Struggles&, Workers) {
  return std::vector<RuleInteraction>();
}

}  // namespace undercroft
