// A plan while it is being searched for, and the moves that change it. Every move is checked
// against the rules, and can be undone.
#pragma once

#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "core/base/random.h"
#include "core/base/trail.h"
#include "core/layout/reserved_corridors.h"
#include "core/layout/room_counts.h"
#include "core/layout/sites.h"
#include "core/plan/budget.h"
#include "core/rules/ledger.h"

namespace undercroft {

struct DraftRoom {
  SiteId site;
  RoleId role;
  RoomId parent;
  LinkId way_in;   // From its parent.
  int anchor = 0;  // The step at which its branch leaves the path.
  int depth = 0;   // Links along the tree from there.
  int hidden = 0;  // Whether there is a secret among them.
  // The first room of its zone. Locks, secrets and bosses part zones, and no loop joins two.
  RoomId zone;
  // Fewest links, loops included. `nearest` is those to the path * kNearestScale + the step there.
  int from_entry = 0;
  int to_exit = 0;
  int nearest = 0;
  RoomId merged_into;  // Towards the head of its super-room; invalid at the head.
  int members = 1;     // At the head.
};
inline constexpr int kNearestScale = 4096;

struct DraftLink {
  CandidateId candidate;
  int on_loop = 0;  // Whether there is a way round it, which a lock must not have.
};

// Keys are made last to first: each is found before all that were made before it.
struct DraftKey {
  RoomId room;
  EntityKindId kind;
};
struct DraftLock {
  LinkId link;
  KeyId key;
};

// Its data is open to the passes, which change it only through `trail` or the moves. A move that
// returns false may leave a part of itself behind: undo to a mark taken before it.
class Draft {
 public:
  struct Mark {
    size_t trail, lanes, rooms, links, keys, locks;
  };

  // The path's rooms exist from the start, with no sites and only the fixed roles.
  Draft(const Recipe& of_recipe, const RoomCounts& of_counts, const Sites& of_sites,
        Budget& with_budget);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  Mark Here() const;
  void Undo(const Mark& mark);
  // Runs `move`, and undoes it unless it returns true.
  template <typename Move>
  bool Try(Move move) {
    const Mark mark = Here();
    if (move()) return true;
    Undo(mark);
    return false;
  }

  // Puts a path room on a site. `onward` joins it to the next room, unless it is the exit.
  bool Place(RoomId room, SiteId site, CandidateId onward);
  bool Cast(RoomId room, RoleId role);
  // Adds a branch room, last in `rooms`. CanGrow must hold.
  bool Grow(RoomId parent, CandidateId candidate, RoleId role, LinkTraits traits);
  // Adds a link beyond the tree. The candidate's lane must be free.
  bool Join(RoomId from, RoomId to, CandidateId candidate, LinkTraits traits);
  bool SetTraits(LinkId link, LinkTraits traits);
  bool AddKey(RoomId room, EntityKindId kind);

  // Whether a branch room could be put across the candidate, whatever its role.
  bool CanGrow(RoomId parent, CandidateId candidate) const;
  // Whether a room could be built with one more way in; `room` may be invalid for a new one.
  bool Fits(RoleId role, SiteId site, RoomId room, CandidateId extra) const;
  // The kind of the cluster that the site is in, or null.
  const ClusterKind* ClusterAt(SiteId site) const;
  bool Linked(RoomId a, RoomId b) const;
  // Whether no loop may lead round this room.
  bool BarsTheWay(RoomId room) const;
  int steps() const { return facts.steps; }

  // Passes on the ledger's verdict, counting the move and blaming a veto on its rule.
  bool Judged(bool sound);
  // ABORTED, with the open debts up to `due` blamed on their rules.
  absl::Status Fail(absl::string_view reason, Due due);

  const Recipe& recipe;
  const RoomCounts& counts;
  const Sites& sites;
  Budget& budget;
  Trail trail;
  Facts facts;
  RuleLedger ledger;
  ReservedCorridors lanes;
  IdVector<RoomId, DraftRoom> rooms;
  IdVector<LinkId, DraftLink> links;  // Link i of the path leads from room i.
  IdVector<KeyId, DraftKey> keys;
  std::vector<DraftLock> locks;
  IdVector<SiteId, RoomId> room_at;
  std::vector<int> rooms_in_district;
  bool vetoed_last = false;  // Whether the newest move was vetoed.

 private:
  LinkId AddLink(RoomId from, RoomId to, LinkTraits traits);
  void Route(LinkId link, CandidateId candidate);
  void Occupy(RoomId room, SiteId site);
  void Dress(RoomId room, RoleId role);
  bool LimitExits(RoomId room);
};

}  // namespace undercroft
