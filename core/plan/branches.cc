#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/plan/grower.h"
#include "core/plan/joins.h"
#include "core/plan/passes.h"
#include "core/plan/quotas.h"

namespace undercroft {
namespace {

constexpr int kRounds = 7;
constexpr int kChancesToPay = 4;  // While a round grows, besides those at its start and end.

// The candidates from the rooms to free sites, lightest first: Prim's algorithm.
class Frontier {
 public:
  explicit Frontier(const Draft& draft) : draft_(draft) {
    heap_.reserve(draft.sites.candidates.size());
  }

  // Starts again from all the rooms, or from those on the steps that `held` does not cap.
  void Reset(const Overflow* held) {
    heap_.clear();
    held_ = held;
    offered_ = 0;
  }

  // The next room and candidate to try; an invalid candidate when there is none.
  std::pair<RoomId, CandidateId> Pop() {
    for (; offered_ < draft_.rooms.count(); ++offered_) Offer(RoomId(offered_));
    while (!heap_.empty()) {
      std::ranges::pop_heap(heap_, std::greater());
      const CandidateId id(static_cast<int>(heap_.back() & UINT32_MAX));
      heap_.pop_back();
      const RoomId a = draft_.room_at[draft_.sites.candidates[id].sites[0]];
      const RoomId b = draft_.room_at[draft_.sites.candidates[id].sites[1]];
      if (a.valid() != b.valid()) return {a.valid() ? a : b, id};
    }
    return {};
  }

 private:
  void Offer(RoomId id) {
    const DraftRoom& room = draft_.rooms[id];
    if (draft_.recipe.roles[room.role].dead_end) return;
    if (held_ != nullptr && held_->Capped(room.anchor)) return;
    for (const CandidateId candidate : draft_.sites.CandidatesAt(room.site)) {
      const Candidate& way = draft_.sites.candidates[candidate];
      if (draft_.room_at[way.Across(room.site)].valid()) continue;
      // No two entries are equal, so the order does not depend on the heap's.
      const int64_t weight = way.weight + int64_t{room.depth} * draft_.sites.depth_weight;
      heap_.push_back(weight * (int64_t{1} << 32) + candidate.index());
      std::ranges::push_heap(heap_, std::greater());
    }
  }

  const Draft& draft_;
  std::vector<int64_t> heap_;
  int offered_ = 0;
  const Overflow* held_ = nullptr;
};

// Grows rooms until the quota is met or no move is left. `marks` gets one before each phrase.
void GrowRound(bool sparing, const Overflow& overflow, Grower& grower, Frontier& frontier,
               std::vector<Draft::Mark>& marks, Draft& draft) {
  const int& left = draft.facts.pending.rooms;
  const int interval = std::max(1, left / kChancesToPay);
  // Rooms that a quota turns away get first pick of the sites, since fewer are open to them.
  int turned_away = overflow.rooms;
  int counted = draft.steps() + 1;
  bool holding = turned_away > 0;
  frontier.Reset(&overflow);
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
      frontier.Reset(nullptr);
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
  const Overflow overflow = OverflowOf(draft.recipe, draft.outline);
  std::vector<Draft::Mark> marks;
  marks.reserve(draft.facts.pending.rooms + 2 * kChancesToPay);
  const int least_loops = draft.recipe.branches.loops.value_or(Bounds{}).min;
  for (int round = 0;; ++round) {
    GrowRound(round > 0 && round % 3 != 0, overflow, grower, frontier, marks, draft);
    const int rooms_short = draft.outline.branch_rooms ? draft.facts.pending.rooms : 0;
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
