// Bounds a search by the moves that it tries, never by time, and keeps the account of its effort.
#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "core/model/effort.h"
#include "core/recipe/recipe.h"

namespace undercroft {

class Budget {
 public:
  Budget(Effort& effort, absl::FunctionRef<bool()> cancelled)
      : effort_(effort), cancelled_(cancelled) {}

  // Begins an attempt at a dungeon of about this many rooms.
  void StartAttempt(int rooms);
  // Counts one move. `visits` is how many rooms the rules have looked at in this attempt.
  void Spend(int64_t visits) {
    visits_ = visits;
    if (++effort_.moves % kMovesBetweenPolls == 0 && cancelled_()) stopped_ = true;
  }

  // Whether this attempt must end.
  bool spent() const { return effort_.moves >= attempt_ends_ || Hopeless(); }
  // Whether the whole search must.
  bool Hopeless() const {
    return stopped_ || effort_.moves >= search_ends_ || past_visits_ + visits_ >= kMostVisits;
  }
  Effort& effort() { return effort_; }
  int64_t moves() const { return effort_.moves; }

  // ABORTED, saying why the last attempt failed and which rules blocked the search most.
  absl::Status GiveUp(const Recipe& recipe, const absl::Status& last_attempt) const;

 private:
  static constexpr int64_t kMovesBetweenPolls = 64;
  static constexpr int64_t kMostVisits = 200'000'000;

  Effort& effort_;
  absl::FunctionRef<bool()> cancelled_;
  int64_t attempt_ends_ = 0;
  int64_t search_ends_ = 1;
  int64_t visits_ = 0;
  int64_t past_visits_ = 0;
  bool stopped_ = false;
};

}  // namespace undercroft
