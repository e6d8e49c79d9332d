#include "core/analysis/interactions.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/run/floor_recipe.h"

namespace undercroft {
namespace {

// A search that takes back more moves than this for each room has struggled, even if it succeeds.
constexpr int kLongBacktrackingPerRoom = 10;
// For each interaction. The rest are only counted.
constexpr int kMostSeedsListed = 100;
// Struggling seeds for one rule. Fewer prove nothing.
constexpr int kLeastSeeds = 6;
// Struggling seeds that a trial takes in. More are surer, but are generated again for every rule.
constexpr int kTrialSeeds = 16;
// Each blamed rule that is looked into costs a trial of every other rule.
constexpr int kMostRulesTried = 4;
// A partner's absence must leave at most one part in this many of the trouble. Describe quotes it.
constexpr int kReliefFactor = 4;
// A rule is blamed if it vetoed more than one in this many of the moves that were taken back.
constexpr int kBlameOneIn = 5;
// Rules named for one search. A longer list would hide the costliest.
constexpr size_t kMostRulesBlamed = 2;
// Seeds. The trials may generate half as many as the analysis, or this many after a short one.
constexpr int kLeastTrialBudget = 5000;

// The rule that is blamed most for a struggle; -1 if there was none, or no rule was to blame.
int MostBlamedRule(const Sample& sample) {
  const int long_backtracking = kLongBacktrackingPerRoom * sample.values[IndexOf(Metric::kRooms)];
  const bool struggled = sample.status.ok() ? sample.effort.attempts > 1 ||
                                                  sample.effort.backtracks > long_backtracking
                                            : absl::IsAborted(sample.status);
  const std::vector<int> blamed = struggled ? BlamedRules(sample.effort) : std::vector<int>();
  return blamed.empty() ? -1 : blamed.front();
}

// Looks into the struggles that are blamed on one rule. All such searches share one budget of
// seeds, which keeps a long analysis under twice the time of generating.
class PartnerSearch {
 public:
  PartnerSearch(const Recipe& whole, const Recipe& recipe, const SeedRange& seeds, Workers workers,
                int& budget, int blamed, const Struggles::Group& group)
      : whole_(whole),
        recipe_(recipe),
        seeds_(seeds),
        workers_(workers),
        budget_(budget),
        blamed_(blamed),
        trial_seeds_(absl::MakeSpan(group.first).subspan(0, kTrialSeeds)) {}

  // The other rules without which the blamed one gives least trouble, if that is little.
  absl::StatusOr<std::vector<int>> Partners() {
    const int little = Count(trial_seeds_) / kReliefFactor;
    std::vector<int> relieving;
    for (int rule = 0; rule < Count(recipe_.rules); ++rule) {
      if (rule == blamed_) continue;
      UC_ASSIGN_OR_RETURN(const int left, TroubleWithout(rule, blamed_, trial_seeds_, little));
      if (left > little) continue;
      // A rule that makes the same trouble alone is hard, and no partner.
      UC_ASSIGN_OR_RETURN(const int own, TroubleWithout(blamed_, rule, trial_seeds_, little));
      if (own <= little) relieving.push_back(rule);
    }
    // Leaving out any rule that steers the search deals a seed new luck. That moves the trouble to
    // other seeds, so a partner must also relieve all the seeds between those of the trial.
    std::vector<int> all_seeds(trial_seeds_.back() + 1);
    std::iota(all_seeds.begin(), all_seeds.end(), 0);
    std::vector<int> partners;
    int least = little;
    for (const int rule : relieving) {
      UC_ASSIGN_OR_RETURN(const int left, TroubleWithout(rule, blamed_, all_seeds, least));
      if (left < least) partners.clear();
      if (left <= least) partners.push_back(rule);
      least = std::min(least, left);
    }
    return partners;
  }

 private:
  // On how many of these seeds `other` is blamed once `rule` is left out. It stops counting past
  // `most`, and says more than that where the budget cannot tell.
  absl::StatusOr<int> TroubleWithout(int rule, int other, absl::Span<const int> indexes, int most) {
    if (Count(indexes) > budget_) return most + 1;
    const int watched = rule < other ? other - 1 : other;
    const Slices slices = {Count(indexes)};
    const auto work = [&](int slice, Observer& observer) {
      std::vector<Sample> samples;
      for (int i = Slices::begin(slice); i < slices.end(slice); ++i) {
        const std::string seed = seeds_[indexes[i]];
        Recipe eased = FloorRecipe(whole_, seed, recipe_.floor.number);  // With this seed's shares.
        eased.rules.erase(eased.rules.begin() + rule);
        Sample& sample = samples.emplace_back();
        const absl::StatusOr<Dungeon> dungeon =
            Generate(eased, seed, {&observer, &sample.effort, /*max_attempts=*/1});
        sample.status = dungeon.status();
        if (dungeon.ok()) sample.values[IndexOf(Metric::kRooms)] = Count(dungeon->rooms);
      }
      return samples;
    };
    int trouble = 0;
    UC_RETURN_IF_ERROR(workers_(slices.count(), work, [&](const std::vector<Sample>& samples) {
      budget_ -= Count(samples);
      trouble += static_cast<int>(std::ranges::count(samples, watched, MostBlamedRule));
      return trouble <= most;
    }));
    return trouble;
  }

  const Recipe& whole_;
  const Recipe& recipe_;
  const SeedRange& seeds_;
  Workers workers_;
  int& budget_;
  int blamed_;
  absl::Span<const int> trial_seeds_;
};

RuleInteraction Describe(const Recipe& recipe, const SeedRange& seeds,
                         const std::vector<int>& rules, Struggles::Group group) {
  RuleInteraction interaction = {.affected = group.count};
  for (const int rule : rules) interaction.rules.push_back(recipe.rules[rule].name);
  std::ranges::sort(group.first);
  group.first.resize(std::min(Count(group.first), kMostSeedsListed));
  for (const int index : group.first) interaction.seeds.push_back(seeds[index]);
  interaction.evidence = absl::StrCat(
      "On ", group.count, " of ", seeds.count,
      " seeds the search gave up a plan or backtracked at length. With any one of these rules left "
      "out, at least three quarters of that trouble is gone.");
  return interaction;
}

}  // namespace

std::vector<int> BlamedRules(const Effort& effort) {
  const auto blame = [&](int rule) { return std::pair(effort.unpaid[rule], effort.vetoes[rule]); };
  std::vector<int> rules;
  for (int rule = 0; rule < kMaxRules; ++rule) {
    if (effort.unpaid[rule] > 0 || kBlameOneIn * effort.vetoes[rule] > effort.backtracks) {
      rules.push_back(rule);
    }
  }
  std::ranges::stable_sort(rules, std::greater(), blame);
  rules.resize(std::min(rules.size(), kMostRulesBlamed));
  return rules;
}

void Struggles::Add(int index, const Sample& sample) {
  const int blamed = MostBlamedRule(sample);
  if (blamed < 0) return;
  Group& group = by_rule[blamed];
  if (++group.count <= kMostSeedsListed) group.first.push_back(index);
}

absl::StatusOr<std::vector<RuleInteraction>> FindInteractions(const Recipe& whole,
                                                              const Recipe& recipe,
                                                              const SeedRange& seeds,
                                                              const Struggles& struggles,
                                                              Workers workers) {
  std::vector<std::pair<int, Struggles::Group>> most_blamed(struggles.by_rule.begin(),
                                                            struggles.by_rule.end());
  std::erase_if(most_blamed, [](const auto& entry) { return entry.second.count < kLeastSeeds; });
  std::ranges::stable_sort(most_blamed, {}, [](const auto& entry) { return -entry.second.count; });
  most_blamed.resize(std::min(Count(most_blamed), kMostRulesTried));

  int budget = std::max(seeds.count / 2, kLeastTrialBudget);
  std::map<std::vector<int>, Struggles::Group> clashes;
  for (const auto& [blamed, group] : most_blamed) {
    UC_ASSIGN_OR_RETURN(
        std::vector<int> rules,
        PartnerSearch(whole, recipe, seeds, workers, budget, blamed, group).Partners());
    if (rules.empty()) continue;
    rules.insert(std::ranges::lower_bound(rules, blamed), blamed);
    // A rule that only suffers from a known clash is no part of it.
    const auto known = std::ranges::find_if(
        clashes, [&](const auto& clash) { return std::ranges::includes(rules, clash.first); });
    Struggles::Group& clash = known != clashes.end() ? known->second : clashes[rules];
    clash.count += group.count;
    clash.first.insert(clash.first.end(), group.first.begin(), group.first.end());
  }
  std::vector<RuleInteraction> interactions;
  interactions.reserve(clashes.size());
  for (const auto& [rules, group] : clashes)
    interactions.push_back(Describe(recipe, seeds, rules, group));
  std::ranges::stable_sort(interactions, std::greater(), &RuleInteraction::affected);
  return interactions;
}

}  // namespace undercroft
