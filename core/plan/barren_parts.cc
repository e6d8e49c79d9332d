#include "core/plan/barren_parts.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/plan/proposals.h"
#include "core/rules/rooms_needed.h"
#include "core/rules/selectors.h"

namespace undercroft {
namespace {

// A distance that passes its maximum by no more steps than this may be closed by a loop, or by the
// next attempt's layout.
constexpr int kStepsWithinLuck = 10;

// Whether the production has a room with the labels, in a cluster of that kind.
bool Proposes(const Production& production, const Selector& labels, const ClusterKind* kind,
              const Recipe& recipe) {
  return std::ranges::any_of(production.phrases, [&](const Phrase& phrase) {
    return std::ranges::any_of(phrase.rooms, [&](const PhraseRoom& room) {
      const LabelSet& own = recipe.roles[room.role].labels;
      return MatchesLabels(labels, kind != nullptr ? own | kind->labels : own);
    });
  });
}

bool BranchesOffer(int cluster, const Selector& selector, const Draft& draft) {
  const ClusterKind* kind = KindOfCluster(cluster, draft);
  return selector.place != Place::kPath && draft.rooms_left() > 0 &&
         Proposes(BranchProduction(kind, draft.recipe()), selector, kind, draft.recipe());
}

// Whether the path room, or a branch beside it, may come to be selected with the roles on offer.
bool Offers(int step, const Selector& selector, const Draft& draft) {
  const RoomId room(step);
  const RoomFacts& facts = draft.facts().rooms[room];
  if (!selector.progress.Contains(facts.progress)) return false;
  if (BranchesOffer(facts.cluster, selector, draft)) return true;
  if (selector.place == Place::kBranch) return false;
  if (facts.has_role != 0) return MatchesLabels(selector, facts.labels);
  return Proposes(PathProduction(room, draft), selector, KindOfCluster(facts.cluster, draft),
                  draft.recipe());
}

std::vector<int> ClustersOffThePath(const Draft& draft) {
  std::vector<int> clusters(Count(draft.sites().clusters));
  std::iota(clusters.begin(), clusters.end(), 0);
  if (clusters.empty()) return clusters;
  for (const int cluster : draft.sites().district_of_step) clusters[cluster] = -1;
  std::erase(clusters, -1);
  return clusters;
}

// Whether a room that the rule selects lies well beyond the reach of every target on offer.
bool TargetsAreTooFar(const Rule& rule, const Draft& draft) {
  const int steps = draft.steps();
  const int reach = std::min(rule.bounds.max, steps) + kStepsWithinLuck;
  std::vector<int> targets;
  for (int step = 0; step <= steps; ++step) {
    if (Offers(step, rule.to, draft)) targets.push_back(step);
  }
  std::vector<bool> sure;
  if (HasProximity(rule.rooms)) sure = StepsSurelySelected(draft.recipe(), steps, rule.rooms);
  for (int step = 0; step <= steps; ++step) {
    const auto first = std::ranges::lower_bound(targets, step - reach);
    if (first != targets.end() && *first <= step + reach) continue;
    if (sure.empty() ? Offers(step, rule.rooms, draft) : sure[step]) return true;
  }
  return false;
}

// Whether the dungeon, or a cluster that the rule counts apart, is offered none of its rooms.
bool GroupIsOfferedNone(const Rule& rule, const Draft& draft) {
  const auto offers = [&](int cluster) { return BranchesOffer(cluster, rule.rooms, draft); };
  const std::vector<int> outlying = ClustersOffThePath(draft);
  if (rule.per == Per::kCluster && !std::ranges::all_of(outlying, offers)) return true;
  bool offered = rule.per != Per::kCluster && std::ranges::any_of(outlying, offers);
  const auto group = [&](int step) {
    return rule.per == Per::kCluster ? draft.facts().rooms[RoomId(step)].cluster : 0;
  };
  // The path never returns to a cluster.
  for (int step = 0; step <= draft.steps(); ++step) {
    if (step > 0 && group(step) != group(step - 1) && !std::exchange(offered, false)) return true;
    offered = offered || Offers(step, rule.rooms, draft);
  }
  return !offered;
}

}  // namespace

void RequireRolesInBarrenParts(const Draft& draft, std::vector<RequiredRoles>& required) {
  const Recipe& recipe = draft.recipe();
  // A flow brings roles of its own, which the draft does not have yet.
  if (draft.leeway() != Leeway::kNone || !recipe.path.flows.empty()) return;
  std::vector<RequiredRoles> eager;
  for (int index = 0; index < Count(recipe.rules); ++index) {
    const Rule& rule = recipe.rules[index];
    const Selector* needed = RoomsNeeded(rule);
    if (needed == nullptr || (needed->is | needed->is_not).none()) continue;
    if (!draft.budget().meter().Spend(draft.steps())) return;
    const bool barren =
        Takes(rule, kTakesTarget) ? TargetsAreTooFar(rule, draft) : GroupIsOfferedNone(rule, draft);
    if (!barren) continue;
    if (eager.empty()) eager = RolesRequired(recipe, Leeway::kPlacesRoles);
    required[index] = std::move(eager[index]);
  }
}

}  // namespace undercroft
