// Bounds a search by the moves that it tries, never by time, and keeps the account of its effort.
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "core/base/work_meter.h"
#include "core/model/effort.h"
#include "core/recipe/recipe.h"

namespace undercroft {

class Budget {
 public:
  Budget(Effort& effort, WorkMeter& meter) : effort_(effort), meter_(meter) {}

  // Begins the search of an attempt that has this many sites.
  void StartAttempt(int sites);
  // `visits` is how many rooms the rules have looked at in this attempt.
  void SpendMove(int64_t visits) {
    visits_ = visits;
    ++effort_.moves;
    meter_.Spend(kStepsPerMove);
  }

  // Whether this attempt must end.
  bool spent() const { return effort_.moves >= attempt_ends_ || Hopeless(); }
  // Whether the whole search must.
  bool Hopeless() const {
    return meter_.cancelled() || effort_.moves >= search_ends_ ||
           past_visits_ + visits_ >= kMostVisits;
  }
  bool half_spent() const {
    return 2 * effort_.moves >= search_ends_ || 2 * (past_visits_ + visits_) >= kMostVisits;
  }
  Effort& effort() { return effort_; }
  WorkMeter& meter() { return meter_; }
  int64_t moves() const { return effort_.moves; }

  // ABORTED, saying why the last attempt failed.
  absl::Status GiveUp(const absl::Status& last_attempt) const;

 private:
  // What choosing, making and undoing a move costs, beside the rules' readings.
  static constexpr int64_t kStepsPerMove = 64;
  // A few seconds of walking, for rules that make each move dear by reaching far.
  static constexpr int64_t kMostVisits = 200'000'000;

  Effort& effort_;
  WorkMeter& meter_;
  int64_t attempt_ends_ = 0;
  int64_t search_ends_ = 1;
  int64_t visits_ = 0;
  int64_t past_visits_ = 0;
};

}  // namespace undercroft
