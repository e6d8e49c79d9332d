#include "core/formats/recipe/check/explain.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/status.h"
#include "core/formats/escape.h"
#include "core/formats/recipe/check/suspects.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

// A recipe that ever fails a seed succeeds in under a sixth of its attempts, and so hardly ever
// passes this. An easy one always does, and failing it costs a tenth of a whole search.
constexpr Test kQuick = {.seeds = 6, .attempts = 4};
constexpr Test kPatient = {.seeds = kSeedsForAChange};

// For each of finding the rules, the settings and the changes: a second or so. Each also gets what
// one failure of the quick test costs, which grows with the dungeon.
constexpr Work kAllowance = 10'000;

constexpr size_t kMostChanges = 3;
constexpr size_t kMostCausesInText = 6;  // With the changes, they fit in an error.
constexpr int kMostConflicts = 2;        // That one change is made to end.
constexpr int kMostHalvings = 5;         // In the search for the nearest bound that works.

constexpr RuleSet kEveryRule = ~RuleSet{0};

Overrides Joined(Overrides first, const Overrides& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

class Explainer {
 public:
  Explainer(const LoadedRecipe& loaded, Trials& trials)
      : loaded_(loaded), recipe_(loaded.recipe), built_in_(BuiltInPart(loaded)), trials_(trials) {}

  // Nothing where the recipe gives dungeons easily.
  std::optional<Conflict> FindConflict() {
    if (std::optional<Conflict> proof = trials_.Prove(recipe_)) return proof;
    const TestResult quick = trials_.Run(recipe_, kEveryRule, kQuick);
    if (quick.passed) return std::nullopt;
    allowance_ += quick.work;
    // Where even a quick failure is that costly, a whole search is not repeated.
    const bool affordable = quick.work < kAllowance;
    const TestResult patient = affordable ? trials_.Run(recipe_, kEveryRule, kPatient) : quick;
    maybe_hard_ = patient.passed || !affordable;

    trials_.Allow(allowance_);
    Test test = kQuick;
    std::optional<RuleSet> rules = FindRules(loaded_, quick.effort, test, trials_);
    if (!maybe_hard_ && rules && Passes({}, *rules, kPatient)) {
      // Those are hard, but not what stops it.
      trials_.Allow(allowance_);
      test = kPatient;
      rules = FindRules(loaded_, patient.effort, test, trials_);
    }
    trials_.Allow(allowance_);
    return Conflict{rules.value_or(0),
                    FindSettings(loaded_, built_in_, rules.value_or(kEveryRule), test, trials_),
                    patient.passed ? quick.failure : patient.failure};
  }

  // The recipe's own first, and among those the rules.
  std::vector<KeyParts> CausesOf(const Conflict& conflict) const {
    std::vector<KeyParts> keys;
    ForEachRule(conflict.rules, [&](int i) { keys.push_back({"rules", recipe_.rules[i].name}); });
    keys.insert(keys.end(), conflict.settings.begin(), conflict.settings.end());
    std::ranges::stable_sort(keys, {},
                             [&](const KeyParts& key) { return PartAt(loaded_, key).inherited; });
    return keys;
  }

  // At most one for each cause. `conflicts` is how many more may be ended along with this one.
  std::vector<Overrides> FindChanges(const Conflict& conflict, int conflicts) {
    trials_.Allow(allowance_);
    const std::vector<KeyParts> causes = CausesOf(conflict);
    std::vector<Overrides> changes;
    for (const KeyParts& key : causes) {
      if (changes.size() == kMostChanges) break;
      const std::optional<Overrides> change = ChangeFor(key);
      if (change && std::ranges::count(changes, *change) == 0) changes.push_back(*change);
    }
    if (!changes.empty() || causes.empty() || conflicts == 0) return changes;

    // The recipe has another conflict, which shows once this one is out of the way.
    const Overrides first = Undoing(causes.front());
    const absl::StatusOr<LoadedRecipe> eased = trials_.Change(loaded_, first);
    if (first.empty() || !eased.ok()) return {};
    Explainer next(*eased, trials_);
    if (const std::optional<Conflict> other = next.FindConflict()) {
      for (const Overrides& rest : next.FindChanges(*other, conflicts - 1)) {
        changes.push_back(Joined(first, rest));
      }
    }
    return changes;
  }

 private:
  bool Passes(const Overrides& overrides, RuleSet rules, Test test) {
    return trials_.Try(loaded_, overrides, rules, test) == Trials::Outcome::kPassed;
  }
  bool Eases(const Overrides& overrides) { return Passes(overrides, kEveryRule, kQuick); }
  // A recipe that is only hard passes the patient test as it is.
  bool Helps(const Overrides& overrides) {
    return (!maybe_hard_ || Eases(overrides)) && Passes(overrides, kEveryRule, kPatient);
  }

  static bool IsRule(const KeyParts& key) { return key.front() == "rules"; }

  Overrides Undoing(const KeyParts& key) const {
    return IsRule(key) ? Overrides{OverrideOf(key, nullptr)}
                       : Reverting(*loaded_.resolved, built_in_, key);
  }

  // A new value is better than none, as it keeps more of what the designer meant.
  std::optional<Overrides> ChangeFor(const KeyParts& key) {
    Overrides undoing = Undoing(key);
    if (IsRule(key)) {
      if (!Helps(undoing)) return std::nullopt;
      if (IsShare(loaded_, key)) return undoing;  // Its bounds are not those that were written.
      return Loosening(*std::ranges::find(recipe_.rules, key.back(), &Rule::name))
          .value_or(undoing);
    }
    for (const Overrides& resizing : Resizings(*loaded_.resolved, key)) {
      if (Eases(resizing) && Helps(resizing)) return resizing;
    }
    if (!undoing.empty() && Helps(undoing)) return undoing;
    return std::nullopt;
  }

  // About the nearest bound with which the rule is easy to meet.
  std::optional<Overrides> Loosening(const Rule& rule) {
    struct End {
      const char* key;
      int written;
      int loosest;
    };
    std::vector<End> ends;
    const auto [min, max] = rule.bounds;
    if (min > 1) ends.push_back({"min", min, 1});
    if (const int limit = rule.measure->limits.max; max < limit) {
      constexpr int kLeeway = 8;  // So that a small maximum, too, can grow.
      ends.push_back({"max", max, std::min(limit - 1, 2 * max + kLeeway)});
    }
    for (const End& end : ends) {
      const auto setting = [&](int value) -> Overrides {
        return {OverrideOf({"rules", rule.name, std::string(rule.measure->name), end.key}, value)};
      };
      int works = end.loosest;
      int fails = end.written;
      if (works == fails || !Eases(setting(works))) continue;
      for (int i = 0; i < kMostHalvings && std::abs(works - fails) > 1; ++i) {
        const int middle = (works + fails) / 2;
        (Eases(setting(middle)) ? works : fails) = middle;
      }
      if (Helps(setting(works))) return setting(works);
    }
    return std::nullopt;
  }

  const LoadedRecipe& loaded_;
  const Recipe& recipe_;
  const Node built_in_;
  Trials& trials_;
  Work allowance_ = kAllowance;
  bool maybe_hard_ = false;  // The first seeds may give dungeons, though after many attempts.
};

// `floor` is 0 outside a run.
std::string TextOf(const Explanation& explanation, int floor) {
  if (explanation.causes.empty()) {
    return "The trials found no one rule or setting that is the cause.";
  }
  std::string text = explanation.proved ? "The conflict, proved:"
                                        : "What stands in the way, found by trial and not proved:";
  const size_t shown = std::min(explanation.causes.size(), kMostCausesInText);
  for (const RecipePart& cause : absl::MakeConstSpan(explanation.causes).first(shown)) {
    absl::StrAppend(&text, "\n  ", PlaceOf(cause), ": ", cause.value);
    if (cause.key.starts_with("run.")) absl::StrAppend(&text, ", the share of floor ", floor);
  }
  if (shown < explanation.causes.size()) {
    absl::StrAppend(&text, "\n  and ", explanation.causes.size() - shown, " more");
  }
  if (explanation.changes.empty()) return text;
  absl::StrAppend(&text, "\nWith ", explanation.changes.size() > 1 ? "any one of these" : "this",
                  explanation.changes.size() > 1 ? " changes" : " change", ", seeds 1 to ",
                  kSeedsForAChange, floor == 0 ? " all gave dungeons:" : " all gave this floor:");
  for (const Overrides& change : explanation.changes) {
    absl::StrAppend(&text, "\n  ", Visible(absl::StrJoin(change, " and ")));
  }
  return text;
}

}  // namespace

absl::StatusOr<Explanation> Explain(const LoadedRecipe& loaded, const ExplainOptions& options) {
  Trials trials(options.observer, options.cache);
  Explanation explanation = {.proved = trials.Prove(loaded.recipe).has_value()};
  UC_RETURN_IF_ERROR(trials.status());
  if (!explanation.proved && !options.generate) return explanation;
  Explainer explainer(loaded, trials);
  const std::optional<Conflict> conflict = explainer.FindConflict();
  if (conflict && options.generate) {
    explanation.changes = explainer.FindChanges(*conflict, kMostConflicts - 1);
  }
  UC_RETURN_IF_ERROR(trials.status());
  if (!conflict) {
    explanation.text =
        absl::StrCat("Seeds 1 to ", kQuick.seeds, " give dungeons easily, so try another seed.");
    return explanation;
  }
  explanation.conflict = *conflict;
  for (const KeyParts& key : explainer.CausesOf(*conflict)) {
    explanation.causes.push_back(PartAt(loaded, key));
  }
  for (Overrides& change : explanation.changes) {
    for (std::string& override : change) override = OverrideOfRun(loaded, override);
  }
  explanation.text = TextOf(explanation, loaded.recipe.floor.number);
  return explanation;
}

}  // namespace undercroft
