#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/plan/frontier.h"
#include "core/plan/grower.h"
#include "core/plan/joins.h"
#include "core/plan/passes.h"
#include "core/plan/quotas.h"

namespace undercroft {
namespace {

constexpr int kRounds = 7;
constexpr int kChancesToPay = 4;  // While a round grows, besides those at its start and end.

// Grows rooms until the quota is met or no move is left. `marks` gets one before each phrase.
void GrowRound(bool sparing, const Overflow& overflow, Grower& grower, Frontier& frontier,
               std::vector<Draft::Mark>& marks, Draft& draft) {
  const int& left = draft.facts.pending.rooms;
  const int interval = std::max(1, left / kChancesToPay);
  // Rooms that a quota turns away get first pick of the sites, since fewer are open to them.
  int turned_away = overflow.rooms;
  int counted = draft.steps() + 1;
  bool holding = turned_away > 0;
  frontier.Reset(overflow);
  grower.Forget();
  marks.push_back(draft.Here());
  grower.PayDebts(sparing);
  int next_payment = left - interval;
  int last_payment = left + 1;
  while (left > 0 && !draft.budget.spent()) {
    const bool pressing = left <= 2 * grower.debt() + 1 && left <= last_payment - 1 - left / 8;
    if (grower.debt() > 0 && (left <= next_payment || pressing)) {
      marks.push_back(draft.Here());
      grower.PayDebts(true);
      last_payment = left;
      next_payment = left - interval;
      continue;
    }
    for (; counted < draft.rooms.count(); ++counted) {
      turned_away -= overflow.Capped(draft.rooms[RoomId(counted)].anchor) ? 0 : 1;
    }
    const auto [parent, candidate] = frontier.Pop();
    if (holding && (turned_away <= 0 || !candidate.valid())) {
      holding = false;
      frontier.Release();
      continue;
    }
    if (!candidate.valid()) break;
    const Draft::Mark mark = draft.Here();
    if (grower.Extend(parent, candidate, sparing)) marks.push_back(mark);
  }
  grower.PayDebts(true);
}

}  // namespace

absl::Status GrowBranches(Random random, Draft& draft) {
  Grower grower(random, draft);
  Frontier frontier(draft);
  const Overflow overflow = OverflowOf(draft.recipe, draft.counts);
  std::vector<Draft::Mark> marks;
  marks.reserve(draft.facts.pending.rooms + 2 * kChancesToPay);
  const int least_loops = draft.recipe.branches.loops.value_or(Bounds{}).min;
  for (int round = 0;; ++round) {
    GrowRound(round > 0 && round % 3 != 0, overflow, grower, frontier, marks, draft);
    const int rooms_short = draft.counts.branch_rooms ? draft.facts.pending.rooms : 0;
    int loops_short = least_loops - (draft.links.count() - draft.rooms.count() + 1);
    if (rooms_short == 0 && grower.debt() == 0) {
      for (const bool needed : {false, true}) {
        loops_short -= CloseLoops(loops_short, needed, random, draft);
      }
      if (loops_short <= 0) break;
    }
    if (round + 1 == kRounds || draft.budget.spent()) {
      if (rooms_short > 0) {
        return draft.Fail(absl::StrCat(rooms_short, " of branches.rooms found no place"),
                          Due::kBranches);
      }
      return draft.Fail(grower.debt() > 0
                            ? "the branches could not meet the rules"
                            : absl::StrCat(loops_short, " of branches.loops found no place"),
                        Due::kBranches);
    }
    // Take back the last third, then two thirds, then all.
    const int kept = Count(marks) * std::max(0, 2 - round) / 3;
    draft.Undo(marks[kept]);
    marks.resize(kept);
  }
  draft.facts.pending.rooms = 0;
  return absl::OkStatus();
}

}  // namespace undercroft
