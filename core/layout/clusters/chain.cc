#include "core/layout/clusters/chain.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/layout/clusters/kinds.h"
#include "core/recipe/fixed_roles.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

// With the path's length open, each of these many branch rooms makes the clusters one size larger:
// a tree's longest path holds a smaller share of a larger cluster.
constexpr int kBranchRoomsPerSize = 400;
constexpr int kSqueezesPerSize = 3;  // So do these many tries that did not fit a set map.
constexpr int kMorePerTry = 10;      // Percent more rooms after a try has had too few.
// A path that had more rooms round each step could cross its clusters only if they were strips.
constexpr int kMostRoomsPerStep = 5;
// Where there is a choice: one to enter by, one to leave by and one between.
constexpr int kFewestPathRoomsPerCluster = 3;
constexpr int kPathExits = 2;  // A path room with no more has none for a branch.

// More rooms are only sometimes the cure where no path was found, so it takes this many such tries
// to count as one with too few rooms.
constexpr int kSetPathMissesPerTry = 2;
constexpr int kOpenPathMissesPerTry = 3;

// The percent of a tree's rooms that are beside its longest path: 42 in clusters of the usual size,
// and nearer to 72 the larger they are, or the more of them have a street for the path to take.
int OffPathPercent(int scale, int streets_percent) {
  return 72 - 30 * (100 - streets_percent) / 100 / scale;
}

// The percent of the kinds that have one. Once anything has fallen short, they are not counted on.
int StreetsPercent(const Recipe& recipe, const RoomCounts& counts, const Shortfalls& shortfalls) {
  if (counts.retries > 0 || shortfalls.rooms > 0) return 0;
  const auto has_street = [](const ClusterKind& kind) { return kind.street.valid(); };
  return 100 * static_cast<int>(std::ranges::count_if(recipe.cluster_kinds, has_street)) /
         recipe.cluster_kinds.count();
}

// For each step, its room and the branch rooms that need sites near it. Sites beside a room that an
// `exits` rule or its role leaves no side links would go unused, so its share goes to the other
// steps.
std::vector<int> RoomsBySteps(const Recipe& recipe, const RoomCounts& counts) {
  const int steps = *counts.steps;
  std::vector<bool> closed(steps + 1);
  for (const auto& [step, role] : FixedRoles(recipe, steps)) {
    closed[step] = recipe.roles[role].dead_end;
  }
  for (const Rule& rule : recipe.rules) {
    if (!Limits(rule, Amount::kExits)) continue;
    if (rule.links != kAnyTrait || rule.bounds.max > kPathExits) continue;
    const std::vector<bool> selected = StepsSurelySelected(recipe, steps, rule.rooms);
    for (int step = 0; step <= steps; ++step) closed[step] = closed[step] || selected[step];
  }
  const auto open = static_cast<int>(std::ranges::count(closed, false));
  std::vector<int> rooms(steps + 1, 1);
  int displaced = 0;
  for (int step = 0; step < Count(counts.branch_share); ++step) {
    (closed[step] && open > 0 ? displaced : rooms[step]) += counts.branch_share[step];
  }
  for (int step = 0, served = 0; step <= steps; ++step) {
    if (!closed[step]) rooms[step] += (displaced + open - ++served) / open;
  }
  return rooms;
}

// Cuts the path into stretches whose rooms, branches included, are in proportion to `needed`.
void ShareOutSteps(const std::vector<int>& rooms_by_step, std::vector<ClusterDraft>& drafts) {
  const int path_rooms = Count(rooms_by_step);
  int64_t rooms_left = std::reduce(rooms_by_step.begin(), rooms_by_step.end());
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
std::vector<ClusterDraft> OutlyingClusters(const std::vector<ClustersOfKind>& groups,
                                           std::vector<int>& rooms_by_step, Random& random) {
  std::vector<ClusterDraft> drafts;
  if (std::ranges::all_of(
          groups, [](const ClustersOfKind& group) { return group.spec->count.has_value(); })) {
    return drafts;
  }
  int left = 0;
  for (int& rooms : rooms_by_step) {
    left += std::max(0, rooms - kMostRoomsPerStep);
    rooms = std::min(rooms, kMostRoomsPerStep);
  }
  for (int turn = random.Below(Count(groups));; ++turn) {
    const ClustersOfKind& group = groups[turn % Count(groups)];
    if (group.spec->count) continue;
    const int rooms = random.Within(group.spec->rooms);
    if (rooms > left) break;
    drafts.push_back({.kind = group.kind, .spec = group.spec, .needed = rooms});
    left -= rooms;
  }
  rooms_by_step[0] += left;
  return drafts;
}

struct ChainDraft {
  std::vector<ClusterDraft> drafts;
  int spare_percent = 0;
};

absl::StatusOr<ChainDraft> ChainForSetPath(const Recipe& recipe, const RoomCounts& counts,
                                           const Shortfalls& shortfalls, Random& random) {
  const int steps = *counts.steps;
  std::vector<ClustersOfKind> groups = RollKinds(recipe, shortfalls, 1, random);
  std::vector<int> rooms_by_step = RoomsBySteps(recipe, counts);
  const std::vector<ClusterDraft> outlying = OutlyingClusters(groups, rooms_by_step, random);
  const int target = std::reduce(rooms_by_step.begin(), rooms_by_step.end());
  const int most_clusters = std::max(1, (steps + 1) / kFewestPathRoomsPerCluster);
  RepeatKinds(groups, target, most_clusters, 1, random);
  LeaveOutClusters(groups, target, most_clusters, random);
  std::vector<ClusterDraft> drafts = DraftsOf(groups, target);
  if (Count(drafts) > steps + 1) {
    return absl::InvalidArgumentError(
        absl::StrCat("a path of ", steps, " steps cannot cross ", drafts.size(),
                     " clusters; raise path.steps or lower the clusters' counts"));
  }
  ShareOutSteps(rooms_by_step, drafts);
  drafts.insert(drafts.begin(), outlying.begin(), outlying.end());

  int spare_percent = counts.spare_percent + kMorePerTry * shortfalls.rooms;
  // More sites help a path that must take over half of them, and only lengthen any other.
  if (target < 2 * steps) spare_percent += kMorePerTry * shortfalls.paths / kSetPathMissesPerTry;
  spare_percent /= 1 + shortfalls.squeezes();
  return ChainDraft{std::move(drafts), spare_percent};
}

ChainDraft ChainForOpenPath(const Recipe& recipe, const RoomCounts& counts,
                            const Shortfalls& shortfalls, Random& random) {
  if (!shortfalls.to_follow.empty()) return {shortfalls.to_follow};
  const int branch_rooms = counts.branch_rooms.value_or(0);
  const int squeezes = shortfalls.squeezes();
  // Fewer and larger clusters lose less of a tight map to their margins.
  int one_of_each = 0;
  for (const ClusterKind& kind : recipe.cluster_kinds) one_of_each += kind.rooms.min;
  const int scale = 1 + std::max(branch_rooms / kBranchRoomsPerSize,
                                 std::min(squeezes / kSqueezesPerSize, branch_rooms / one_of_each));
  const int more_percent =
      kMorePerTry * (shortfalls.rooms + shortfalls.paths / kOpenPathMissesPerTry);
  const int least = branch_rooms * (100 + counts.spare_percent / (1 + squeezes)) /
                    OffPathPercent(scale, StreetsPercent(recipe, counts, shortfalls));
  // The longest path takes about half of a small tree.
  const int target = std::max(least, 2 * kFewestSteps) * (100 + more_percent) / 100;
  std::vector<ClustersOfKind> groups = RollKinds(recipe, shortfalls, scale, random);
  RepeatKinds(groups, target, kMaxRooms, scale, random);
  if (KindsSetTheSize(counts)) {
    FillKinds(groups, target, random);
    return {DraftsOf(groups, target)};
  }
  std::vector<ClusterDraft> drafts = DraftsOf(groups, target);

  int rolled = 0;
  for (const ClusterDraft& draft : drafts) rolled += draft.needed;
  const int lacking_percent = (std::max(0, target - rolled) * 100 + rolled - 1) / rolled;
  return {std::move(drafts), std::max(lacking_percent, more_percent)};
}

}  // namespace

absl::StatusOr<std::vector<ClusterDraft>> RollChain(const Recipe& recipe, const RoomCounts& counts,
                                                    const NeedsByKind& needs,
                                                    const Shortfalls& shortfalls, Random& random) {
  UC_ASSIGN_OR_RETURN(ChainDraft chain, counts.steps
                                            ? ChainForSetPath(recipe, counts, shortfalls, random)
                                            : ChainForOpenPath(recipe, counts, shortfalls, random));
  for (ClusterDraft& draft : chain.drafts) draft.needs = &needs[draft.kind];
  RollRooms(recipe, counts, shortfalls, chain.spare_percent, chain.drafts, random);
  return std::move(chain.drafts);
}

int FewestSteps(const RoomCounts& counts, const std::vector<ClusterDraft>& drafts) {
  int rooms = 0;
  for (const ClusterDraft& draft : drafts) rooms += draft.needed;
  const int wished = KindsSetTheSize(counts) ? std::min(kFewestSteps, rooms / 2) : kFewestSteps;
  return std::max(wished, kMinSteps);
}

}  // namespace undercroft
