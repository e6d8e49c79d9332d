#include "core/sites/cluster_chain.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "core/base/limits.h"

namespace undercroft {
namespace {

// With the path's length open, each of these many branch rooms makes the clusters one size larger:
// a tree's longest path holds a smaller share of a larger cluster.
constexpr int kBranchRoomsPerSize = 400;
constexpr int kTightSpareCut = 12;  // Percent of the rooms.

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

// Repeats the kinds whose count is unset, or leaves clusters out, to come near `target` rooms.
void FitRuns(std::vector<Run>& runs, int target, int most_clusters, bool may_shrink, int scale,
             Random& random) {
  int rooms = 0;
  int clusters = 0;
  for (const Run& run : runs) {
    rooms += std::reduce(run.rooms.begin(), run.rooms.end());
    clusters += Count(run.rooms);
  }
  const int start = random.Below(Count(runs));
  for (int turn = start, idle = 0; idle < Count(runs); ++turn) {
    Run& run = runs[turn % Count(runs)];
    const int size = run.spec->rooms.min * scale;
    ++idle;
    if (!run.spec->count && clusters < most_clusters && rooms + size <= target) {
      run.rooms.push_back(random.Within(run.spec->rooms) * scale);
      rooms += run.rooms.back();
      ++clusters;
      idle = 0;
    }
  }
  for (int turn = start, idle = 0; may_shrink && idle < Count(runs) && clusters > 1; ++turn) {
    Run& run = runs[turn % Count(runs)];
    ++idle;
    if (Count(run.rooms) > run.fewest &&
        (clusters > most_clusters || rooms - run.rooms.back() >= target)) {
      rooms -= run.rooms.back();
      run.rooms.pop_back();
      --clusters;
      idle = 0;
    }
  }
}

// For each step, its room and the branch rooms that need sites near it. Sites beside a room that an
// `exits` rule leaves no side links would go unused, so its share is dealt to the other steps.
std::vector<int> RoomsBySteps(const Recipe& recipe, const Outline& outline) {
  const int steps = *outline.steps;
  std::vector<bool> closed(steps + 1);
  for (const auto& [step, role] : FixedRoles(recipe, steps)) {
    const LabelSet& labels = recipe.roles[role].labels;
    for (const Rule& rule : recipe.rules) {
      if (rule.measure != Measure::kExits || rule.links != kAnyTrait || rule.bounds.max > 2)
        continue;
      const std::optional<Proximity>& before = rule.rooms.before;
      if ((rule.rooms.is & labels).any()) closed[step] = true;
      if (!before || (before->is & labels).none()) continue;
      std::fill(closed.begin() + std::max(0, step - before->steps), closed.begin() + step, true);
    }
  }
  const auto open = static_cast<int>(std::ranges::count(closed, false));
  std::vector<int> rooms(steps + 1, 1);
  int homeless = 0;
  for (int step = 0; step < Count(outline.branch_share); ++step) {
    (closed[step] && open > 0 ? homeless : rooms[step]) += outline.branch_share[step];
  }
  for (int step = 0, dealt = 0; step <= steps; ++step) {
    if (!closed[step]) rooms[step] += (homeless + open - ++dealt) / open;
  }
  return rooms;
}

// Cuts the path into stretches whose rooms, branches included, are in proportion to `needed`.
void ShareOutSteps(const std::vector<int>& rooms_by_step, std::vector<ClusterDraft>& drafts) {
  const int path_rooms = Count(rooms_by_step);
  const auto rooms_at = [&](int step) { return rooms_by_step[step]; };
  int64_t rooms_left = 0;
  for (int step = 0; step < path_rooms; ++step) rooms_left += rooms_at(step);
  int64_t weight_left = 0;
  for (const ClusterDraft& draft : drafts) weight_left += draft.needed;

  int step = 0;
  for (int i = 0; i < Count(drafts); ++i) {
    ClusterDraft& draft = drafts[i];
    const int later = Count(drafts) - 1 - i;
    const int64_t share = rooms_left * draft.needed / weight_left;
    weight_left -= draft.needed;
    draft.first_step = step;
    draft.needed = rooms_at(step++);
    while (step < path_rooms - later && (later == 0 || draft.needed + rooms_at(step) / 2 < share)) {
      draft.needed += rooms_at(step++);
    }
    draft.steps = step - draft.first_step;
    rooms_left -= draft.needed;
  }
}

void AddHall(const Role& role, int step, int least, ClusterDraft& draft, Random& random) {
  const Bounds size = role.architecture.size;
  if (size.min <= least) return;
  const Bounds sides = {size.min, std::min(size.max, size.min + size.min / 3)};
  const int width = random.Within(sides);
  const int height = random.Within(sides);
  draft.rooms.push_back({{0, 0, width, height}, size.min, true, step});
}

// The fixed roles whose place is known before there is a path. With its length open, that is only a
// landmark just before the exit.
std::vector<FixedRole> KnownRoles(const Recipe& recipe, const Outline& outline) {
  if (outline.steps) return FixedRoles(recipe, *outline.steps);
  for (const Landmark& landmark : recipe.path.landmarks) {
    if (landmark.before_exit == 1) return {{-1, landmark.role}};
  }
  return {};
}

void RollRooms(const Recipe& recipe, const Outline& outline, const Shortfalls& shortfalls,
               int spare_percent, std::vector<ClusterDraft>& drafts, Random& random) {
  const std::vector<FixedRole> fixed = KnownRoles(recipe, outline);
  int spare = 50;  // Hundredths of a room, carried from cluster to cluster.
  for (ClusterDraft& draft : drafts) {
    const ClusterKind& spec = *draft.spec;
    const int road = recipe.corridors.width.min;
    const int lane = spec.corridors.width.min;
    const int least = std::min(std::max(spec.room_size.min, std::max(road, lane) + 2) +
                                   shortfalls.sizes * shortfalls.sizes / 2,
                               kMaxRoomSide);
    const Bounds sides = {least, std::max(least, spec.room_size.max)};
    const int spacing =
        std::max({spec.spacing.value_or(recipe.map.spacing), kLeastSiteGap, lane + 2});
    const int stretch =
        ((sides.min + sides.max) / 2 + spacing) * std::max(0, outline.stretch_percent - 100) / 100;
    draft.spacing = spacing + stretch;
    draft.gutter = std::max({spec.margin + 2 * kReach, spacing, road + 2}) + stretch;

    // An unused site is a hole in a tight cluster, whose rooms have more ways to link anyway.
    const int fewer = outline.steps && spec.packing == Packing::kTight ? kTightSpareCut : 0;
    spare += draft.needed * std::max(0, spare_percent - fewer);
    const int rooms = draft.needed + spare / 100;
    spare %= 100;
    draft.rooms.reserve(rooms);
    for (const auto& [step, role] : fixed) {
      const bool here = step < 0
                            ? &draft == &drafts.back()
                            : step >= draft.first_step && step < draft.first_step + draft.steps;
      if (here) AddHall(recipe.roles[role], step, least, draft, random);
    }
    while (Count(draft.rooms) < rooms) {
      const int width = random.Within(sides);
      const int height = random.Within(sides);
      draft.rooms.push_back({{0, 0, width, height}, least});
    }
  }
}

}  // namespace

int ClusterDraft::PaddedArea() const {
  int area = 0;
  for (const ClusterRoom& room : rooms) {
    area += (room.box.width + spacing) * (room.box.height + spacing);
  }
  return area;
}

int ClusterDraft::LongestSide() const {
  int longest = 0;
  for (const ClusterRoom& room : rooms) {
    longest = std::max({longest, room.box.width, room.box.height});
  }
  return longest;
}

absl::StatusOr<std::vector<ClusterDraft>> RollChain(const Recipe& recipe, const Outline& outline,
                                                    const Shortfalls& shortfalls, Random& random) {
  const int branch_rooms = outline.branch_rooms.value_or(0);
  const int more_percent = 10 * shortfalls.rooms + 5 * std::max(0, shortfalls.routes - 2);
  int target = 0;
  int scale = 1;
  if (outline.steps) {
    target =
        *outline.steps + 1 + std::reduce(outline.branch_share.begin(), outline.branch_share.end());
  } else {
    // About half of a tree's rooms are on its longest path.
    scale += branch_rooms / kBranchRoomsPerSize;
    const int off_path_percent = 72 - 30 / scale;
    target =
        std::max(branch_rooms * (100 + outline.spare_percent) / off_path_percent, 2 * kFewestSteps);
    target += target * more_percent / 100;
  }
  std::vector<Run> runs = RollRuns(recipe, scale, random);
  const int most_clusters = outline.steps ? std::max(1, (*outline.steps + 1) / 3) : kMaxRooms;
  FitRuns(runs, target, most_clusters, outline.steps.has_value(), scale, random);

  std::vector<ClusterDraft> drafts;
  int rolled = 0;
  for (const Run& run : runs) {
    for (const int rooms : run.rooms) {
      drafts.push_back({.kind = run.kind, .spec = run.spec, .needed = rooms});
      rolled += rooms;
    }
  }
  if (drafts.empty()) {
    drafts.push_back({.kind = runs[0].kind, .spec = runs[0].spec, .needed = target});
    rolled = target;
  }
  if (outline.steps && Count(drafts) > *outline.steps + 1) {
    return absl::InvalidArgumentError(
        absl::StrCat("a path of ", *outline.steps, " steps cannot cross ", drafts.size(),
                     " clusters; raise path.steps or lower the clusters' counts"));
  }

  if (outline.steps) {
    ShareOutSteps(RoomsBySteps(recipe, outline), drafts);
    int spare_percent = outline.spare_percent + more_percent;
    if (recipe.map.width && recipe.map.height) spare_percent /= 1 + shortfalls.space;
    RollRooms(recipe, outline, shortfalls, spare_percent, drafts, random);
  } else {
    const int lacking_percent = (std::max(0, target - rolled) * 100 + rolled - 1) / rolled;
    RollRooms(recipe, outline, shortfalls, std::max(lacking_percent, more_percent), drafts, random);
  }
  return drafts;
}

}  // namespace undercroft
