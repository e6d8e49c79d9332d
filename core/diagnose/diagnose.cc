#include "core/diagnose/diagnose.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/diagnose/prove.h"

namespace undercroft {
namespace {

// In search moves, for trying the seeds and again for narrowing a conflict down.
constexpr int64_t kBudget = 20'000'000;
// What an attempt costs beside its moves, for each room that it should make.
constexpr int kMovesPerRoom = 10;
// A recipe that fails on this many seeds, and works on none, is taken to be in conflict.
constexpr int kHopelessSeeds = 20;
// The seeds that a part of the rules must fail on, to be taken to be in conflict too.
constexpr int kPartSeeds = 6;

class Diagnoser {
 public:
  Diagnoser(const Recipe& recipe, Observer* observer) : recipe_(recipe), observer_(observer) {
    const int steps = recipe.path.steps.value_or(Bounds{kUsualCount, kUsualCount}).max;
    attempt_cost_ = kMovesPerRoom * (steps + recipe.branches.rooms.value_or(Bounds{0, steps}).max);
    for (int i = 0; i < Count(recipe.rules); ++i) found_.strains.push_back({i});
  }

  absl::StatusOr<Diagnosis> Run(int seeds) {
    UC_RETURN_IF_ERROR(TrySeeds(seeds));
    std::ranges::stable_sort(found_.strains, std::greater<>(), [](const RuleStrain& strain) {
      return std::pair(strain.failed_attempts, strain.backtracks);
    });
    if (found_.seeds_failed == 0) {
      found_.summary = seeds == 0 ? "valid, with no provable conflict; no seed was tried"
                                  : absl::StrCat("valid: all ", found_.seeds_tried,
                                                 " seeds tried gave a dungeon");
    } else if (found_.seeds_failed < found_.seeds_tried) {
      found_.verdict = Verdict::kHard;
      found_.summary = absl::StrCat("valid but hard: ", found_.seeds_failed, " of ",
                                    found_.seeds_tried, " seeds gave no dungeon");
    } else {
      UC_RETURN_IF_ERROR(Narrow());
    }
    std::erase_if(found_.strains, [&](const RuleStrain& strain) {
      const bool innocent =
          found_.verdict == Verdict::kConflictSeen && (found_.conflict & RuleBit(strain.rule)) == 0;
      return innocent || (strain.backtracks == 0 && strain.failed_attempts == 0);
    });
    return std::move(found_);
  }

 private:
  // Whether the seed gives a dungeon. An error is one that ends the diagnosis.
  absl::StatusOr<bool> Try(const Recipe& recipe, int seed, Effort& effort) {
    absl::Status status =
        Generate(recipe, absl::StrCat(seed), {.observer = observer_, .effort = &effort}).status();
    left_ -= effort.moves + int64_t{std::max(effort.attempts, 1)} * attempt_cost_;
    if (status.ok()) return true;
    if (!absl::IsAborted(status) && !absl::IsInvalidArgument(status)) return status;
    last_failure_ = status;
    return false;
  }

  absl::Status TrySeeds(int seeds) {
    bool searched = false;
    while (found_.seeds_tried < seeds && left_ > 0) {
      Effort effort;
      UC_ASSIGN_OR_RETURN(const bool made, Try(recipe_, ++found_.seeds_tried, effort));
      searched = searched || made || absl::IsAborted(last_failure_);
      found_.seeds_failed += made ? 0 : 1;
      found_.seeds_retried += made && effort.attempts > 1 ? 1 : 0;
      for (RuleStrain& strain : found_.strains) {
        strain.backtracks += effort.vetoes[strain.rule];
        strain.failed_attempts += effort.unpaid[strain.rule];
      }
      if (found_.seeds_failed == found_.seeds_tried && found_.seeds_failed == kHopelessSeeds) break;
    }
    return searched ? absl::OkStatus() : last_failure_;
  }

  // Whether no seed gives a dungeon under these rules alone.
  absl::StatusOr<bool> Fails(RuleSet rules) {
    Recipe part = recipe_;
    part.rules.clear();
    for (int i = 0; i < Count(recipe_.rules); ++i) {
      if ((rules & RuleBit(i)) != 0) part.rules.push_back(recipe_.rules[i]);
    }
    for (int seed = 1; seed <= std::min(kPartSeeds, found_.seeds_tried); ++seed) {
      Effort effort;
      UC_ASSIGN_OR_RETURN(const bool made, Try(part, seed, effort));
      if (made) return false;
    }
    return true;
  }

  absl::Status Narrow() {
    found_.verdict = Verdict::kConflictSeen;
    const std::string seen =
        absl::StrCat("seen on ", found_.seeds_tried, found_.seeds_tried == 1 ? " seed" : " seeds",
                     ", not proved");
    left_ = kBudget;
    UC_ASSIGN_OR_RETURN(const bool fails_without_rules, Fails(0));
    if (fails_without_rules) {
      found_.summary =
          absl::StrCat("no dungeon, even with no rules (", seen, "): ", last_failure_.message());
      return absl::OkStatus();
    }
    RuleSet blamed = 0;
    for (const RuleStrain& strain : found_.strains) {
      found_.conflict |= RuleBit(strain.rule);
      if (strain.backtracks > 0 || strain.failed_attempts > 0) blamed |= RuleBit(strain.rule);
    }
    // The likeliest to be innocent go first: all that cost nothing, then the cheapest.
    std::vector<RuleSet> suspects = {~blamed};
    for (int i = Count(found_.strains) - 1; i >= 0; --i) {
      suspects.push_back(RuleBit(found_.strains[i].rule));
    }
    bool smallest = true;
    for (const RuleSet suspect : suspects) {
      const RuleSet rest = found_.conflict & ~suspect;
      if (rest == found_.conflict || rest == 0) continue;
      smallest = left_ > 0;
      if (!smallest) break;
      UC_ASSIGN_OR_RETURN(const bool still_fails, Fails(rest));
      if (still_fails) found_.conflict = rest;
    }
    found_.summary =
        absl::StrCat(CannotHold(recipe_, found_.conflict), " (", seen, ")",
                     smallest ? "" : "; the check's budget ran out, so some may be innocent");
    return absl::OkStatus();
  }

  const Recipe& recipe_;
  Observer* observer_;
  int attempt_cost_ = 0;
  int64_t left_ = kBudget;
  absl::Status last_failure_;
  Diagnosis found_;
};

}  // namespace

absl::StatusOr<Diagnosis> Diagnose(const Recipe& recipe, int seeds, Observer* observer) {
  if (const std::optional<Conflict> conflict = ProveConflict(recipe)) {
    return Diagnosis{
        Verdict::kConflictProved,
        absl::StrCat(CannotHold(recipe, conflict->rules), " (proved): ", conflict->reason),
        conflict->rules};
  }
  return Diagnoser(recipe, observer).Run(seeds);
}

}  // namespace undercroft
