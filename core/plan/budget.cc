#include "core/plan/budget.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"

namespace undercroft {
namespace {

// Moves, and more for each site. An easy attempt takes a few for each site; one that has used this
// many is stuck, and a fresh layout does better than more search.
constexpr int64_t kAttemptMoves = 12'000;
constexpr int64_t kAttemptMovesPerSite = 150;
// The whole search: about twenty stuck attempts at a small dungeon, and six at a large one.
constexpr int64_t kSearchMoves = 300'000;
constexpr int64_t kSearchMovesPerSite = 900;

}  // namespace

void Budget::StartAttempt(int sites) {
  past_visits_ += visits_;
  visits_ = 0;
  attempt_ends_ = effort_.moves + kAttemptMoves + kAttemptMovesPerSite * sites;
  search_ends_ = std::max(search_ends_, kSearchMoves + kSearchMovesPerSite * sites);
}

absl::Status Budget::GiveUp(const Recipe& recipe, const absl::Status& last_attempt) const {
  constexpr size_t kRulesNamed = 3;  // More would bury the one at fault.
  std::vector<int> rules(recipe.rules.size());
  std::iota(rules.begin(), rules.end(), 0);
  std::erase_if(rules, [&](int i) { return effort_.unpaid[i] == 0 && effort_.vetoes[i] == 0; });
  std::ranges::sort(rules, [&](int a, int b) {
    return std::tie(effort_.unpaid[b], effort_.vetoes[b], a) <
           std::tie(effort_.unpaid[a], effort_.vetoes[a], b);
  });
  rules.resize(std::min(rules.size(), kRulesNamed));

  std::string message = absl::StrCat("no dungeon found for this seed in ", effort_.attempts,
                                     " attempts: ", last_attempt.message());
  if (recipe.map.width || recipe.map.height) {
    absl::StrAppend(&message, ". The map may be too small: try a larger map.width or map.height");
  }
  const char* separator = ". The rules that blocked it most: ";
  for (const int rule : rules) {
    absl::StrAppend(&message, separator, recipe.rules[rule].name, " (",
                    effort_.unpaid[rule] > 0
                        ? absl::StrCat("unmet in ", effort_.unpaid[rule], " attempts)")
                        : absl::StrCat("vetoed ", effort_.vetoes[rule], " moves)"));
    separator = ", ";
  }
  return absl::AbortedError(message);
}

}  // namespace undercroft
