#include "core/plan/joins.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "core/plan/proposals.h"

namespace undercroft {
namespace {

// A loop's merit is the walk that it saves, in hundredths of a link.
constexpr int kMeritPerLink = 100;
// A longer walk is worth no more, or every loop would go to the same far corner.
constexpr int kLongWalk = 8;
// Four links' worth, so that seeds differ in which of the good loops they get.
constexpr int kMeritJitter = 400;
// Puts a loop through a dead end after all others.
constexpr int kDeadEndPenalty = 10'000;
// With fewer links between its ends, a loop is a mere triangle.
constexpr int kShortestWalkSaved = 3;

struct Opening {
  int merit = 0;
  RoomId room;
  CandidateId candidate;
};

std::vector<Opening> FindOpenings(bool needed, Random& random, const Draft& draft) {
  std::vector<Opening> openings;
  for (const CandidateId id : draft.sites().candidates.ids()) {
    const Candidate& candidate = draft.sites().candidates[id];
    const RoomId a = draft.RoomAt(candidate.sites[0]);
    const RoomId b = draft.RoomAt(candidate.sites[1]);
    if (!a.valid() || !b.valid()) continue;
    const DraftRoom& first = draft.rooms()[a];
    const DraftRoom& second = draft.rooms()[b];
    if (first.zone != second.zone || first.parent == b || second.parent == a) continue;
    const bool dead_end = draft.RoleOf(a).dead_end || draft.RoleOf(b).dead_end;
    if (dead_end && !needed) continue;
    // No loop is legal between branches that leave the path farther apart than the loop is long.
    if (std::abs(draft.AnchorOf(a) - draft.AnchorOf(b)) > draft.DepthOf(a) + draft.DepthOf(b) + 1)
      continue;
    int walk = 0;
    draft.ForEachLinkBetween(a, b, [&](LinkId) { ++walk; });
    if (!draft.budget().meter().Spend(walk)) return {};
    if (walk < kShortestWalkSaved && !needed) continue;
    const int merit = kMeritPerLink * std::min(walk, kLongWalk) + random.Below(kMeritJitter);
    openings.push_back({dead_end ? merit - kDeadEndPenalty : merit, a, id});
  }
  std::ranges::sort(openings, [](const Opening& a, const Opening& b) {
    return std::tie(b.merit, a.candidate) < std::tie(a.merit, b.candidate);
  });
  return openings;
}

// Whether any roll of the chances gives such a loop.
bool CanBeRolled(const BranchSpec& spec, bool drop, bool secret) {
  const auto allows = [](int chance, bool has) { return chance != (has ? 0 : 100); };
  return allows(spec.drop_chance, drop) && allows(spec.secret_chance, secret) &&
         (!drop || !secret || spec.drop_chance + spec.secret_chance > 100);
}

// The style that the chances roll, then the others that they allow, then those that they do not.
LinkStyles LoopStyles(CandidateId candidate, bool any_style, Random& random, const Draft& draft) {
  const BranchSpec& spec = draft.recipe().branches;
  LinkStyles kinds = StylesFor(LinkWish::kAny, candidate, false, random, draft);
  kinds.push_back(kDropTrait);
  // The chances take opposite ends of one roll, so a drop is secret only where they overlap.
  const int roll = random.Below(100);
  const bool rolled_drop = roll < spec.drop_chance;
  const bool rolled_secret = roll >= 100 - spec.secret_chance;
  LinkStyles styles;
  for (const bool allowed : {true, false}) {
    for (const bool secret : {rolled_secret, !rolled_secret}) {
      for (const bool drop : {rolled_drop, !rolled_drop}) {
        if (allowed != CanBeRolled(spec, drop, secret)) continue;
        for (const LinkTraits kind : kinds) {
          const LinkTraits style = secret ? kind | kSecretTrait : kind;
          if ((kind == kDropTrait) == drop && draft.sites().candidates[candidate].Takes(style)) {
            styles.push_back(style);
          }
        }
      }
    }
    if (!any_style) break;
  }
  return styles;
}

}  // namespace

bool TryLoop(RoomId room, CandidateId candidate, bool any_style, Random& random, Draft& draft) {
  const LinkStyles styles = LoopStyles(candidate, any_style, random, draft);
  // A drop is a quick way back: it leads from the room that is farther off the path.
  const RoomId other = draft.RoomAt(draft.SiteAcross(room, candidate));
  const RoomId top = draft.rooms()[room].nearest < draft.rooms()[other].nearest ? other : room;
  return TryBestStyle(styles, draft,
                      [&](LinkTraits style) { return draft.AddLoop(top, candidate, style); });
}

int CloseLoops(int count, bool needed, Random& random, Draft& draft) {
  if (count <= 0) return 0;
  int closed = 0;
  for (const Opening& opening : FindOpenings(needed, random, draft)) {
    if (draft.budget().meter().cancelled()) break;
    if (!draft.CanLoop(opening.room, opening.candidate)) continue;
    // Loops that share no link with another spread over the dungeon.
    const auto looped = [&](RoomId room) {
      const LinkId link = draft.rooms()[room].parent_link;
      return link.valid() && draft.links()[link].on_loop != 0;
    };
    const RoomId other = draft.RoomAt(draft.SiteAcross(opening.room, opening.candidate));
    if (!needed && looped(opening.room) && looped(other)) continue;
    const int debt = draft.ledger().debt();
    const bool made = draft.Try([&] {
      return TryLoop(opening.room, opening.candidate, needed && draft.last_resort(), random,
                     draft) &&
             draft.ledger().debt() <= debt;
    });
    if (made && ++closed == count) break;
  }
  return closed;
}

}  // namespace undercroft
