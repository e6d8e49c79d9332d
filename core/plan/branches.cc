// The `branches` pass: side rooms, and the loops that the recipe demands.
#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/plan/frontier.h"
#include "core/plan/grower.h"
#include "core/plan/joins.h"
#include "core/plan/passes.h"

namespace undercroft {
namespace {

// Each round takes back more of the last. After this many the layout is at fault, not the choices.
constexpr int kRounds = 7;
// A failed round takes back the last third, then two thirds, then all: late rooms are the likeliest
// to be at fault.
constexpr int kRoundsToTakeBackAll = 3;
// Every third round grows freely, as the first does. The others put dead ends off, to keep the way
// open to further sites.
constexpr int kRoundsPerFreeRound = 3;
// A debt may take a chain of rooms to pay, so it presses when only this many for each are left.
constexpr int kRoomsPerDebt = 2;
// A pressing debt that could not be paid waits until this part of the rooms left has grown.
constexpr int kRetryDivisor = 8;
constexpr int kChancesToPay = 4;  // While a round grows, besides those at its start and end.

// Grows rooms until there are enough or no move is left. `marks` gets one before each phrase.
void GrowRound(bool sparing, Grower& grower, Frontier& frontier, std::vector<Draft::Mark>& marks,
               Draft& draft) {
  const Overflow& overflow = draft.counts().overflow;
  const int interval = std::max(1, draft.rooms_left() / kChancesToPay);
  // Rooms that a quota turns away get first pick of the sites, since fewer are open to them.
  int turned_away = overflow.rooms;
  int counted = draft.steps() + 1;
  bool holding = turned_away > 0;
  frontier.Reset();
  grower.Forget();
  marks.push_back(draft.Here());
  grower.PayDebts(sparing);
  int last_payment = draft.rooms_left() + 1;
  int next_payment = draft.rooms_left() - interval;
  while (draft.rooms_left() > 0 && !draft.budget().spent()) {
    const int left = draft.rooms_left();
    const bool pressing =
        left <= kRoomsPerDebt * grower.debt() + 1 && left < last_payment - left / kRetryDivisor;
    if (grower.debt() > 0 && (left <= next_payment || pressing)) {
      marks.push_back(draft.Here());
      grower.PayDebts(true);
      last_payment = draft.rooms_left();
      next_payment = last_payment - interval;
      continue;
    }
    for (; counted < draft.rooms().count(); ++counted) {
      turned_away -= overflow.Capped(draft.AnchorOf(RoomId(counted))) ? 0 : 1;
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

// The rooms that are still owed to branches.rooms or, where the clusters set the dungeon's size, to
// their kinds' `rooms`.
int RoomsShort(const Draft& draft) {
  if (draft.counts().branch_rooms) return draft.rooms_left();
  if (draft.last_resort()) return 0;
  int rooms = 0;
  for (int cluster = 0; cluster < Count(draft.sites().clusters); ++cluster) {
    const ClusterKindId kind = draft.sites().KindOf(cluster);
    if (!kind.valid()) continue;
    rooms += std::max(0, draft.recipe().cluster_kinds[kind].rooms.min - draft.RoomsIn(cluster));
  }
  return rooms;
}

}  // namespace

absl::Status GrowBranches(Random random, Draft& draft) {
  Grower grower(random, draft);
  Frontier frontier(draft);
  std::vector<Draft::Mark> marks;
  marks.reserve(draft.rooms_left() + 2 * kChancesToPay);
  const int least_loops = draft.LoopsWanted().value_or(Bounds{}).min;
  for (int round = 0;; ++round) {
    GrowRound(round % kRoundsPerFreeRound != 0, grower, frontier, marks, draft);
    const int rooms_short = RoomsShort(draft);
    int loops_short = least_loops - draft.loops();
    if (rooms_short == 0 && grower.debt() == 0) {
      for (const bool needed : {false, true}) {
        loops_short -= CloseLoops(loops_short, needed, random, draft);
      }
      if (loops_short <= 0) break;
    }
    if (round + 1 == kRounds || draft.budget().spent()) {
      if (rooms_short > 0) {
        return draft.Fail(
            absl::StrCat(rooms_short, " of ",
                         draft.counts().branch_rooms ? "branches.rooms" : "the clusters' rooms",
                         " found no place"),
            Payer::kBranches);
      }
      return draft.Fail(grower.debt() > 0
                            ? "the branches could not meet the rules"
                            : absl::StrCat(loops_short, " of branches.loops found no place"),
                        Payer::kBranches);
    }
    const int kept =
        Count(marks) * std::max(0, kRoundsToTakeBackAll - 1 - round) / kRoundsToTakeBackAll;
    draft.Undo(marks[kept]);
    marks.resize(kept);
  }
  draft.EndBranches();
  return absl::OkStatus();
}

}  // namespace undercroft
