#include "core/plan/budget.h"

#include <algorithm>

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

absl::Status Budget::GiveUp(const absl::Status& last_attempt) const {
  return absl::AbortedError(absl::StrCat("no dungeon found for this seed in ", effort_.attempts,
                                         " attempts: ", last_attempt.message()));
}

}  // namespace undercroft
