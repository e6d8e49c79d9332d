// The draft's bookkeeping, and the moves that add rooms. draft_links.cc has the rest.
#include "core/plan/draft.h"

#include <algorithm>
#include <cassert>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "core/layout/fit.h"
#include "core/plan/barren_parts.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

// About what a room and its link leave in the trail, so that it seldom has to grow.
constexpr size_t kTrailEntriesPerRoom = 24;

std::optional<Bounds> LoopsFor(const Recipe& recipe, const RoomCounts& counts) {
  if (recipe.path.flows.empty()) return recipe.branches.loops;
  const Bounds added = recipe.branches.loops.value_or(Bounds{0, 0});
  return Bounds{counts.drawn_loops + added.min,
                counts.drawn_loops + std::min(added.max, kMaxLinks)};
}

// Everything is reserved in full, because the trail holds addresses.
int MostRooms(const Sites& sites) {
  return std::max(sites.sites.count(), Count(sites.district_of_step));
}
int MostLinks(const Sites& sites) { return MostRooms(sites) + sites.candidates.count(); }

int MostBendsOf(const Sites& sites) {
  size_t points = 2;
  for (const Candidate& candidate : sites.candidates) {
    points = std::max(points, candidate.route.size());
  }
  return static_cast<int>(points) - 2;
}

Facts OpenFacts(const Recipe& recipe, const RoomCounts& counts, const Sites& sites) {
  Facts facts = {.map = {sites.width, sites.height, sites.cluster_count()},
                 .steps = Count(sites.district_of_step) - 1};
  const int path = facts.steps + 1;
  facts.pending = {
      .placements = path,
      .rooms = counts.branch_rooms.value_or(
          std::max(0, std::min(sites.sites.count(), kMaxRooms) - path)),
      .loops = std::min(LoopsFor(recipe, counts).value_or(Bounds{}).max, kMaxLinks - kMaxRooms),
      .locks = 1,
      .merges = 1,
      .content = 1};
  facts.rooms.reserve(MostRooms(sites));
  facts.links.reserve(MostLinks(sites));
  facts.MakeBuckets(recipe.rules);
  facts.AddPath();
  return facts;
}

// Whether `pass` comes no later than `last`.
bool ComesBy(Payer pass, Payer last) {
  return pass == last || pass == Payer::kPath || last == Payer::kLocks;
}

}  // namespace

Draft::Draft(const Recipe& recipe, const RoomCounts& counts, const Sites& sites, Budget& budget,
             const Tactics& tactics)
    : counts_(counts),
      sites_(sites),
      budget_(budget),
      tactics_(tactics),
      required_(RolesRequired(recipe, tactics.leeway)),
      claims_(recipe.architecture.prefabs.size()),
      trail_(kTrailEntriesPerRoom * MostRooms(sites)),
      facts_(OpenFacts(recipe, counts, sites)),
      reader_(recipe, facts_, MostRooms(sites), budget.meter()),
      ledger_(reader_, facts_, trail_, MostRooms(sites), MostBendsOf(sites), tactics.trusts_luck),
      corridors_(sites),
      room_at_(sites.sites.size()),
      rooms_in_cluster_(sites.cluster_count()),
      walk_(MostRooms(sites)) {
  rooms_.reserve(MostRooms(sites));
  links_.reserve(MostLinks(sites));
  links_.resize(steps());
  for (int step = 0; step <= steps(); ++step) {
    const RoomId id = rooms_.Add({.parent = RoomId(step - 1),
                                  .parent_link = LinkId(step - 1),
                                  .from_entry = step,
                                  .to_exit = steps() - step,
                                  .nearest = step,
                                  .head = RoomId(step)});
    facts_.rooms[id].cluster = sites.ClusterOfDistrict(sites.district_of_step[step]);
  }
  for (const auto& [step, role] : FixedRoles(recipe, steps())) SetRole(RoomId(step), role);
  RequireRolesInBarrenParts(*this, required_);
}

std::optional<Bounds> Draft::LoopsWanted() const { return LoopsFor(recipe(), counts_); }

Draft::Mark Draft::Here() const {
  return {trail_.size(), corridors_.size(), rooms_.size(),
          links_.size(), keys_.size(),      locks_.size()};
}

void Draft::Undo(const Mark& mark) {
  assert(mark.trail >= settled_);
  if (trail_.size() == mark.trail) return;
  ++budget_.effort().backtracks;
  trail_.UndoTo(mark.trail);
  corridors_.UndoTo(mark.corridors);
  rooms_.resize(mark.rooms);
  facts_.rooms.resize(mark.rooms);
  links_.resize(mark.links);
  facts_.links.resize(mark.links);
  keys_.resize(mark.keys);
  facts_.entities.resize(mark.keys);
  locks_.resize(mark.locks);
}

bool Draft::Place(RoomId room, SiteId site, CandidateId onward) {
  assert(facts_.OnPath(room) && !rooms_[room].site.valid() && !room_at_[site].valid());
  const RoomId next(room.index() + 1);
  const auto fits = [&](RoomId id, SiteId at) {
    return !rooms_[id].role.valid() || Fits(rooms_[id].role, at, id, onward);
  };
  if (!fits(room, site)) return false;
  if (onward.valid() && !(fits(next, rooms_[next].site) && IsClear(onward))) return false;

  trail_.Add(facts_.pending.placements, -1);
  Occupy(room, site);
  if (!onward.valid()) return Judged(ledger_.Placed(room) && LimitExits(room));
  const LinkId link(room.index());
  Route(link, onward);
  if (!EndsFit(link)) return false;
  if (!sites_.candidates[onward].door) trail_.Set(facts_.links[link].traits, kCorridorTrait);
  const bool plain = sites_.candidates[onward].route.size() == 2 && !ledger_.counts_link_kinds() &&
                     !ledger_.reads_straight_routes();
  return Judged((plain || ledger_.LinkChanged(link)) && ledger_.Placed(room) && LimitExits(room));
}

bool Draft::AssignRole(RoomId room, RoleId role) {
  assert(!rooms_[room].role.valid());
  if (!Fits(role, rooms_[room].site, room, {})) return false;
  SetRole(room, role);
  bool fits = true;
  facts_.ForEachExit(room, [&](LinkId link, RoomId) { fits = fits && EndsFit(link); });
  return fits && Judged(ledger_.RoleAssigned(room));
}

bool Draft::ClosePath() {
  CutZones();
  return Judged(ledger_.DebtsPayable());
}

bool Draft::CanGrow(RoomId parent, CandidateId candidate) const {
  const DraftRoom& above = rooms_[parent];
  const SiteId site = SiteAcross(parent, candidate);
  if (room_at_[site].valid() || rooms_left() == 0) return false;
  // A cluster's rooms are linked among themselves.
  const int cluster = sites_.ClusterOf(site);
  if (cluster != facts_.rooms[parent].cluster && rooms_in_cluster_[cluster] > 0) return false;
  if (!sites_.clusters.empty() &&
      rooms_in_cluster_[cluster] >= sites_.clusters[cluster].most_rooms) {
    return false;
  }
  return IsClear(candidate) && Fits(above.role, above.site, parent, candidate);
}

bool Draft::Grow(RoomId parent, CandidateId candidate, RoleId role, LinkTraits traits,
                 std::optional<int> nearest) {
  const DraftRoom& above = rooms_[parent];
  const SiteId site = SiteAcross(parent, candidate);
  assert(CanGrow(parent, candidate) && Fits(role, site, {}, candidate));
  const RoomId room(rooms_.count());
  const bool secret = (traits & kSecretTrait) != 0;
  const bool drop = (traits & kDropTrait) != 0;
  rooms_.Add({.parent = parent,
              .parent_link = LinkId(links_.count()),
              .hidden = secret ? 1 : above.hidden,
              .from_entry = secret ? kNoWay : above.from_entry + 1,
              .to_exit = secret || drop ? kNoWay : above.to_exit + 1,
              .nearest = nearest.value_or(above.nearest + kNearestScale),
              .head = room});
  facts_.rooms.Add({.cluster = sites_.ClusterOf(site),
                    .anchor = AnchorOf(parent),
                    .depth = DepthOf(parent) + 1,
                    .progress = ProgressAt(rooms_[room].nearest % kNearestScale, steps())});
  trail_.Add(facts_.pending.rooms, -1);
  if (drop) trail_.Set(drawn_gates_, 1);
  SetRole(room, role);
  rooms_[room].zone = StartsZone(room, traits) ? room : above.zone;
  Occupy(room, site);
  Route(AddLink(parent, room, traits), candidate);
  return EndsFit(rooms_[room].parent_link) && Judged(ledger_.Grown(room, parent));
}

void Draft::EndBranches() {
  assert(facts_.pending.placements == 0);
  facts_.pending.rooms = 0;
  settled_ = trail_.size();
}

void Draft::EndLocks() {
  assert(facts_.pending.rooms == 0);
  facts_.pending.locks = 0;
  settled_ = trail_.size();
  CutZones();
}

void Draft::EndLoops() {
  assert(facts_.pending.locks == 0);
  facts_.pending.loops = 0;
  facts_.pending.merges = 0;
  settled_ = trail_.size();
}

bool Draft::EndsFit(LinkId link) {
  const LinkFacts& fact = facts_.links[link];
  const CandidateId candidate = links_[link].candidate;
  if (candidate.valid() && !sites_.candidates[candidate].Takes(fact.traits)) return false;
  const auto hidden = [&](RoomId room) { return rooms_[room].hidden != 0; };
  if (candidate.valid() && sites_.candidates[candidate].bridge &&
      std::ranges::any_of(fact.rooms, hidden)) {
    return false;
  }
  return RefitEnds(link);
}

const ClusterKind* Draft::ClusterAt(SiteId site) const {
  const ClusterKindId kind = sites_.KindOf(sites_.ClusterOf(site));
  return kind.valid() ? &recipe().cluster_kinds[kind] : nullptr;
}

bool Draft::Judged(bool sound) {
  budget_.SpendMove(ledger_.visits());
  if (!sound) ++budget_.effort().vetoes[ledger_.last_veto().rule];
  return sound;
}

absl::Status Draft::Fail(absl::string_view reason, Payer payer) {
  RuleSet unpaid = 0;
  for (const Subject& subject : ledger_.debtors()) {
    if (ledger_.DebtOf(subject) > 0 && ComesBy(ledger_.PayerOf(subject.rule), payer)) {
      unpaid |= RuleBit(subject.rule);
    }
  }
  ForEachRule(unpaid, [&](int rule) { ++budget_.effort().unpaid[rule]; });
  if (!used_up_.valid()) return absl::AbortedError(reason);
  return absl::AbortedError(absl::StrCat("the prefabs of roles.", recipe().roles[used_up_].name,
                                         " ran out of max_uses, and ", reason));
}

void Draft::Occupy(RoomId room, SiteId site) {
  trail_.Set(rooms_[room].site, site);
  trail_.Set(room_at_[site], room);
  trail_.Add(rooms_in_cluster_[facts_.rooms[room].cluster], 1);
  facts_.Place(room, sites_.sites[site].center, &trail_);
  if (rooms_[room].role.valid()) SetCapacity(room);
}

void Draft::SetRole(RoomId room, RoleId role) {
  RoomFacts& fact = facts_.rooms[room];
  trail_.Set(rooms_[room].role, role);
  trail_.Set(fact.has_role, 1);
  if (!RoleMerges(recipe(), role)) trail_.Set(fact.merges, 0);
  fact.labels = recipe().roles[role].labels;
  const ClusterKindId kind = sites_.KindOf(fact.cluster);
  if (kind.valid()) fact.labels |= recipe().cluster_kinds[kind].labels;
  if (rooms_[room].site.valid()) SetCapacity(room);
}

void Draft::SetCapacity(RoomId room) {
  const int longest = recipe().architecture.longest_box;
  const Rect largest = {0, 0, longest, longest};
  const Site site =
      is_sketch() ? Site{largest, largest, largest.center()} : sites_.sites[rooms_[room].site];
  // A super-room is dug only where each member's whole box fits a mask.
  const bool huge = !is_sketch() && std::max(site.box.width, site.box.height) > kMaxRoomSide;
  if (huge || IsDrawn(rooms_[room].role, rooms_[room].site)) {
    trail_.Set(facts_.rooms[room].merges, 0);
  }
  trail_.Set(facts_.rooms[room].capacity, FloorCapacity(recipe(), rooms_[room].role, site));
}

// A path room can gain links only to the sites that the path leaves free: any other is a shortcut.
bool Draft::LimitExits(RoomId room) {
  if (!ledger_.needs_links()) return true;
  const auto limit = [&](RoomId id) {
    absl::InlinedVector<SiteId, 16> free;
    for (const CandidateId candidate : sites_.CandidatesAt(rooms_[id].site)) {
      const SiteId other = SiteAcross(id, candidate);
      if (room_at_[other].valid() || std::ranges::find(free, other) != free.end()) continue;
      if (IsClear(candidate)) free.push_back(other);
    }
    // The newest room's link from the room before it will take one of the free sites.
    const int owed = id == room && id.index() > 0 ? 1 : 0;
    trail_.Set(facts_.rooms[id].most_exits, facts_.rooms[id].exits + Count(free) - owed);
    return ledger_.ExitsLimited(id);
  };
  return limit(room) &&
         std::ranges::all_of(sites_.CandidatesAt(rooms_[room].site), [&](CandidateId candidate) {
           const RoomId other = room_at_[SiteAcross(room, candidate)];
           return !other.valid() || limit(other);
         });
}

}  // namespace undercroft
