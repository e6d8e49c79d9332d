#include "core/plan/quotas.h"

#include <algorithm>
#include <array>

#include "core/rules/readings.h"

namespace undercroft {
namespace {

// Dead ends and crossing corridors cost about one site for this many rooms.
constexpr int kRoomsPerLostSite = 7;
// A room of a given role fits only some sites, and may need others on the way to it.
constexpr int kSitesPerOwedRole = 5;

// Whether the free sites lie so that each quadrant can get what the rule owes it, and the branch
// rooms can all be placed without passing a quadrant's maximum.
bool QuadrantsHaveSpace(int index, absl::Span<const SiteId> free, const Draft& draft) {
  const Rule& rule = draft.recipe().rules[index];
  if (rule.per != Per::kQuadrant || !Limits(rule, Amount::kRooms)) return true;
  const bool any_room = !ReadsRoles(rule.rooms);
  if (rule.bounds.min == 0 && !any_room) return true;
  std::array<int, kQuadrants> sites = {};
  std::array<int, kQuadrants> rooms = {};
  for (const SiteId site : free) ++sites[draft.GroupAt(rule.per, site)];
  for (const DraftRoom& room : draft.rooms()) ++rooms[draft.GroupAt(rule.per, room.site)];
  int space = 0;
  for (int quadrant = 0; quadrant < kQuadrants; ++quadrant) {
    const int owed = draft.ledger().DebtOf({index, quadrant});
    if (owed > 0 && sites[quadrant] < (any_room ? owed + 1 : kSitesPerOwedRole * owed))
      return false;
    space += std::min(sites[quadrant], any_room ? rule.bounds.max - rooms[quadrant] : kEndless);
  }
  return space >= draft.rooms_left();
}

}  // namespace

std::vector<Quota> QuotasFor(const Recipe& recipe, int steps) {
  std::vector<Quota> quotas;
  for (int i = 0; i < Count(recipe.rules); ++i) {
    const Rule& rule = recipe.rules[i];
    if (rule.measure->branch_rooms == nullptr || rule.per != Per::kDungeon) continue;
    if (ReadsRoles(rule.rooms)) continue;
    const Bounds progress = {rule.rooms.progress.min, std::min(rule.rooms.progress.max, 100)};
    Quota quota = {i,
                   {(progress.min * steps + 99) / 100,
                    std::min(steps, ((progress.max + 1) * steps - 1) / 100)}};
    const int span = std::max(0, quota.steps.max - quota.steps.min + 1);
    quota.branch_rooms =
        rule.measure->branch_rooms(rule.bounds, rule.rooms.place == Place::kBranch ? 0 : span);
    if (rule.rooms.place == Place::kPath) quota.steps = {0, -1};
    quotas.push_back(quota);
  }
  return quotas;
}

Overflow OverflowOf(std::vector<Quota> quotas, int branch_rooms) {
  // Of quotas that overlap, only the tightest counts.
  std::ranges::stable_sort(quotas, {}, [](const Quota& quota) { return quota.branch_rooms.max; });
  Overflow overflow = {.rooms = branch_rooms};
  for (const Quota& quota : quotas) {
    const auto overlaps = [&](Bounds steps) {
      return steps.min <= quota.steps.max && quota.steps.min <= steps.max;
    };
    if (quota.branch_rooms.max >= overflow.rooms || quota.steps.min > quota.steps.max) continue;
    if (std::ranges::any_of(overflow.capped_steps, overlaps)) continue;
    overflow.capped_steps.push_back(quota.steps);
    overflow.rooms -= quota.branch_rooms.max;
  }
  if (overflow.capped_steps.empty()) overflow.rooms = 0;
  return overflow;
}

bool LeavesSpace(const Draft& draft) {
  const RoomCounts& counts = draft.counts();
  if (!counts.branch_rooms) return true;
  const Sites& sites = draft.sites();
  Walk<SiteId> walk(sites.sites.size());
  const auto is_new = [&](SiteId site) {
    return !walk.Reached(site) && !draft.RoomAt(site).valid();
  };
  // Walks on from these steps, and returns whether all the sites reached so far are enough.
  const auto reaches = [&](bool capped, int rooms) {
    for (const RoomId id : draft.rooms().ids()) {
      const DraftRoom& room = draft.rooms()[id];
      if (counts.overflow.Capped(id.index()) != capped) continue;
      if (room.role.valid() && draft.RoleOf(id).dead_end) continue;
      if (MoreExits(draft.reader(), id) == 0) continue;
      for (const CandidateId candidate : sites.CandidatesAt(room.site)) {
        const SiteId site = draft.SiteAcross(id, candidate);
        if (is_new(site) && draft.IsClear(candidate)) walk.Reach(site);
      }
    }
    walk.Run([&](SiteId from) {
      for (const CandidateId candidate : sites.CandidatesAt(from)) {
        const SiteId site = sites.candidates[candidate].Across(from);
        if (is_new(site)) walk.Reach(site);
      }
    });
    return Count(walk.reached()) >= rooms + rooms / kRoomsPerLostSite;
  };
  if (!reaches(false, counts.overflow.rooms) || !reaches(true, *counts.branch_rooms)) return false;
  for (int rule = 0; rule < Count(draft.recipe().rules); ++rule) {
    if (!QuadrantsHaveSpace(rule, walk.reached(), draft)) return false;
  }
  return true;
}

}  // namespace undercroft
