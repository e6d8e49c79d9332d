#include "core/diagnose/trial.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/diagnose/prove.h"

namespace undercroft {
namespace {

class WorkCounter : public Observer {
 public:
  explicit WorkCounter(Observer* outer) : outer_(outer) {}

  bool Cancelled() override {
    ++work_;
    return outer_ != nullptr && outer_->Cancelled();
  }
  Work work() const { return work_; }

 private:
  Observer* outer_;
  Work work_ = 0;
};

}  // namespace

absl::StatusOr<SeedTrial> TrySeed(const Recipe& recipe, int seed, int attempts,
                                  Observer* observer) {
  SeedTrial trial;
  WorkCounter counter(observer);
  absl::StatusOr<Dungeon> dungeon =
      Generate(recipe, absl::StrCat(seed),
               {.observer = &counter, .effort = &trial.effort, .max_attempts = attempts});
  trial.work = counter.work();
  if (dungeon.ok()) {
    trial.dungeon = *std::move(dungeon);
    return trial;
  }
  trial.failure = dungeon.status();
  if (absl::IsCancelled(trial.failure)) return trial.failure;
  return trial;
}

absl::StatusOr<TestResult> RunTest(const Recipe& recipe, Test test, Observer* observer) {
  TestResult result = {.work = 1};
  WorkMeter meter = MeterFor(observer);
  const std::optional<Conflict> conflict = ProveConflict(recipe, meter);
  if (meter.cancelled()) return absl::CancelledError("cancelled");
  if (conflict) {
    result.failure = conflict->reason;
    return result;
  }
  for (int seed = 1; seed <= test.seeds; ++seed) {
    UC_ASSIGN_OR_RETURN(const SeedTrial trial, TrySeed(recipe, seed, test.attempts, observer));
    result.work += trial.work;
    if (trial.dungeon) continue;
    result.failure = absl::StrCat("seed ", seed, ": ", trial.failure.message());
    result.effort = trial.effort;
    return result;
  }
  result.passed = true;
  return result;
}

Recipe WithOnly(const Recipe& recipe, RuleSet rules) {
  Recipe part = recipe;
  part.rules.clear();
  for (int i = 0; i < Count(recipe.rules); ++i) {
    if ((rules & RuleBit(i)) != 0) part.rules.push_back(recipe.rules[i]);
  }
  return part;
}

}  // namespace undercroft
