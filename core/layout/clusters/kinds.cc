#include "core/layout/clusters/kinds.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/functional/function_ref.h"

namespace undercroft {
namespace {

// On a set map, from this many tries whose rooms did not fit, the kinds' ranges give their least.
constexpr int kSqueezesBeforeLeast = 3;

struct Total {
  int clusters = 0;
  int rooms = 0;
};

Total TotalOf(const std::vector<ClustersOfKind>& groups) {
  Total total;
  for (const ClustersOfKind& group : groups) {
    total.clusters += Count(group.rooms);
    total.rooms += std::reduce(group.rooms.begin(), group.rooms.end());
  }
  return total;
}

// Offers each group a turn, round and round, until none takes it.
void TakeTurns(std::vector<ClustersOfKind>& groups, Random& random,
               absl::FunctionRef<bool(ClustersOfKind&)> take) {
  for (int turn = random.Below(Count(groups)), idle = 0; idle < Count(groups); ++turn) {
    idle = take(groups[turn % Count(groups)]) ? 0 : idle + 1;
  }
}

}  // namespace

std::vector<ClustersOfKind> RollKinds(const Recipe& recipe, const Shortfalls& shortfalls, int scale,
                                      Random& random) {
  const bool squeezed = shortfalls.squeezes() >= kSqueezesBeforeLeast;
  const auto roll = [&](Bounds range) { return squeezed ? range.min : random.Within(range); };
  std::vector<ClustersOfKind> groups;
  for (const ClusterKindId kind : recipe.cluster_kinds.ids()) {
    const ClusterKind& spec = recipe.cluster_kinds[kind];
    if (!spec.count || spec.count->max > 0) groups.push_back({kind, &spec});
  }
  std::ranges::sort(groups, {}, [](const ClustersOfKind& group) {
    return std::pair(group.spec->order, group.kind);
  });
  for (ClustersOfKind& group : groups) {
    const Bounds count = group.spec->count.value_or(Bounds{1, 1});
    group.fewest = group.spec->count ? count.min : 0;
    group.rooms.resize(roll(count));
    for (int& rooms : group.rooms) {
      rooms = roll(group.spec->rooms) * (group.spec->count ? 1 : scale);
    }
  }
  return groups;
}

void RepeatKinds(std::vector<ClustersOfKind>& groups, int target, int most_clusters, int scale,
                 Random& random) {
  Total total = TotalOf(groups);
  TakeTurns(groups, random, [&](ClustersOfKind& group) {
    const bool full = total.rooms + group.spec->rooms.min * scale > target;
    if (group.spec->count || total.clusters >= most_clusters || full) return false;
    group.rooms.push_back(random.Within(group.spec->rooms) * scale);
    total = {total.clusters + 1, total.rooms + group.rooms.back()};
    return true;
  });
}

void FillKinds(std::vector<ClustersOfKind>& groups, int target, Random& random) {
  int rooms = TotalOf(groups).rooms;
  if (rooms >= target) return;
  TakeTurns(groups, random, [&](ClustersOfKind& group) {
    if (rooms >= target) return false;
    const Bounds range = group.spec->rooms;
    const auto smallest = std::ranges::min_element(group.rooms);
    if (smallest != group.rooms.end() && *smallest < range.max) {
      ++*smallest;
      ++rooms;
      return true;
    }
    if (Count(group.rooms) >= group.spec->count.value_or(Bounds{}).max) return false;
    group.rooms.push_back(range.min);
    rooms += range.min;
    return true;
  });
}

void LeaveOutClusters(std::vector<ClustersOfKind>& groups, int target, int most_clusters,
                      Random& random) {
  Total total = TotalOf(groups);
  TakeTurns(groups, random, [&](ClustersOfKind& group) {
    if (total.clusters == 1 || Count(group.rooms) <= group.fewest) return false;
    if (total.clusters <= most_clusters && total.rooms - group.rooms.back() < target) return false;
    total = {total.clusters - 1, total.rooms - group.rooms.back()};
    group.rooms.pop_back();
    return true;
  });
}

std::vector<ClusterDraft> DraftsOf(const std::vector<ClustersOfKind>& groups, int target) {
  std::vector<ClusterDraft> drafts;
  for (const ClustersOfKind& group : groups) {
    for (const int rooms : group.rooms) {
      drafts.push_back({.kind = group.kind, .spec = group.spec, .needed = rooms});
    }
  }
  if (drafts.empty()) {
    drafts.push_back({.kind = groups[0].kind, .spec = groups[0].spec, .needed = target});
  }
  return drafts;
}

}  // namespace undercroft
