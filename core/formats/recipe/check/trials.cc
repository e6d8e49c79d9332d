#include "core/formats/recipe/check/trials.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/tree/edit.h"

namespace undercroft {
namespace {

// Compiling takes about a tenth of a millisecond for so many values, or for so many phrases.
constexpr int kValuesPerWork = 100;

Work WorkToCompile(const LoadedRecipe& loaded) {
  int64_t values = ValuesIn(*loaded.resolved);
  for (const Production& production : loaded.recipe.productions) {
    values += Count(production.phrases);
  }
  return 1 + values / kValuesPerWork;
}

// The floors of a run have one fingerprint, whatever their shares are.
std::string IdentityOf(const Recipe& recipe) {
  std::string identity = absl::StrCat(recipe.fingerprint, " ", recipe.floor.number);
  for (const Rule& rule : recipe.rules) {
    if (rule.of_run) absl::StrAppend(&identity, ",", rule.bounds.min, "-", rule.bounds.max);
  }
  return identity;
}

}  // namespace

bool Trials::IsWanted() {
  if (MeterFor(observer_).Ask()) status_.Update(absl::CancelledError("cancelled"));
  return status_.ok();
}

TestResult Trials::Run(const Recipe& recipe, RuleSet rules, Test test) {
  const auto run = [&] { return RunTest(WithOnly(recipe, rules), test, observer_); };
  absl::StatusOr<TestResult> result = TestResult();
  if (IsWanted()) {
    const std::string key =
        absl::StrCat(IdentityOf(recipe), " ", rules, " ", test.seeds, " ", test.attempts);
    result = cache_ ? cache_(key, run) : run();
  }
  status_.Update(result.status());
  left_ = status_.ok() ? left_ - result->work : 0;
  return std::move(result).value_or(TestResult());
}

Trials::Outcome Trials::Try(const LoadedRecipe& loaded, const Overrides& overrides, RuleSet rules,
                            Test test) {
  if (spent() || !IsWanted()) return Outcome::kUntried;
  const auto outcome = [&](const Recipe& recipe) {
    return Run(recipe, rules, test).passed ? Outcome::kPassed : Outcome::kFailed;
  };
  if (overrides.empty()) return outcome(loaded.recipe);
  const absl::StatusOr<LoadedRecipe> changed = Change(loaded, overrides);
  return changed.ok() ? outcome(changed->recipe) : Outcome::kUntried;
}

absl::StatusOr<LoadedRecipe> Trials::Change(const LoadedRecipe& loaded,
                                            const Overrides& overrides) {
  if (!IsWanted()) return status_;
  left_ -= WorkToCompile(loaded);
  WorkMeter meter([this] {
    --left_;
    return !IsWanted();
  });
  return Changed(loaded, overrides, meter);
}

std::optional<Conflict> Trials::Prove(const Recipe& recipe) {
  WorkMeter meter([this] { return !IsWanted(); });
  return ProveConflict(recipe, meter);
}

}  // namespace undercroft
