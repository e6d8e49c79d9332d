#include "core/generate/crop.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/layout/landscape.h"
#include "core/rules/groups.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

// The first and last tile that may be kept of one axis, from the tightest choice to one that takes
// as much off each end, and so leaves the middle where it is.
std::vector<Bounds> Cuts(Bounds used, int length, int pitch, bool set) {
  if (set) return {{0, length - 1}};
  used = {used.min / pitch * pitch, (used.max + pitch - 1) / pitch * pitch};
  std::vector<Bounds> cuts = {used};
  while (used.min != length - 1 - used.max) {
    if (used.min > length - 1 - used.max) {
      used.min -= pitch;
    } else {
      used.max += pitch;
    }
    cuts.push_back(used);
  }
  return cuts;
}

// A count of rooms is taken again. Any other rule has been planned for the rooms' old quadrants.
bool KeepsRules(const Recipe& recipe, const Plan& plan, const Rect& kept) {
  const MapGroups before = {plan.sites.width, plan.sites.height};
  const MapGroups after = {kept.width, kept.height};
  for (int index = 0; index < Count(recipe.rules); ++index) {
    const Rule& rule = recipe.rules[index];
    if (rule.per != Per::kQuadrant) continue;
    std::array<int, kQuadrants> rooms = {};
    bool moved = false;
    for (const RoomId room : plan.rooms.ids()) {
      if ((plan.rooms[room].rules & RuleBit(index)) == 0) continue;
      const Point center = plan.SiteOf(room).center;
      const int quadrant = after.GroupOf(rule.per, room, center - Point{kept.x, kept.y}, 0);
      ++rooms[quadrant];
      moved = moved || quadrant != before.GroupOf(rule.per, room, center, 0);
    }
    const auto holds = [&](int count) { return rule.bounds.Contains(count); };
    if (moved && !(Limits(rule, Amount::kRooms) && std::ranges::all_of(rooms, holds))) return false;
  }
  return true;
}

}  // namespace

void CropTo(const Recipe& recipe, const Rect& used, Plan& plan) {
  const MapSpec& map = recipe.map;
  const std::vector<Bounds> across =
      Cuts({used.x, used.right() - 1}, plan.sites.width, PitchOf(map).x, map.width.has_value());
  const std::vector<Bounds> down =
      Cuts({used.y, used.bottom() - 1}, plan.sites.height, PitchOf(map).y, map.height.has_value());
  Rect best = {0, 0, plan.sites.width, plan.sites.height};
  for (const Bounds x : across) {
    for (const Bounds y : down) {
      const Rect kept = Rect::Spanning({x.min, y.min}, {x.max, y.max});
      if (kept.area() < best.area() && KeepsRules(recipe, plan, kept)) best = kept;
    }
  }
  Reframe(best, plan.sites);
}

}  // namespace undercroft
