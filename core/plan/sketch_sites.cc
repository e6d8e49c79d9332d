#include "core/plan/sketch_sites.h"

#include <algorithm>
#include <vector>

#include "core/base/planarity.h"
#include "core/plan/joins.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

// The spare sites are a tree: this many beside each drawn room, and beyond each spare one.
constexpr int kSparesAtRoom = 3;
constexpr int kSparesAtSpare = 2;
// Dead ends and the rules close most spare sites off.
constexpr int kSparesPerRoom = 9;
constexpr int kLeastSpares = 128;
// A branch takes the lightest candidate, and one a link deeper weighs a little more.
constexpr int kWeights = 100;
constexpr int kDepthWeight = 5;

// Links between the ends of a loop. With fewer it is a triangle, and with more it is a long
// corridor.
constexpr Bounds kWalkSaved = {3, 5};
// A room with more links than this has no side left for a short one.
constexpr int kUncrowded = 3;
// Pairs that one room may try, each of which can cost a test of planarity.
constexpr int kTriesAtRoom = 3;

int SparesAtRoom(const Recipe& recipe) {
  int spares = kSparesAtRoom;
  for (const Rule& rule : recipe.rules) {
    if (Limits(rule, Amount::kExits)) spares = std::max(spares, rule.bounds.min);
  }
  return std::min(spares, kMaxRoomSide);
}

}  // namespace

SketchSites::SketchSites(const Recipe& recipe, const Skeleton& skeleton, int rooms, int loops,
                         Random& random)
    : sites_{.depth_weight = kDepthWeight} {
  const int drawn = skeleton.rooms.count();
  sites_.sites.resize(drawn);
  const int spares = SparesAtRoom(recipe);
  for (const SkeletonLink& link : skeleton.links) {
    AddCandidate(SiteId(link.from.index()), SiteId(link.to.index()), random);
  }
  const int most = drawn + std::max(kLeastSpares, kSparesPerRoom * std::max(drawn, rooms));
  int parent = 0;
  for (; parent < sites_.sites.count() && (parent < drawn || sites_.sites.count() < most);
       ++parent) {
    for (int i = 0; i < (parent < drawn ? spares : kSparesAtSpare); ++i) {
      AddCandidate(SiteId(parent), sites_.sites.Add({}), random);
    }
  }
  // The tree's leaves are a chain, so that the longest phrase can start anywhere.
  for (; parent + 1 < sites_.sites.count(); ++parent) {
    AddCandidate(SiteId(parent), SiteId(parent + 1), random);
  }
  const SiteId nowhere = sites_.sites.Add({});
  IndexCandidates(sites_);
  next_blank_ = CandidateId(sites_.candidates.count());
  for (int i = 0; i < loops; ++i) AddCandidate(nowhere, nowhere, random);
}

CandidateId SketchSites::AddCandidate(SiteId a, SiteId b, Random& random) {
  return sites_.candidates.Add({.sites = {a, b},
                                .route = {Point(), Point()},
                                .weight = random.Below(kWeights),
                                .door = true});
}

int SketchSites::CloseLoops(int count, Random& random, Draft& draft) {
  std::vector<RoomId> rooms;
  for (const RoomId room : draft.rooms().ids()) rooms.push_back(room);
  int closed = 0;
  for (const bool needed : {false, true}) {
    for (int before = -1; before < closed;) {
      before = closed;
      random.Shuffle(rooms);
      for (const RoomId room : rooms) {
        if (closed >= count || draft.budget().spent()) return closed;
        closed += CloseLoopAt(room, needed, random, draft) ? 1 : 0;
      }
    }
  }
  return closed;
}

// A loop that is `needed` may be a triangle, or lead through a dead end or a crowded room.
bool SketchSites::CloseLoopAt(RoomId room, bool needed, Random& random, Draft& draft) {
  const auto open = [&](RoomId id) {
    return needed || (!draft.RoleOf(id).dead_end && draft.facts().rooms[id].exits <= kUncrowded);
  };
  if (!open(room)) return false;
  std::vector<RoomId> others;
  draft.reader().WalkFrom(room, kWalkSaved.max, [&](RoomId other, int links) {
    if ((needed || links >= kWalkSaved.min) && open(other)) {
      others.push_back(other);
    }
    return true;
  });
  random.Shuffle(others);
  const int debt = draft.ledger().debt();
  int tries = 0;
  for (const RoomId other : others) {
    sites_.candidates[next_blank_].sites = {draft.rooms()[room].site, draft.rooms()[other].site};
    if (!draft.CanLoop(room, next_blank_)) continue;
    const bool made = draft.Try([&] {
      return TryLoop(room, next_blank_, needed && draft.last_resort(), random, draft) &&
             draft.ledger().debt() <= debt && IsPlanar(draft);
    });
    if (made) next_blank_ = CandidateId(next_blank_.index() + 1);
    if (made || ++tries == kTriesAtRoom) return made;
  }
  return false;
}

bool IsPlanar(const Draft& draft) {
  std::vector<GraphEdge> edges;
  edges.reserve(draft.links().size());
  for (const LinkFacts& link : draft.facts().links) {
    edges.push_back({link.rooms[0].index(), link.rooms[1].index()});
  }
  draft.budget().meter().Spend(Count(edges));
  return Embed(draft.rooms().count(), edges).has_value();
}

}  // namespace undercroft
