// The `critical_path` pass: a site for every step, and then a role.
#include <algorithm>

#include "core/plan/grower.h"
#include "core/plan/passes.h"
#include "core/plan/path_search.h"
#include "core/plan/proposals.h"
#include "core/plan/quotas.h"
#include "core/plan/retreat.h"
#include "core/plan/splicer.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

// Paths to try on one layout. Each costs little beside making the layout.
constexpr int kPaths = 24;
// The layout's own proposal is followed for this many, and then it is likelier the trouble.
constexpr int kProposedPaths = 2;
// After this many, a doubtful path is still worth a try, and tells better which rule is at fault.
constexpr int kChoosyPaths = 18;
// Steps. The branches of a longer path are not rehearsed.
constexpr int kLongPath = 60;
// Dead ends in assigning roles before the path itself is given up.
constexpr int kPatience = 24;
// Percent of phrases that may run up a debt when another would not. Never doing so would shut out
// the roles that rules ask something of.
constexpr int kBorrowChance = 50;
// Percent of phrases that pay a debt at once, after a failure. The rest keep the retries varied.
constexpr int kDesperateChance = 80;

bool StyleLinkInto(RoomId room, LinkWish wish, Random& random, Draft& draft) {
  const LinkId link = draft.rooms()[room].parent_link;
  return TryBestStyle(StylesFor(wish, draft.links()[link].candidate, false, random, draft), draft,
                      [&](LinkTraits style) { return draft.SetKind(link, style); });
}

// Gives the rooms from `step` on their roles, unless the phrase would run into a fixed role.
bool AssignPhrase(const Phrase& phrase, int step, Random& random, Draft& draft) {
  return std::ranges::all_of(phrase.rooms, [&](const PhraseRoom& next) {
    const RoomId room(step++);
    return !draft.rooms()[room].role.valid() &&
           MayFollow(next, draft.rooms()[room].parent, draft) &&
           draft.AssignRole(room, next.role) && StyleLinkInto(room, next.link, random, draft);
  });
}

// How likely the next phrase is to be chosen for paying a debt: the more so, the fewer other
// chances are left. Paying at once every time would put every shrine next to the entry.
int Urgency(int step, const Draft& draft) {
  // Percent of the pace that would just pay it all. Not every room can pay, so these leave a
  // margin.
  constexpr int64_t kPathPace = 400;
  constexpr int64_t kBranchPace = 200;
  const int steps_left = draft.steps() - step;
  const int rooms_left = steps_left + draft.rooms_left();
  const int64_t percent = kPathPace * draft.ledger().debt(Payer::kPath) / steps_left +
                          kBranchPace * draft.ledger().debt(Payer::kBranches) / rooms_left;
  return static_cast<int>(std::min<int64_t>(percent, 100));
}

// Whether the room's cluster is owed something, and has a fixed role further on. Rules tend to
// close the rooms before one to branches, and on a long path no rehearsal would find that out in
// time.
bool IsClustersLastChance(int step, const Draft& draft) {
  const Sites& sites = draft.sites();
  if (draft.steps() <= kLongPath || sites.clusters.empty()) return false;
  const auto cluster_at = [&](int at) { return sites.ClusterOf(draft.rooms()[RoomId(at)].site); };
  const int cluster = cluster_at(step);
  bool owed = false;
  for (int rule = 0; rule < Count(draft.recipe().rules); ++rule) {
    owed = owed || (draft.recipe().rules[rule].per == Per::kCluster &&
                    draft.recipe().rules[rule].bounds.min > 0 &&
                    draft.ledger().DebtOf({rule, cluster}) > 0);
  }
  for (int at = step + 1; owed && at <= draft.steps() && cluster_at(at) == cluster; ++at) {
    if (draft.rooms()[RoomId(at)].role.valid()) return true;
  }
  return false;
}

// The rules that are in debt and that require roles.
RuleSet RulesOwedRoles(const Draft& draft) {
  RuleSet rules = 0;
  for (int rule = 0; rule < Count(draft.recipe().rules); ++rule) {
    const bool requires_roles = !draft.RequiredBy(rule).rooms.phrases.empty();
    if (requires_roles && draft.ledger().owed(rule) > 0) rules |= RuleBit(rule);
  }
  return rules;
}

// Whether the phrase, once assigned, has used up one of a limited number of rooms while a rule
// still needs such a room elsewhere: the only two shrines beside the entry, when the boss needs
// one.
bool Squanders(const Phrase& phrase, const Draft& draft) {
  const std::vector<Rule>& rules = draft.recipe().rules;
  const auto scarce = [&](RoleId role) {
    return std::ranges::any_of(rules, [&](const Rule& rule) {
      return Limits(rule, Amount::kRooms) && rule.bounds.max < kEndless && rule.rooms.is.any() &&
             MatchesLabels(rule.rooms, draft.recipe().roles[role].labels);
    });
  };
  return !AllRules(RulesOwedRoles(draft), [&](int rule) {
    return !Takes(rules[rule], kTakesTarget) ||
           std::ranges::none_of(phrase.rooms, [&](const PhraseRoom& room) {
             return MatchesLabels(rules[rule].to, draft.recipe().roles[room.role].labels) &&
                    scarce(room.role);
           });
  });
}

// Gives the room a role that some rule in debt requires, if that pays. A dead end is left to the
// branches, where they can pay.
bool AssignRequired(RoomId room, bool thrifty, Random& random, Draft& draft) {
  const RuleLedger& ledger = draft.ledger();
  const int debt = ledger.debt();
  return !AllRules(RulesOwedRoles(draft), [&](int rule) {
    const bool only_path =
        ledger.PayerOf(rule) == Payer::kPath || draft.rooms_left() == 0 || draft.last_resort();
    PhraseDeck deck(draft, draft.RequiredBy(rule).rooms, draft.rooms()[room].site, random);
    while (const Phrase* phrase = deck.Draw()) {
      if (draft.recipe().roles[phrase->rooms.front().role].dead_end && !only_path) continue;
      const bool paid = draft.Try([&] {
        return AssignPhrase(*phrase, room.index(), random, draft) && ledger.debt() < debt &&
               !(thrifty && Squanders(*phrase, draft));
      });
      if (paid) return false;
    }
    return true;
  });
}

bool EndPath(Draft& draft) { return draft.ClosePath() && draft.ledger().debt(Payer::kPath) == 0; }

// Returns the step after the phrase that it assigned, or `step` if none will do.
int AssignNext(int step, bool desperate, Random& random, Draft& draft) {
  const RoomId room(step);
  if (draft.rooms()[room].role.valid()) {
    const bool sound = draft.Try([&] {
      return StyleLinkInto(room, LinkWish::kAny, random, draft) &&
             (step < draft.steps() || EndPath(draft));
    });
    return step + (sound ? 1 : 0);
  }

  const int debt = draft.ledger().debt();
  const bool pay = debt > 0 && (desperate || IsClustersLastChance(step, draft) ||
                                random.Chance(Urgency(step, draft)));
  const bool borrow = !desperate && random.Chance(kBorrowChance);
  const bool thrifty = draft.tactics().thrifty;
  // The most debt that a phrase may leave, from the best that can be hoped for to any at all.
  for (const int most : {debt - 1, debt, kEndless}) {
    if (most < debt ? !pay : most == debt && borrow) continue;
    PhraseDeck deck(draft, PathProduction(room, draft), draft.rooms()[room].site, random);
    bool borrowed = false;
    while (const Phrase* phrase = deck.Draw()) {
      const bool assigned = draft.Try([&] {
        if (!AssignPhrase(*phrase, step, random, draft)) return false;
        if (thrifty && Squanders(*phrase, draft)) return false;
        borrowed = true;
        return draft.ledger().debt() <= most;
      });
      if (assigned) return step + Count(phrase->rooms);
    }
    if (most < debt && AssignRequired(room, thrifty, random, draft)) return step + 1;
    if (!borrowed) break;
  }
  return step;
}

// Returns the step after the flow that it spliced, or `step`.
int SpliceNext(int step, Splicer& splicer, Draft& draft) {
  int next = step;
  const bool spliced = draft.Try([&] {
    next = splicer.Propose(step);
    return next > step && (next <= draft.steps() || EndPath(draft));
  });
  return spliced ? next : step;
}

bool AssignRoles(bool roles_failed, Splicer& splicer, Random& random, Draft& draft) {
  return ExtendChain(draft.steps(), kPatience, random, draft, [&](int done, int failures) {
    // After a dead end a flow could lead there again, and each try at one is dear.
    if (failures == 0) {
      if (const int next = SpliceNext(done + 1, splicer, draft); next > done + 1) return next - 1;
    }
    const bool desperate = (roles_failed || failures > 0) && random.Chance(kDesperateChance);
    return AssignNext(done + 1, desperate, random, draft) - 1;
  });
}

// Rehearses the branches that are owed near the path, since those need particular sites. It
// leaves a long path alone: there, the next path would only fail somewhere else.
bool LocalDebtsPayable(Random& random, Draft& draft) {
  const auto owing = [&] {
    return std::ranges::any_of(draft.ledger().debtors(), [&](const Subject& subject) {
      // A quadrant that the path does not enter can be paid only once the branches have spread.
      return IsLocalDebt(subject, draft) &&
             draft.recipe().rules[subject.rule].per != Per::kQuadrant;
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
  if (!LandmarksFit(draft.recipe(), draft.steps())) {
    return absl::AbortedError("the path was too short for path.landmarks");
  }
  if (!draft.Open()) {
    return draft.Fail("the rules do not allow the path's fixed rooms", Payer::kPath);
  }
  PathSearch search(draft);
  Splicer splicer(random, draft);
  bool roles_failed = draft.tactics().pays_early;
  for (int path = 0; path < kPaths && !draft.budget().spent(); ++path) {
    const Draft::Mark unplaced = draft.Here();
    const bool as_proposed = path < kProposedPaths && !draft.sites().proposed_path.empty();
    if (!search.Run(as_proposed, random)) {
      if (as_proposed && draft.sites().clusters.empty()) continue;  // A free path may do.
      return draft.Fail("the critical path found no way through the sites", Payer::kPath);
    }
    const bool choosy = path < kChoosyPaths;
    if (!choosy || LeavesSpace(draft)) {
      if (AssignRoles(roles_failed, splicer, random, draft) &&
          (!choosy || LocalDebtsPayable(random, draft))) {
        return absl::OkStatus();
      }
      roles_failed = true;
    }
    draft.Undo(unplaced);
  }
  return draft.Fail("the productions gave no roles that fit the critical path", Payer::kPath);
}

}  // namespace undercroft
