#include "core/layout/clusters/draft.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/layout/clusters/relaxation.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

// Percent of the rooms. An unused site is a hole in its cluster, and a triangulation gives a room
// more neighbours than a grid does, so fewer spare sites are needed.
constexpr int kSpareCut = 7;

// A hall is up to a third larger than its role needs, so that it can be cut down in a jam.
Bounds HallSides(Bounds size) { return {size.min, std::min(size.max, size.min + size.min / 3)}; }

// Tiles added to the least side of every room, faster with each try that had no site large enough.
int ExtraSide(const Shortfalls& shortfalls) { return shortfalls.sizes * shortfalls.sizes / 2; }

void AddHall(const Role& role, int step, int least, ClusterDraft& draft, Random& random) {
  const RoleArchitecture& built = role.architecture;
  const Bounds size = {built.least_square(), std::max(built.width.max, built.height.max)};
  if (size.min <= least) return;
  const Bounds sides = HallSides(size);
  const int width = random.Within(sides);
  const int height = random.Within(sides);
  draft.rooms.push_back({{0, 0, width, height}, size.min, true, step});
}

// The fixed roles whose place is known before there is a path. With its length open, that is only a
// landmark just before the exit.
std::vector<FixedRole> KnownRoles(const Recipe& recipe, const RoomCounts& counts) {
  if (counts.steps) return FixedRoles(recipe, *counts.steps);
  for (const Landmark& landmark : recipe.path.landmarks) {
    if (landmark.before_exit == 1) return {{-1, landmark.role}};
  }
  return {};
}

}  // namespace

int ClusterDraft::PaddedArea() const {
  int area = 0;
  for (const ClusterRoom& room : rooms) area += AreaWithGap(room.box, spacing);
  return area;
}

int ClusterDraft::Pitch() const { return SquareRoot(PaddedArea() / Count(rooms)); }

int ClusterDraft::LongestSide() const {
  int longest = 0;
  for (const ClusterRoom& room : rooms) {
    longest = std::max({longest, room.box.width, room.box.height});
  }
  return longest;
}

void RollRooms(const Recipe& recipe, const RoomCounts& counts, const Shortfalls& shortfalls,
               int spare_percent, std::vector<ClusterDraft>& drafts, Random& random) {
  const std::vector<FixedRole> fixed = KnownRoles(recipe, counts);
  // Hundredths of a room, carried from cluster to cluster. Starting at half rounds to the nearest.
  int spare = 50;
  for (ClusterDraft& draft : drafts) {
    const ClusterKind& spec = *draft.spec;
    // The narrowest corridors between clusters, and within this one.
    const int outer_width = recipe.corridors.width.min;
    const int inner_width = spec.corridors.width.min;
    const int least =
        std::min(std::max(spec.room_size.min, std::max(outer_width, inner_width) + 2) +
                     ExtraSide(shortfalls),
                 kMaxRoomSide);
    const Bounds sides = {least, std::max(least, spec.room_size.max)};
    const int spacing =
        std::max({spec.spacing.value_or(recipe.map.spacing), kLeastSiteGap, inner_width + 2});
    const int stretch =
        ((sides.min + sides.max) / 2 + spacing) * std::max(0, counts.stretch_percent - 100) / 100;
    draft.spacing = spacing + stretch;
    draft.gutter = std::max({spec.margin + 2 * kReach, spacing, outer_width + 2}) + stretch;

    spare += draft.needed * std::max(0, spare_percent - (counts.steps ? kSpareCut : 0));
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

}  // namespace undercroft
