// Tests changed recipes for an explanation, within an allowance of work.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/diagnose/prove.h"
#include "core/diagnose/trial.h"
#include "core/formats/recipe/check/changes.h"
#include "core/formats/recipe/load.h"

namespace undercroft {

// Gives what `run` gave for this key before, or else runs it. With one, an explanation that was cut
// short goes on where it stopped, and recipes with one fingerprint share their trials.
using TestCache = std::function<absl::StatusOr<TestResult>(
    const std::string& key, absl::FunctionRef<absl::StatusOr<TestResult>()> run)>;

class Trials {
 public:
  enum class Outcome : uint8_t {
    kPassed,
    kFailed,
    kUntried,  // The change made the recipe invalid, or the allowance is spent.
  };

  Trials(Observer* observer, TestCache cache) : observer_(observer), cache_(std::move(cache)) {}

  // Replaces what is left of the allowance. The trial that spends the last of it is finished.
  void Allow(Work work) { left_ = work; }
  bool spent() const { return left_ <= 0; }
  // CANCELLED, once it is. No trial runs after it, and outcomes mean nothing.
  const absl::Status& status() const { return status_; }

  // Runs the test even if the allowance is spent.
  TestResult Run(const Recipe& recipe, RuleSet rules, Test test);
  // Tests the recipe with the overrides. They may remove a rule only if `rules` has all of them.
  Outcome Try(const LoadedRecipe& loaded, const Overrides& overrides, RuleSet rules, Test test);
  // Changed and ProveConflict, which the observer can cancel. The first spends of the allowance.
  absl::StatusOr<LoadedRecipe> Change(const LoadedRecipe& loaded, const Overrides& overrides);
  std::optional<Conflict> Prove(const Recipe& recipe);

 private:
  bool IsWanted();

  Observer* observer_;
  TestCache cache_;
  Work left_ = 0;
  absl::Status status_;
};

}  // namespace undercroft
