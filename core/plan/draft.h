// A plan while it is being searched for, and the moves that change it. Every move is checked
// against the rules, and can be undone.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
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

struct Skeleton;

// Flags are ints so that a Trail can set them.
struct DraftRoom {
  SiteId site;
  RoleId role;
  RoomId parent;
  LinkId parent_link;
  int hidden = 0;  // Whether it is reached only through a secret.
  // The first room of its zone. Locks, secrets, drops and rooms that bar the way part the tree into
  // zones, and only a loop that a flow draws joins two.
  RoomId zone;
  // Fewest links, loops included. The first two use no drawn link that a critical path could not.
  // `nearest` is the links to the path * kNearestScale + the step there.
  int from_entry = 0;
  int to_exit = 0;
  int nearest = 0;
  RoomId head;          // The first room of its super-room; itself if it is in none.
  int members = 1;      // At the head.
  int behind_lock = 0;  // Whether `locks` must put no more of its own keys here.
  int keys = 0;         // Those that lie in it.
  int apart = 0;        // Whether it is a zone of its own.
  FlowId flow;          // Valid for a room that a flow names.
  int flow_room = 0;
  PrefabId prefab;  // Valid where it has claimed a use of one that has only so many.
};
inline constexpr int kNearestScale = 4096;
static_assert(kNearestScale > kMaxRooms);
// Stands for the distance by a way that does not exist.
inline constexpr int kNoWay = 2 * kMaxRooms;

struct DraftLink {
  CandidateId candidate;
  int on_loop = 0;  // Whether there is a way round it, which a generated lock must not have.
  int drawn = 0;    // Whether a flow draws it.
  int keeps_kind = 0;
  RoomId opens_from;  // Valid for a barred door.
};

// A key, a copy of a spent one, or a lever. Key i is the facts' entity i.
struct DraftKey {
  RoomId room;
  EntityKindId kind;
};
struct DraftLock {
  LinkId link;
  KeyId key;           // Of a spent key, any copy.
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
  // What loops() must come to. Unset, as many as suit the dungeon's size.
  std::optional<Bounds> LoopsWanted() const;
  // Whether a flow has drawn a lock, a bar or a drop, so that the tree may not be an order of play.
  bool has_drawn_gates() const { return drawn_gates_ != 0; }
  // The keys that the recipe does not declare, which locks.count counts.
  int own_keys() const { return own_keys_; }
  // Whether its sites are on no map yet, so that every role fits and no link is in another's way.
  bool is_sketch() const { return sites_.width == 0; }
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
  // Where its links meet such a room. With `apart`, each is to have a passage of its own.
  Sockets SocketsOf(RoleId role, SiteId site, RoomId room, CandidateId extra, bool apart) const;
  // Whether the links of such a prefab may meet outside it, on floor that the room then owns.
  bool MaySharePassages(RoleId role) const;
  // Those that no room has claimed.
  int UsesLeft(PrefabId id) const {
    return recipe().architecture.prefabs[id].max_uses - claims_[id];
  }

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
  // Makes a link a door, a corridor or a drop. It stays as locked and as secret as it was.
  bool SetKind(LinkId link, LinkTraits kind);
  // The last move, when every path room has a role: whether what is pending can pay every debt.
  bool ClosePath();

  // Branches.

  // Whether a branch room could be put across the candidate, whatever its role.
  bool CanGrow(RoomId parent, CandidateId candidate) const;
  // Adds a branch room, last in `rooms`. CanGrow must hold, and the role must fit. A drop leads
  // from the parent. A flow gives the `nearest` that the room will have once its loops are closed.
  bool Grow(RoomId parent, CandidateId candidate, RoleId role, LinkTraits traits,
            std::optional<int> nearest = {});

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

  // Flows. What they draw may cross zones, so the caller answers for making no shortcut and no way
  // round a boss. ClosePath cuts the zones again.

  // The first move where a flow is the whole dungeon: adds every room on the site of its number and
  // every link on the candidate of its number, and shows the rules the roles that the flow fixes.
  bool OpenDrawn(const Skeleton& skeleton);
  // When every room has a role and every link a kind: whether what is pending can pay every debt.
  bool CloseDrawn();
  // Whether there is a room across the candidate, and space for a link to it.
  bool CanJoin(RoomId room, CandidateId candidate) const;
  // Adds a drawn loop, last in `links`. CanJoin must hold. A drop leads from `from`.
  bool Join(RoomId from, CandidateId candidate, LinkTraits traits, RoomId opens_from = {});
  // With `keep_kind` the link is never opened into a super-room.
  void MarkDrawn(LinkId link, bool keep_kind = false);
  void Name(RoomId room, FlowId flow, int flow_room);
  // Keeps generated loops away from the room.
  void SetApart(RoomId room) { trail_.Set(rooms_[room].apart, 1); }
  // Locks any link but an open one, whether or not it is locked already.
  bool LockLink(LinkId link);
  // Makes a locked link need the key, or be shut by it.
  void Require(LinkId link, KeyId key, bool shuts = false);
  bool Bar(LinkId link, RoomId opens_from);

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
  bool EndsFit(LinkId link);
  bool IsDrawn(RoleId role, SiteId site) const;
  PrefabId FindPrefab(RoleId role, SiteId site, RoomId room, CandidateId extra) const;
  // Whether the room can be built as it stands. It claims the prefab that this takes.
  bool Refit(RoomId id);
  bool RefitEnds(LinkId link);
  bool SetTraits(LinkId link, LinkTraits traits);
  void CutZones();
  void Route(LinkId link, CandidateId candidate);
  void Occupy(RoomId room, SiteId site);
  void SetRole(RoomId room, RoleId role);
  void SetCapacity(RoomId room);
  bool LimitExits(RoomId room);
  bool StartsZone(RoomId room, LinkTraits parent_link) const;
  void MeasureDrawn();
  bool Leads(LinkId link, RoomId from) const;
  bool CloseLoop(RoomId from, CandidateId candidate, LinkTraits traits, const DraftLink& loop);
  void Uncover(LinkId link);
  bool Shorten(int DraftRoom::* distance, RoomId from, LinkId link);
  bool Merge(RoomId a, RoomId b, int most_members);

  const RoomCounts& counts_;
  const Sites& sites_;
  Budget& budget_;
  Tactics tactics_;
  std::vector<RequiredRoles> required_;
  // Fitting a prefab is dear, and the search asks the same again and again: the prefab, the site,
  // and four numbers for each link.
  using FitQuestion = absl::InlinedVector<int, 14>;
  mutable std::map<FitQuestion, bool> prefab_fits_;
  mutable RoleId used_up_;  // The last role that a room could not have for want of max_uses.
  IdVector<PrefabId, int> claims_;
  Trail trail_;
  int drawn_gates_ = 0;
  int own_keys_ = 0;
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
