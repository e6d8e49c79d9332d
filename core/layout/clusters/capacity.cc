#include "core/layout/clusters/capacity.h"

#include <algorithm>
#include <cstdint>

#include "core/layout/clusters/relaxation.h"

namespace undercroft {
namespace {

// The percent of a tight map that plots, with their spacing and gutters, can be counted on to
// cover.
constexpr int kSureCoverPercent = 70;

}  // namespace

int MostRoomsOn(const ClusterDraft& draft) {
  int smallest = kEndless;
  for (const ClusterRoom& room : draft.rooms) {
    smallest =
        std::min(smallest, AreaWithGap({0, 0, room.least.width, room.least.height}, draft.spacing));
  }
  return std::min(Count(draft.rooms), AreaWithGap(draft.ground, draft.spacing) / smallest);
}

int MostClusterRooms(const Recipe& recipe) {
  const NeedsByKind needs = NeedsOfKinds(recipe, {});
  // A cluster of each kind, as a square of its least rooms with a gutter on two sides.
  int64_t rooms = 0;
  int64_t area = 0;
  int widest_gutter = 0;
  for (const ClusterKindId id : recipe.cluster_kinds.ids()) {
    const ClusterKind& kind = recipe.cluster_kinds[id];
    const BoxSize plot = LeastPlot(recipe, kind, needs[id]);
    const int spacing = SpacingIn(recipe, kind, needs[id]);
    const int gutter = GutterRound(recipe, kind, needs[id]);
    const int64_t floor =
        int64_t{kind.rooms.max} * AreaWithGap({0, 0, plot.width, plot.height}, spacing);
    const int64_t side = SquareRoot(floor) + 1 + gutter - spacing;
    rooms += kind.rooms.max;
    area += side * side;
    widest_gutter = std::max(widest_gutter, gutter);
  }
  const int rim = widest_gutter - 2 * kBorder;
  const int64_t map =
      int64_t{std::max(0, *recipe.map.width + rim)} * std::max(0, *recipe.map.height + rim);
  int inside_percent = 100;
  for (const Outline& outline : recipe.map.outlines) {
    inside_percent = std::min(inside_percent, outline.Percent());
  }
  return static_cast<int>(map * inside_percent / 100 * kSureCoverPercent / 100 * rooms / area);
}

}  // namespace undercroft
