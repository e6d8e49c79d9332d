#include "core/plan/quotas.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/plan/plan.h"

namespace undercroft {

namespace {

// Whether the free sites lie so that each quadrant can get what the rules owe it, and the branch
// rooms can all be placed without passing a quadrant's maximum.
bool QuadrantsHaveSpace(absl::Span<const SiteId> free, const Draft& draft) {
  return AllRules(draft.ledger.RulesOf(Measure::kCount), [&](int index) {
    const Rule& rule = draft.recipe.rules[index];
    const bool any_room = !ReadsRoles(rule.rooms);
    if (rule.per != Per::kQuadrant || (rule.bounds.min == 0 && !any_room)) return true;
    const auto quadrant = [&](SiteId id) {
      return GroupOf(rule.per, draft.sites.sites[id].center, 0, draft.facts.width,
                     draft.facts.height);
    };
    std::array<int, 4> sites = {};
    std::array<int, 4> rooms = {};
    for (const SiteId site : free) ++sites[quadrant(site)];
    for (const DraftRoom& room : draft.rooms) ++rooms[quadrant(room.site)];
    int space = 0;
    for (int i = 0; i < 4; ++i) {
      const int owed = draft.ledger.DebtOf({.rule = index, .group = i});
      if (owed > 0 && sites[i] < owed + (any_room ? 1 : 2 * owed)) return false;
      space += std::min(sites[i], any_room ? rule.bounds.max - rooms[i] : kEndless);
    }
    return space >= draft.facts.pending.rooms;
  });
}

}  // namespace

std::vector<Quota> QuotasFor(const Recipe& recipe, int steps) {
  std::vector<Quota> quotas;
  for (int i = 0; i < Count(recipe.rules); ++i) {
    const Rule& rule = recipe.rules[i];
    const bool ratio = rule.measure == Measure::kBranchRatio;
    if (!ratio && (rule.measure != Measure::kCount || rule.per != Per::kDungeon)) continue;
    if (ReadsRoles(rule.rooms)) continue;
    const Bounds progress = {rule.rooms.progress.min, std::min(rule.rooms.progress.max, 100)};
    Quota quota = {i,
                   {(progress.min * steps + 99) / 100,
                    std::min(steps, ((progress.max + 1) * steps - 1) / 100)}};
    const int span = std::max(0, quota.steps.max - quota.steps.min + 1);
    const int path = rule.rooms.place == Place::kBranch ? 0 : span;
    const auto [min, max] = rule.bounds;
    if (!ratio) {
      quota.branch_rooms = {min - path, max - path};
    } else if (path == 0) {
      quota.branch_rooms = {0, max >= 100 ? kEndless : 0};
    } else {
      quota.branch_rooms = {min >= 100 ? kEndless : (min * path + 99 - min) / (100 - min),
                            max >= 100 ? kEndless : max * path / (100 - max)};
    }
    if (rule.rooms.place == Place::kPath) quota.steps = {0, -1};
    quotas.push_back(quota);
  }
  return quotas;
}

Overflow OverflowOf(const Recipe& recipe, const RoomCounts& counts) {
  if (!counts.steps) return {};
  std::vector<Quota> quotas = QuotasFor(recipe, *counts.steps);
  // Of quotas that overlap, only the tightest counts.
  std::ranges::stable_sort(quotas, {}, [](const Quota& quota) { return quota.branch_rooms.max; });
  Overflow overflow = {.rooms = *counts.branch_rooms};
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

bool LeavesSpace(const Overflow& overflow, const Draft& draft) {
  if (!draft.counts.branch_rooms) return true;
  const Sites& sites = draft.sites;
  IdVector<SiteId, uint8_t> reached(sites.sites.size());
  std::vector<SiteId> queue;
  queue.reserve(sites.sites.size());
  size_t head = 0;
  const auto reach = [&](SiteId site) {
    if (draft.room_at[site].valid() || std::exchange(reached[site], 1) != 0) return;
    queue.push_back(site);
  };
  // Returns how many sites have been reached, from these steps and any before.
  const auto flood = [&](bool capped) {
    for (const RoomId id : draft.rooms.ids()) {
      const DraftRoom& room = draft.rooms[id];
      if (overflow.Capped(id.index()) != capped) continue;
      if (room.role.valid() && draft.recipe.roles[room.role].dead_end) continue;
      if (MoreExits(draft.ledger.survey(), id) == 0) continue;
      for (const CandidateId candidate : sites.CandidatesAt(room.site)) {
        const SiteId site = sites.candidates[candidate].Across(room.site);
        if (reached[site] == 0 && !draft.room_at[site].valid() && draft.lanes.Free(candidate))
          reach(site);
      }
    }
    for (; head < queue.size(); ++head) {
      for (const CandidateId candidate : sites.CandidatesAt(queue[head])) {
        reach(sites.candidates[candidate].Across(queue[head]));
      }
    }
    return Count(queue);
  };
  // Dead ends and crossing corridors always cost a few.
  const auto enough = [](int found, int rooms) { return found >= rooms + rooms / 7; };
  return enough(flood(false), overflow.rooms) && enough(flood(true), *draft.counts.branch_rooms) &&
         QuadrantsHaveSpace(queue, draft);
}

}  // namespace undercroft
