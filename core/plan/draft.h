// A plan while it is being searched for, and the moves that change it. Every move is checked
// against the rules, and can be undone.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "core/base/random.h"
#include "core/base/trail.h"
#include "core/base/walk.h"
#include "core/layout/reserved_corridors.h"
#include "core/layout/room_counts.h"
#include "core/layout/sites.h"
#include "core/plan/budget.h"
#include "core/plan/leeway.h"
#include "core/plan/required_roles.h"
#include "core/rules/ledger.h"

namespace undercroft {

// Flags are ints so that a Trail can set them.
struct DraftRoom {
  SiteId site;
  RoleId role;
  RoomId parent;
  LinkId parent_link;
  int hidden = 0;  // Whether there is a secret on the tree between it and the path.
  // The first room of its zone. Locks, secrets and rooms that bar the way part zones, and no loop
  // joins two.
  RoomId zone;
  // Fewest links, loops included. `nearest` is those to the path * kNearestScale + the step there.
  int from_entry = 0;
  int to_exit = 0;
  int nearest = 0;
  RoomId head;          // The first room of its super-room; itself if it is in none.
  int members = 1;      // At the head.
  int behind_lock = 0;  // Whether `locks` must put no more of its own keys here.
  int keys = 0;         // Those that lie in it.
};
inline constexpr int kNearestScale = 4096;
static_assert(kNearestScale > kMaxRooms);

struct DraftLink {
  CandidateId candidate;
  int on_loop = 0;  // Whether there is a way round it, which a lock must not have.
};

// A key, a copy of a spent one, or a lever. Key i is the facts' entity i.
struct DraftKey {
  RoomId room;
  EntityKindId kind;
};
struct DraftLock {
  RoomId door;  // The room behind it.
  KeyId key;
  bool shuts = false;  // The key is a switch that must be off.
};

// Only its moves change it, so its rooms, its facts, its corridors and the rules' ledger always
// agree. A move that returns false may leave a part of itself behind: make it within Try.
class Draft {
 public:
  struct Mark {
    size_t trail, corridors, rooms, links, keys, locks;
  };

  // The path's rooms exist from the start, with no sites and only the fixed roles.
  Draft(const Recipe& recipe, const RoomCounts& counts, const Sites& sites, Budget& budget,
        const Tactics& tactics = {});
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  const Recipe& recipe() const { return reader_.recipe(); }
  const RoomCounts& counts() const { return counts_; }
  const Sites& sites() const { return sites_; }
  const Facts& facts() const { return facts_; }
  const RuleReader& reader() const { return reader_; }
  const RuleLedger& ledger() const { return ledger_; }
  Budget& budget() const { return budget_; }
  const Tactics& tactics() const { return tactics_; }
  Leeway leeway() const { return tactics_.leeway; }
  bool last_resort() const { return leeway() == Leeway::kLastResort; }
  const RequiredRoles& RequiredBy(int rule) const { return required_[rule]; }

  const IdVector<RoomId, DraftRoom>& rooms() const { return rooms_; }
  // Link i of the path leads from room i.
  const IdVector<LinkId, DraftLink>& links() const { return links_; }
  const IdVector<KeyId, DraftKey>& keys() const { return keys_; }
  const std::vector<DraftLock>& locks() const { return locks_; }
  int steps() const { return facts_.steps; }
  int loops() const { return links_.count() - rooms_.count() + 1; }
  int rooms_left() const { return facts_.pending.rooms; }
  int RoomsIn(int cluster) const { return rooms_in_cluster_[cluster]; }

  // Invalid where the site is free.
  RoomId RoomAt(SiteId site) const { return room_at_[site]; }
  SiteId SiteAcross(RoomId room, CandidateId candidate) const {
    return sites_.candidates[candidate].Across(rooms_[room].site);
  }
  int AnchorOf(RoomId room) const { return facts_.rooms[room].anchor; }
  int DepthOf(RoomId room) const { return facts_.rooms[room].depth; }
  const Role& RoleOf(RoomId room) const { return recipe().roles[rooms_[room].role]; }
  // The kind of the cluster that the site is in, or null.
  const ClusterKind* ClusterAt(SiteId site) const;
  // The group that a room on the site would be in. Not for Per::kRoom.
  int GroupAt(Per per, SiteId site) const {
    return facts_.map.GroupOf(per, {}, sites_.sites[site].center, sites_.ClusterOf(site));
  }
  // Invalid where there is none.
  LinkId LinkBetween(RoomId a, RoomId b) const;
  // Whether the selector is sure to match, however the plan is finished.
  bool Selects(const Selector& selector, RoomId room) const {
    return Matches(selector, reader_, room) == Match::kYes;
  }
  // Whether no loop may lead round this room.
  bool BarsTheWay(RoomId room) const;
  // Whether the candidate's corridor would touch no other.
  bool IsClear(CandidateId candidate) const { return corridors_.Free(candidate); }
  // Whether a room could be built with one more way in; `room` may be invalid for a new one.
  bool Fits(RoleId role, SiteId site, RoomId room, CandidateId extra) const;

  // Calls `visit(LinkId)` for each link of the tree between two rooms.
  template <typename Visit>
  void ForEachLinkBetween(RoomId a, RoomId b, Visit visit) const {
    while (a != b) {
      // A parent is older than its children, so the younger of the two is not where they meet.
      RoomId& younger = a > b ? a : b;
      visit(rooms_[younger].parent_link);
      younger = rooms_[younger].parent;
    }
  }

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

  // The path.

  // The first move: shows the rules the fixed roles.
  bool Open() { return Judged(ledger_.Open()); }
  // Puts a path room on a site. `onward` joins it to the next room, unless it is the exit.
  bool Place(RoomId room, SiteId site, CandidateId onward);
  bool AssignRole(RoomId room, RoleId role);
  // Makes a link of the path a door or a corridor.
  bool SetKind(LinkId link, LinkTraits kind);
  // The last move, when every path room has a role: whether what is pending can pay every debt.
  bool ClosePath();

  // Branches.

  // Whether a branch room could be put across the candidate, whatever its role.
  bool CanGrow(RoomId parent, CandidateId candidate) const;
  // Adds a branch room, last in `rooms`. CanGrow must hold, and the role must fit.
  bool Grow(RoomId parent, CandidateId candidate, RoleId role, LinkTraits traits);

  // Loops and merges. None makes a shortcut, or a way round a lock, a secret or a boss.

  // Whether a loop across the candidate is legal, as far as can be told without making it.
  bool CanLoop(RoomId room, CandidateId candidate) const;
  // CanLoop must hold. A drop leads from `from`.
  bool AddLoop(RoomId from, CandidateId candidate, LinkTraits traits);
  // These open a link, or add an open loop, if the super-room that results has few enough members.
  bool OpenLink(LinkId link, int most_members);
  bool AddOpenLoop(RoomId from, CandidateId candidate, int most_members);

  // Locks.

  // Whether the link from the room's parent has no way round it, no lock, and a wall for a gate.
  bool CanLock(RoomId room) const;
  // Locks that link. CanLock must hold.
  bool Lock(RoomId room);
  // Marks the room, and all behind it, as `behind_lock`.
  void KeepKeysOut(RoomId room);
  bool AddKey(RoomId room, EntityKindId kind);
  // Makes the lock before `room` need the newest key, or be shut by it.
  void RequireNewestKey(RoomId room, bool shuts = false);

  // Each tells the rules that a kind of move is over. They come in this order, and nothing that was
  // done before one can be undone after it.
  void EndBranches();
  void EndLocks();
  void EndLoops();

  // ABORTED, with the open debts that `payer` or an earlier pass had to pay blamed on their rules.
  absl::Status Fail(absl::string_view reason, Payer payer);

 private:
  // Passes on the ledger's verdict, counting the move and blaming a veto on its rule.
  bool Judged(bool sound);
  LinkId AddLink(RoomId from, RoomId to, LinkTraits traits);
  bool EndsFit(LinkId link) const;
  bool SetTraits(LinkId link, LinkTraits traits);
  void CutZones();
  void Route(LinkId link, CandidateId candidate);
  void Occupy(RoomId room, SiteId site);
  void SetRole(RoomId room, RoleId role);
  void SetCapacity(RoomId room);
  bool LimitExits(RoomId room);
  bool StartsZone(RoomId room, LinkTraits parent_link) const;
  bool Shorten(int DraftRoom::* distance, RoomId from, RoomId to);
  bool Merge(RoomId a, RoomId b, int most_members);

  const RoomCounts& counts_;
  const Sites& sites_;
  Budget& budget_;
  Tactics tactics_;
  std::vector<RequiredRoles> required_;
  // Fitting a prefab is dear, and the search asks the same again and again: the role, the site, and
  // two numbers for each link.
  using FitQuestion = absl::InlinedVector<int, 10>;
  mutable std::map<FitQuestion, bool> prefab_fits_;
  Trail trail_;
  size_t settled_ = 0;  // The part of the trail that cannot be undone.
  Facts facts_;
  RuleReader reader_;
  RuleLedger ledger_;
  ReservedCorridors corridors_;
  IdVector<RoomId, DraftRoom> rooms_;
  IdVector<LinkId, DraftLink> links_;
  IdVector<KeyId, DraftKey> keys_;
  std::vector<DraftLock> locks_;
  IdVector<SiteId, RoomId> room_at_;
  std::vector<int> rooms_in_cluster_;
  Walk<RoomId> walk_;
};

}  // namespace undercroft
