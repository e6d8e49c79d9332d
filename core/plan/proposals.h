// How productions propose moves: phrases in a weighted random order, and kinds of link.
#pragma once

#include <algorithm>
#include "absl/container/inlined_vector.h"
#include "core/plan/draft.h"

namespace undercroft {

// The production for a placed path room: its cluster kind's, or else its phase's.
const Production& PathProduction(RoomId room, const Draft& draft);
const Production& BranchProduction(SiteId site, const Draft& draft);
// `cluster` is null where the map has none, as KindOfCluster gives it.
const Production& BranchProduction(const ClusterKind* cluster, const Recipe& recipe);
const ClusterKind* KindOfCluster(int cluster, const Draft& draft);

// Deals a production's phrases for one site, each once, the likelier sooner. A role that would
// waste the plot, or a dead end that would cut other sites off, is less likely than its weight
// says. On a plot that was made for a role, that role comes first. On any other, a street comes
// last.
class PhraseDeck {
 public:
  PhraseDeck(const Draft& draft, const Production& production, SiteId site, Random& random)
      : draft_(draft), phrases_(production.phrases), site_(site), random_(random) {}

  // Null when there are no more.
  const Phrase* Draw();

 private:
  bool IsStreet(const Phrase& phrase) const;
  bool Suits(const Phrase& phrase);

  const Draft& draft_;
  absl::Span<const Phrase> phrases_;
  SiteId site_;
  Random& random_;
  int first_ = -1;                        // The first phrase dealt.
  absl::InlinedVector<int, 32> weights_;  // Of those left; filled only for a second draw.
};

// Whether the conditions of a phrase's room hold for the room that it would follow.
bool MayFollow(const PhraseRoom& next, RoomId room, const Draft& draft);

// The ways to build a link that the wish allows, the preferred first. None if it cannot be had.
using LinkStyles = absl::InlinedVector<LinkTraits, 6>;
LinkStyles StylesFor(LinkWish wish, CandidateId candidate, bool may_hide, Random& random,
                     const Draft& draft);

// Makes `move(LinkTraits)` with the preferred style, or with the one that leaves the least debt
// where rules tell styles apart. On failure nothing is left behind. Rooms reach out to a door, so
// a corridor takes its place where they cannot, and where that would give a secret away.
template <typename Move>
bool TryBestStyle(const LinkStyles& styles, Draft& draft, Move move) {
  if (styles.empty()) return false;
  constexpr LinkTraits kSecretDoor = kSecretTrait | kDoorTrait;
  LinkTraits best = styles.front();
  if (draft.ledger().counts_link_kinds() && styles.size() > 1) {
    int least = kEndless;
    for (const LinkTraits style : styles) {
      draft.Try([&] {
        if (!move(style)) return false;
        const int cost = 2 * draft.ledger().debt() + (style == kSecretDoor ? 1 : 0);
        if (cost < least) best = style;
        least = std::min(least, cost);
        return false;
      });
    }
    if (least == kEndless) return false;
  } else if ((best & kDoorTrait) != 0) {
    const LinkTraits corridor = best ^ (kDoorTrait | kCorridorTrait);
    if (std::ranges::find(styles, corridor) != styles.end()) {
      if (best != kSecretDoor && draft.Try([&] { return move(best); })) return true;
      best = corridor;
    }
  }
  return draft.Try([&] { return move(best); });
}

}  // namespace undercroft
