#include "core/plan/joins.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "core/plan/proposals.h"

namespace undercroft {
namespace {

constexpr LinkTraits kOpen = TraitOf(LinkKind::kOpen);
constexpr LinkTraits kDrop = TraitOf(LinkKind::kDrop);

RoomId RoomAcross(RoomId room, CandidateId candidate, const Draft& draft) {
  return draft.room_at[draft.sites.candidates[candidate].Across(draft.rooms[room].site)];
}

bool RulesCannotTell(int progress, int other, const Recipe& recipe) {
  return std::ranges::all_of(recipe.rules, [&](const Rule& rule) {
    return rule.rooms.progress.Contains(progress) == rule.rooms.progress.Contains(other) &&
           rule.to.progress.Contains(progress) == rule.to.progress.Contains(other);
  });
}

// Lowers one of the rooms' distances wherever a way from `from` to `to` improves it. Fails if that
// would move a room's progress across a selector's bounds.
bool Relax(int DraftRoom::* distance, int unit, RoomId from, RoomId to, Draft& draft) {
  absl::InlinedVector<std::pair<RoomId, RoomId>, 16> queue = {{from, to}};
  for (size_t head = 0; head < queue.size(); ++head) {
    const RoomId room = queue[head].second;
    const int offered = draft.rooms[queue[head].first].*distance + unit;
    if (offered >= draft.rooms[room].*distance) continue;
    draft.trail.Set(draft.rooms[room].*distance, offered);
    if (distance == &DraftRoom::nearest) {
      int& progress = draft.facts.rooms[room].progress;
      const int changed = 100 * (offered % kNearestScale) / draft.steps();
      if (!RulesCannotTell(progress, changed, draft.recipe)) return false;
      draft.trail.Set(progress, changed);
    }
    draft.facts.ForEachExit(room, [&](LinkId, RoomId next) { queue.emplace_back(room, next); });
  }
  return true;
}

// Calls `visit(LinkId)` for each link of the tree between two rooms.
template <typename Visit>
void ForEachLinkBetween(RoomId a, RoomId b, const Draft& draft, Visit visit) {
  while (a != b) {
    // A parent is older than its children, so the younger of the two is not where they meet.
    RoomId& younger = a > b ? a : b;
    visit(draft.rooms[younger].way_in);
    younger = draft.rooms[younger].parent;
  }
}

bool MakeLoop(RoomId a, RoomId b, CandidateId candidate, LinkTraits traits, Draft& draft) {
  for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
    if (!Relax(&DraftRoom::nearest, kNearestScale, from, to, draft)) return false;
    Relax(&DraftRoom::from_entry, 1, from, to, draft);
    Relax(&DraftRoom::to_exit, 1, from, to, draft);
  }
  ForEachLinkBetween(a, b, draft,
                     [&](LinkId link) { draft.trail.Set(draft.links[link].on_loop, 1); });
  return draft.Join(a, b, candidate, traits);
}

bool Merge(RoomId a, RoomId b, int most_members, Draft& draft) {
  const RoomFacts& first = draft.facts.rooms[a];
  const RoomFacts& second = draft.facts.rooms[b];
  if (first.merges == 0 || second.merges == 0 || first.cluster != second.cluster) return false;
  const auto [head, other] = std::minmax({HeadOf(a, draft), HeadOf(b, draft)});
  if (head == other) return true;
  const int members = draft.rooms[head].members + draft.rooms[other].members;
  if (members > most_members) return false;
  draft.trail.Set(draft.rooms[other].merged_into, head);
  draft.trail.Set(draft.rooms[head].members, members);
  return true;
}

struct Opening {
  int merit = 0;
  RoomId room;
  CandidateId candidate;
};

std::vector<Opening> FindOpenings(bool needed, Random& random, const Draft& draft) {
  constexpr int kLongWalk = 8;
  std::vector<Opening> openings;
  for (const CandidateId id : draft.sites.candidates.ids()) {
    const Candidate& candidate = draft.sites.candidates[id];
    const RoomId a = draft.room_at[candidate.sites[0]];
    const RoomId b = draft.room_at[candidate.sites[1]];
    if (!a.valid() || !b.valid() || draft.rooms[a].zone != draft.rooms[b].zone) continue;
    if (draft.rooms[a].parent == b || draft.rooms[b].parent == a) continue;
    const bool dead_end = draft.recipe.roles[draft.rooms[a].role].dead_end ||
                          draft.recipe.roles[draft.rooms[b].role].dead_end;
    if (dead_end && !needed) continue;
    // No loop is legal between branches that leave the path farther apart than the loop is long.
    const int detour = draft.rooms[a].depth + draft.rooms[b].depth + 1;
    if (std::abs(draft.rooms[a].anchor - draft.rooms[b].anchor) > detour) continue;
    int walk = 0;
    ForEachLinkBetween(a, b, draft, [&](LinkId) { ++walk; });
    if (walk < 3 && !needed) continue;
    const int merit = 100 * std::min(walk, kLongWalk) + random.Below(400);
    openings.push_back({dead_end ? merit - 10'000 : merit, a, id});
  }
  std::ranges::sort(openings, [](const Opening& a, const Opening& b) {
    return std::tie(b.merit, a.candidate) < std::tie(a.merit, b.candidate);
  });
  return openings;
}

}  // namespace

bool MayLoop(RoomId room, CandidateId candidate, const Draft& draft) {
  const RoomId other = RoomAcross(room, candidate, draft);
  if (!other.valid() || draft.facts.pending.loops == 0) return false;
  const DraftRoom& a = draft.rooms[room];
  const DraftRoom& b = draft.rooms[other];
  const int way = 1 + std::min(a.from_entry + b.to_exit, b.from_entry + a.to_exit);
  return a.zone == b.zone && way >= draft.steps() && !draft.Linked(room, other) &&
         draft.lanes.Free(candidate) && draft.Fits(a.role, a.site, room, candidate) &&
         draft.Fits(b.role, b.site, other, candidate);
}

bool TryLoop(RoomId room, CandidateId candidate, Random& random, Draft& draft) {
  const BranchSpec& spec = draft.recipe.branches;
  LinkStyles styles = StylesFor(LinkWish::kAny, candidate, true, random, draft);
  styles.push_back(kDrop);
  const int roll = random.Below(100);
  if (roll < spec.drop_chance) {
    std::swap(styles.front(), styles.back());
  } else if (roll < spec.drop_chance + spec.secret_chance) {
    std::swap(styles.front(), styles[styles.size() - 2]);
  }
  // A drop is a quick way back: it leads from the room that is farther off the path.
  RoomId top = room;
  RoomId foot = RoomAcross(room, candidate, draft);
  if (draft.rooms[top].nearest < draft.rooms[foot].nearest) std::swap(top, foot);
  return TryBestStyle(styles, draft, [&](LinkTraits style) {
    return MakeLoop(top, foot, candidate, style, draft);
  });
}

int CloseLoops(int count, bool needed, Random& random, Draft& draft) {
  if (count <= 0) return 0;
  int closed = 0;
  for (const Opening& opening : FindOpenings(needed, random, draft)) {
    if (!MayLoop(opening.room, opening.candidate, draft)) continue;
    // Loops that share no link with another spread over the dungeon.
    const auto looped = [&](RoomId room) {
      const LinkId way_in = draft.rooms[room].way_in;
      return way_in.valid() && draft.links[way_in].on_loop != 0;
    };
    const RoomId other = RoomAcross(opening.room, opening.candidate, draft);
    if (!needed && looped(opening.room) && looped(other)) continue;
    const int debt = draft.ledger.debt();
    const bool made = draft.Try([&] {
      return TryLoop(opening.room, opening.candidate, random, draft) && draft.ledger.debt() <= debt;
    });
    if (made && ++closed == count) break;
  }
  return closed;
}

RoomId HeadOf(RoomId room, const Draft& draft) {
  while (draft.rooms[room].merged_into.valid()) room = draft.rooms[room].merged_into;
  return room;
}

bool TryOpenLink(LinkId link, int most_members, Draft& draft) {
  const LinkFacts& fact = draft.facts.links[link];
  if (fact.Is(kLockedTrait | kSecretTrait | kDrop | kOpen)) return false;
  return draft.Try([&] {
    return Merge(fact.rooms[0], fact.rooms[1], most_members, draft) && draft.SetTraits(link, kOpen);
  });
}

bool TryOpenLoop(RoomId room, CandidateId candidate, int most_members, Draft& draft) {
  const RoomId other = RoomAcross(room, candidate, draft);
  return draft.Try([&] {
    return Merge(room, other, most_members, draft) &&
           MakeLoop(room, other, candidate, kOpen, draft);
  });
}

}  // namespace undercroft
