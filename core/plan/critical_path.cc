#include <algorithm>

#include "core/plan/grower.h"
#include "core/plan/passes.h"
#include "core/plan/proposals.h"
#include "core/plan/quotas.h"
#include "core/plan/retreat.h"
#include "core/plan/route.h"

namespace undercroft {
namespace {

constexpr int kRoutes = 24;
constexpr int kPatience = 24;

bool StyleLinkInto(RoomId room, LinkWish wish, Random& random, Draft& draft) {
  const LinkId link = draft.rooms[room].way_in;

  return TryBestStyle(StylesFor(wish, draft.links[link].candidate, false, random, draft), draft,
                      [&](LinkTraits style) { return draft.SetTraits(link, style); });
}

// Casts the rooms from `step` on, unless the phrase would run into a fixed role.
bool CastPhrase(const Phrase& phrase, int step, Random& random, Draft& draft) {
  return std::ranges::all_of(phrase.rooms, [&](const PhraseRoom& beat) {
    const RoomId room(step++);
    return !draft.rooms[room].role.valid() && MayFollow(beat, draft.rooms[room].parent, draft) &&
           draft.Cast(room, beat.role) && StyleLinkInto(room, beat.link, random, draft);
  });
}

// How likely the next phrase is to be chosen for paying a debt: the more so, the fewer other
// chances are left. Paying at once every time would put every shrine next to the entry.
int Urgency(int step, const Draft& draft) {
  const int steps_left = draft.steps() - step;
  const int rooms_left = steps_left + draft.facts.pending.rooms;
  return 400 * draft.ledger.debt(Due::kPath) / steps_left +
         200 * draft.ledger.debt(Due::kBranches) / rooms_left;
}

// Returns the step after the phrase that it cast, or `step` if none will do.
int CastNext(int step, bool desperate, Random& random, Draft& draft) {
  const RoomId room(step);
  if (draft.rooms[room].role.valid()) {
    const bool sound = draft.Try([&] {
      return StyleLinkInto(room, LinkWish::kAny, random, draft) &&
             (step < draft.steps() || draft.Judged(draft.ledger.DebtsPayable()));
    });
    return step + (sound && (step < draft.steps() || draft.ledger.debt(Due::kPath) == 0) ? 1 : 0);
  }

  const int debt = draft.ledger.debt();
  const bool pay = debt > 0 && (desperate || random.Chance(Urgency(step, draft)));
  const bool borrow = !desperate && random.Chance(50);
  // The most debt that a phrase may leave, from the best that can be hoped for to any at all.
  for (const int most : {debt - 1, debt, kEndless}) {
    if (most < debt ? !pay : most == debt && borrow) continue;
    PhraseDeck deck(draft, PathProduction(room, draft), draft.rooms[room].site, random);
    bool borrowed = false;
    while (const Phrase* phrase = deck.Draw()) {
      const bool cast = draft.Try([&] {
        if (!CastPhrase(*phrase, step, random, draft)) return false;
        borrowed = true;
        return draft.ledger.debt() <= most;
      });
      if (cast) return step + Count(phrase->rooms);
    }
    if (!borrowed) break;
  }
  return step;
}

bool CastRoles(bool miscast, Random& random, Draft& draft) {
  return ExtendChain(draft.steps(), kPatience, random, draft, [&](int cast, int failures) {
    const bool desperate = (miscast || failures > 0) && random.Chance(80);
    return CastNext(cast + 1, desperate, random, draft) - 1;
  });
}

void CutZones(Draft& draft) {
  for (const RoomId room : draft.rooms.ids()) {
    const RoomId parent = draft.rooms[room].parent;
    const bool cut = !parent.valid() || draft.BarsTheWay(room) || draft.BarsTheWay(parent);
    draft.rooms[room].zone = cut ? room : draft.rooms[parent].zone;
  }
}

// Rehearses the branches that are owed near the path, since those need particular sites. It
// leaves a long path alone: there, the next route would only fail somewhere else.
bool LocalDebtsPayable(Random& random, Draft& draft) {
  constexpr int kLongPath = 60;
  const auto owing = [&] {
    return std::ranges::any_of(draft.ledger.debtors(), [&](const Subject& subject) {
      // A quadrant that the path does not enter can be paid only once the branches have spread.
      return IsLocalDebt(subject, draft) && draft.recipe.rules[subject.rule].per != Per::kQuadrant;
    });
  };
  if (draft.steps() > kLongPath || !owing()) return true;
  const Draft::Mark bare = draft.Here();
  Grower(random, draft).PayDebts(false);
  const bool paid = !owing();
  draft.Undo(bare);
  return paid;
}

}  // namespace

absl::Status LayCriticalPath(Random random, Draft& draft) {
  if (!draft.Judged(draft.ledger.Open())) {
    return draft.Fail("the rules do not allow the path's fixed rooms", Due::kPath);
  }
  Router router(draft);
  const Overflow overflow = OverflowOf(draft.recipe, draft.counts);
  bool miscast = draft.budget.effort().attempts > 1;
  for (int route = 0; route < kRoutes && !draft.budget.spent(); ++route) {
    const Draft::Mark unplaced = draft.Here();
    if (!router.Route(route < 2, random)) {
      return draft.Fail("the critical path found no way through the sites", Due::kPath);
    }
    // In the end a doubtful route is still worth a try, and tells better which rule is at fault.
    const bool choosy = route < kRoutes * 3 / 4;
    if (!choosy || LeavesSpace(overflow, draft)) {
      if (CastRoles(miscast, random, draft)) {
        CutZones(draft);
        if (!choosy || LocalDebtsPayable(random, draft)) return absl::OkStatus();
      }
      miscast = true;
    }
    draft.Undo(unplaced);
  }
  return draft.Fail("the productions gave no roles that fit the critical path", Due::kPath);
}

}  // namespace undercroft
