#include "core/layout/clusters/chain.h"

#include <algorithm>
#include <numeric>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "core/base/limits.h"
#include "core/layout/clusters/sure_steps.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

// With the path's length open, each of these many branch rooms makes the clusters one size larger:
// a tree's longest path holds a smaller share of a larger cluster.
constexpr int kBranchRoomsPerSize = 400;
constexpr int kMorePerTry = 10;  // Percent more rooms after a try has had too few.
// A path that had more rooms round each step could cross its clusters only if they were strips.
constexpr int kMostRoomsPerStep = 5;

// The clusters of one kind.
struct Run {
  ClusterKindId kind;
  const ClusterKind* spec;
  int fewest = 0;          // Clusters.
  std::vector<int> rooms;  // For each cluster.
};

std::vector<Run> RollRuns(const Recipe& recipe, int scale, Random& random) {
  std::vector<Run> runs;
  for (const ClusterKindId kind : recipe.cluster_kinds.ids()) {
    runs.push_back({kind, &recipe.cluster_kinds[kind]});
  }
  std::ranges::sort(runs, {}, [](const Run& run) { return std::pair(run.spec->order, run.kind); });
  for (Run& run : runs) {
    const Bounds count = run.spec->count.value_or(Bounds{1, 1});
    run.fewest = run.spec->count ? count.min : 0;
    run.rooms.resize(random.Within(count));
    for (int& rooms : run.rooms) {
      rooms = random.Within(run.spec->rooms) * (run.spec->count ? 1 : scale);
    }
  }
  return runs;
}

struct Total {
  int clusters = 0;
  int rooms = 0;
};

Total TotalOf(const std::vector<Run>& runs) {
  Total total;
  for (const Run& run : runs) {
    total.clusters += Count(run.rooms);
    total.rooms += std::reduce(run.rooms.begin(), run.rooms.end());
  }
  return total;
}

// Offers each run a turn, round and round, until none takes it.
void TakeTurns(std::vector<Run>& runs, Random& random, absl::FunctionRef<bool(Run&)> take) {
  for (int turn = random.Below(Count(runs)), idle = 0; idle < Count(runs); ++turn) {
    idle = take(runs[turn % Count(runs)]) ? 0 : idle + 1;
  }
}

// Adds clusters of the kinds whose count is unset, up to about `target` rooms.
void RepeatKinds(std::vector<Run>& runs, int target, int most_clusters, int scale, Random& random) {
  Total total = TotalOf(runs);
  TakeTurns(runs, random, [&](Run& run) {
    const bool full = total.rooms + run.spec->rooms.min * scale > target;
    if (run.spec->count || total.clusters >= most_clusters || full) return false;
    run.rooms.push_back(random.Within(run.spec->rooms) * scale);
    total = {total.clusters + 1, total.rooms + run.rooms.back()};
    return true;
  });
}

// Removes the clusters that need not exist and that `target` rooms can do without.
void LeaveOutClusters(std::vector<Run>& runs, int target, int most_clusters, Random& random) {
  Total total = TotalOf(runs);
  TakeTurns(runs, random, [&](Run& run) {
    if (total.clusters == 1 || Count(run.rooms) <= run.fewest) return false;
    if (total.clusters <= most_clusters && total.rooms - run.rooms.back() < target) return false;
    total = {total.clusters - 1, total.rooms - run.rooms.back()};
    run.rooms.pop_back();
    return true;
  });
}

// For each step, its room and the branch rooms that need sites near it. Sites beside a room that an
// `exits` rule or its role leaves no side links would go unused, so its share is dealt to the other
// steps.
std::vector<int> RoomsBySteps(const Recipe& recipe, const RoomCounts& counts) {
  const int steps = *counts.steps;
  std::vector<bool> closed(steps + 1);
  for (const auto& [step, role] : FixedRoles(recipe, steps)) {
    closed[step] = recipe.roles[role].dead_end;
  }
  for (const Rule& rule : recipe.rules) {
    if (rule.measure != Measure::kExits || rule.links != kAnyTrait || rule.bounds.max > 2) continue;
    const std::vector<bool> selected = StepsSurelySelected(recipe, steps, rule.rooms);
    for (int step = 0; step <= steps; ++step) closed[step] = closed[step] || selected[step];
  }
  const auto open = static_cast<int>(std::ranges::count(closed, false));
  std::vector<int> rooms(steps + 1, 1);
  int homeless = 0;
  for (int step = 0; step < Count(counts.branch_share); ++step) {
    (closed[step] && open > 0 ? homeless : rooms[step]) += counts.branch_share[step];
  }
  for (int step = 0, dealt = 0; step <= steps; ++step) {
    if (!closed[step]) rooms[step] += (homeless + open - ++dealt) / open;
  }
  return rooms;
}

// Cuts the path into stretches whose rooms, branches included, are in proportion to `needed`.
void ShareOutSteps(const std::vector<int>& rooms_by_step, std::vector<ClusterDraft>& drafts) {
  const int path_rooms = Count(rooms_by_step);
  int64_t rooms_left = 0;
  for (int step = 0; step < path_rooms; ++step) rooms_left += rooms_by_step[step];
  int64_t weight_left = 0;
  for (const ClusterDraft& draft : drafts) weight_left += draft.needed;

  int step = 0;
  for (int i = 0; i < Count(drafts); ++i) {
    ClusterDraft& draft = drafts[i];
    const int later = Count(drafts) - 1 - i;
    const int64_t share = rooms_left * draft.needed / weight_left;
    weight_left -= draft.needed;
    draft.first_step = step;
    draft.needed = rooms_by_step[step++];
    while (step < path_rooms - later &&
           (later == 0 || draft.needed + rooms_by_step[step] / 2 < share)) {
      draft.needed += rooms_by_step[step++];
    }
    draft.steps = step - draft.first_step;
    rooms_left -= draft.needed;
  }
}

// Takes from `rooms_by_step` what the path cannot pass by, and makes clusters of it, of the kinds
// whose count is unset. With no such kind, the path's own clusters keep it all.
std::vector<ClusterDraft> OutlyingClusters(const std::vector<Run>& runs,
                                           std::vector<int>& rooms_by_step, Random& random) {
  std::vector<ClusterDraft> drafts;
  if (std::ranges::all_of(runs, [](const Run& run) { return run.spec->count.has_value(); })) {
    return drafts;
  }
  int left = 0;
  for (int& rooms : rooms_by_step) {
    left += std::max(0, rooms - kMostRoomsPerStep);
    rooms = std::min(rooms, kMostRoomsPerStep);
  }
  for (int turn = random.Below(Count(runs));; ++turn) {
    const Run& run = runs[turn % Count(runs)];
    if (run.spec->count) continue;
    const int rooms = random.Within(run.spec->rooms);
    if (rooms > left) break;
    drafts.push_back({.kind = run.kind, .spec = run.spec, .needed = rooms});
    left -= rooms;
  }
  rooms_by_step[0] += left;
  return drafts;
}

// A draft for each cluster of the runs, or one of `target` rooms if they have none.
std::vector<ClusterDraft> DraftsOf(const std::vector<Run>& runs, int target) {
  std::vector<ClusterDraft> drafts;
  for (const Run& run : runs) {
    for (const int rooms : run.rooms) {
      drafts.push_back({.kind = run.kind, .spec = run.spec, .needed = rooms});
    }
  }
  if (drafts.empty())
    drafts.push_back({.kind = runs[0].kind, .spec = runs[0].spec, .needed = target});
  return drafts;
}

absl::StatusOr<std::vector<ClusterDraft>> RollSetChain(const Recipe& recipe,
                                                       const RoomCounts& counts,
                                                       const Shortfalls& shortfalls,
                                                       Random& random) {
  const int steps = *counts.steps;
  std::vector<Run> runs = RollRuns(recipe, 1, random);
  std::vector<int> rooms_by_step = RoomsBySteps(recipe, counts);
  const std::vector<ClusterDraft> outlying = OutlyingClusters(runs, rooms_by_step, random);
  const int target = std::reduce(rooms_by_step.begin(), rooms_by_step.end());
  const int most_clusters = std::max(1, (steps + 1) / 3);
  RepeatKinds(runs, target, most_clusters, 1, random);
  LeaveOutClusters(runs, target, most_clusters, random);
  std::vector<ClusterDraft> drafts = DraftsOf(runs, target);
  if (Count(drafts) > steps + 1) {
    return absl::InvalidArgumentError(
        absl::StrCat("a path of ", steps, " steps cannot cross ", drafts.size(),
                     " clusters; raise path.steps or lower the clusters' counts"));
  }
  ShareOutSteps(rooms_by_step, drafts);
  drafts.insert(drafts.begin(), outlying.begin(), outlying.end());

  int spare_percent = counts.spare_percent + kMorePerTry * shortfalls.rooms;
  // More sites help a route that must take most of them, and only lengthen the way for any other.
  if (target < 2 * steps) spare_percent += kMorePerTry * shortfalls.routes / 2;
  if (recipe.map.width && recipe.map.height) spare_percent /= 1 + shortfalls.space;
  RollRooms(recipe, counts, shortfalls, spare_percent, drafts, random);
  return drafts;
}

std::vector<ClusterDraft> RollOpenChain(const Recipe& recipe, const RoomCounts& counts,
                                        const Shortfalls& shortfalls, Random& random) {
  const int branch_rooms = counts.branch_rooms.value_or(0);
  const int scale = 1 + branch_rooms / kBranchRoomsPerSize;
  const int off_path_percent = 72 - 30 / scale;  // Of a tree's rooms, beside its longest path.
  const int more_percent = kMorePerTry * (shortfalls.rooms + shortfalls.routes / 3);
  const int least = branch_rooms * (100 + counts.spare_percent) / off_path_percent;
  const int target = std::max(least, 2 * kFewestSteps) * (100 + more_percent) / 100;
  std::vector<Run> runs = RollRuns(recipe, scale, random);
  RepeatKinds(runs, target, kMaxRooms, scale, random);
  std::vector<ClusterDraft> drafts = DraftsOf(runs, target);

  int rolled = 0;
  for (const ClusterDraft& draft : drafts) rolled += draft.needed;
  const int lacking_percent = (std::max(0, target - rolled) * 100 + rolled - 1) / rolled;
  RollRooms(recipe, counts, shortfalls, std::max(lacking_percent, more_percent), drafts, random);
  return drafts;
}

}  // namespace

absl::StatusOr<std::vector<ClusterDraft>> RollChain(const Recipe& recipe, const RoomCounts& counts,
                                                    const Shortfalls& shortfalls, Random& random) {
  if (counts.steps) return RollSetChain(recipe, counts, shortfalls, random);
  return RollOpenChain(recipe, counts, shortfalls, random);
}

}  // namespace undercroft
