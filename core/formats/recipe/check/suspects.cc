#include "core/formats/recipe/check/suspects.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/formats/recipe/check/parts.h"

namespace undercroft {
namespace {

using Outcome = Trials::Outcome;

// The likeliest first: those left unmet, then the user's own, then those that vetoed most.
std::vector<int> RulesBySuspicion(const LoadedRecipe& loaded, const Effort& effort) {
  std::vector<int> rules(loaded.recipe.rules.size());
  std::iota(rules.begin(), rules.end(), 0);
  std::ranges::stable_sort(rules, std::greater<>(), [&](int rule) {
    const bool own = IsUsersOwn(loaded, {"rules", loaded.recipe.rules[rule].name});
    return std::tuple(effort.unpaid[rule], own, effort.vetoes[rule]);
  });
  return rules;
}

class SettingFinder {
 public:
  SettingFinder(const LoadedRecipe& loaded, const Node& built_in, RuleSet rules, Test test,
                Trials& trials)
      : loaded_(loaded), built_in_(built_in), rules_(rules), test_(test), trials_(trials) {}

  std::vector<KeyParts> Run() {
    const std::vector<KeyParts> sections = KeysUnder(written(), built_in_, {});
    for (const KeyParts& section : sections) Search(section);
    for (const KeyParts& key : CountKeys()) {
      if (std::ranges::count(found_, key) > 0) continue;
      const auto passes = [&](const Overrides& each) { return Try(each) == Outcome::kPassed; };
      if (std::ranges::any_of(Resizings(written(), key), passes)) found_.push_back(key);
    }
    // Where two sections are each enough to fail, the second shows once the first is reverted.
    for (size_t i = 1; rules_ == 0 && found_.empty() && i < sections.size(); ++i) {
      const Overrides more = Reverting(written(), built_in_, sections[i - 1]);
      Overrides all = reverted_;
      all.insert(all.end(), more.begin(), more.end());
      if (trials_.Change(loaded_, all).ok()) reverted_ = std::move(all);
      if (!reverted_.empty()) Search(sections[i]);
    }
    return std::move(found_);
  }

 private:
  const Node& written() const { return *loaded_.resolved; }

  Outcome Try(const Overrides& overrides) {
    Overrides all = reverted_;
    all.insert(all.end(), overrides.begin(), overrides.end());
    return trials_.Try(loaded_, all, rules_, test_);
  }

  // Adds the innermost keys, at or under this one, that help when they are reverted.
  void Search(const KeyParts& key) {
    if (trials_.spent()) return;
    const Overrides overrides = Reverting(written(), built_in_, key);
    if (overrides.empty()) return;
    const Outcome outcome = Try(overrides);
    if (outcome == Outcome::kFailed) return;
    const size_t known = found_.size();
    for (const KeyParts& under : KeysUnder(written(), built_in_, key)) Search(under);
    if (outcome == Outcome::kPassed && found_.size() == known) found_.push_back(key);
  }

  const LoadedRecipe& loaded_;
  const Node& built_in_;
  const RuleSet rules_;
  const Test test_;
  Trials& trials_;
  Overrides reverted_;  // In every trial.
  std::vector<KeyParts> found_;
};

}  // namespace

// A test that fails costs far more than one that passes. So rules are added to those found until
// the test fails, and the last one added is another: one failure for each.
std::optional<RuleSet> FindRules(const LoadedRecipe& loaded, const Effort& effort, Test test,
                                 Trials& trials) {
  std::vector<int> suspects = RulesBySuspicion(loaded, effort);
  RuleSet found = 0;
  while (!suspects.empty()) {
    const Outcome alone = trials.Try(loaded, {}, found, test);
    if (alone == Outcome::kUntried) return std::nullopt;
    if (alone == Outcome::kFailed) break;
    // With all of the suspects it is known to fail.
    size_t last = 0;
    for (RuleSet rules = found; last + 1 < suspects.size(); ++last) {
      rules |= RuleBit(suspects[last]);
      const Outcome outcome = trials.Try(loaded, {}, rules, test);
      if (outcome == Outcome::kUntried) return std::nullopt;
      if (outcome == Outcome::kFailed) break;
    }
    found |= RuleBit(suspects[last]);
    suspects.resize(last);
  }
  return found;
}

std::vector<KeyParts> FindSettings(const LoadedRecipe& loaded, const Node& built_in, RuleSet rules,
                                   Test test, Trials& trials) {
  return SettingFinder(loaded, built_in, rules, test, trials).Run();
}

}  // namespace undercroft
