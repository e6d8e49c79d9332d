#include "core/plan/draft.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "core/layout/fit.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

// Everything is reserved in full, because the trail holds addresses.
int MostRooms(const Sites& sites) {
  return std::max(sites.sites.count(), Count(sites.district_of_step));
}
int MostLinks(const Sites& sites) { return MostRooms(sites) + sites.candidates.count(); }

int MostBendsOf(const Sites& sites) {
  size_t points = 2;
  for (const Candidate& candidate : sites.candidates)
    points = std::max(points, candidate.route.size());
  return static_cast<int>(points) - 2;
}

Facts OpenFacts(const Recipe& recipe, const RoomCounts& counts, const Sites& sites) {
  Facts facts = {.width = sites.width,
                 .height = sites.height,
                 .steps = Count(sites.district_of_step) - 1,
                 .clusters = std::max(1, Count(sites.clusters))};
  const int path = facts.steps + 1;
  facts.pending = {
      .placements = path,
      .rooms = counts.branch_rooms.value_or(
          std::max(0, std::min(sites.sites.count(), kMaxRooms) - path)),
      .loops = std::min(recipe.branches.loops.value_or(Bounds{}).max, kMaxLinks - kMaxRooms),
      .locks = 1,
      .merges = 1,
      .content = 1};
  facts.rooms.reserve(MostRooms(sites));
  facts.links.reserve(MostLinks(sites));
  MakeBuckets(recipe.rules, facts);
  return facts;
}

}  // namespace

Draft::Draft(const Recipe& of_recipe, const RoomCounts& of_counts, const Sites& of_sites,
             Budget& with_budget)
    : recipe(of_recipe),
      counts(of_counts),
      sites(of_sites),
      budget(with_budget),
      trail(24 * static_cast<size_t>(MostRooms(sites))),
      facts(OpenFacts(recipe, counts, sites)),
      ledger(recipe, facts, trail, MostRooms(sites), MostBendsOf(sites)),
      lanes(sites),
      room_at(sites.sites.size()),
      rooms_in_district(facts.clusters) {
  rooms.reserve(MostRooms(sites));
  links.reserve(MostLinks(sites));
  for (int step = 0; step <= steps(); ++step) {
    const RoomId id = rooms.Add({.parent = RoomId(step - 1),
                                 .way_in = LinkId(step - 1),
                                 .anchor = step,
                                 .from_entry = step,
                                 .to_exit = steps() - step,
                                 .nearest = step});
    facts.rooms.Add({.cluster = sites.clusters.empty() ? 0 : sites.district_of_step[step],
                     .progress = 100 * step / steps()});
    if (step > 0) AddLink(RoomId(step - 1), id, 0);
  }
  for (const FixedRole& fixed : FixedRoles(recipe, steps())) Dress(RoomId(fixed.step), fixed.role);
}

Draft::Mark Draft::Here() const {
  return {trail.size(), lanes.size(), rooms.size(), links.size(), keys.size(), locks.size()};
}

void Draft::Undo(const Mark& mark) {
  if (trail.size() == mark.trail) return;
  ++budget.effort().backtracks;
  trail.UndoTo(mark.trail);
  lanes.UndoTo(mark.lanes);
  rooms.resize(mark.rooms);
  facts.rooms.resize(mark.rooms);
  links.resize(mark.links);
  facts.links.resize(mark.links);
  keys.resize(mark.keys);
  facts.things.resize(mark.keys);
  locks.resize(mark.locks);
}

bool Draft::Place(RoomId room, SiteId site, CandidateId onward) {
  const RoomId next(room.index() + 1);
  const auto fits = [&](RoomId id, SiteId at) {
    return !rooms[id].role.valid() || Fits(rooms[id].role, at, id, onward);
  };
  if (!fits(room, site)) return false;
  if (onward.valid() && !(fits(next, rooms[next].site) && lanes.Free(onward))) return false;

  trail.Add(facts.pending.placements, -1);
  Occupy(room, site);
  if (!onward.valid()) return Judged(ledger.Placed(room) && LimitExits(room));
  const LinkId link(room.index());
  Route(link, onward);
  if (!sites.candidates[onward].door) {
    trail.Set(facts.links[link].traits, TraitOf(LinkKind::kCorridor));
  }
  const bool plain = sites.candidates[onward].route.size() == 2 && !ledger.counts_link_kinds();
  return Judged((plain || ledger.LinkChanged(link)) && ledger.Placed(room) && LimitExits(room));
}

bool Draft::Cast(RoomId room, RoleId role) {
  if (!Fits(role, rooms[room].site, room, {})) return false;
  Dress(room, role);
  return Judged(ledger.Cast(room));
}

bool Draft::Grow(RoomId parent, CandidateId candidate, RoleId role, LinkTraits traits) {
  const DraftRoom& above = rooms[parent];
  const SiteId site = sites.candidates[candidate].Across(above.site);
  if (!Fits(role, site, {}, candidate)) return false;

  const bool secret = (traits & kSecretTrait) != 0;
  const RoomId room(rooms.count());
  rooms.Add({.parent = parent,
             .way_in = LinkId(links.count()),
             .anchor = above.anchor,
             .depth = above.depth + 1,
             .hidden = secret ? 1 : above.hidden,
             .zone = secret || BarsTheWay(parent) ? room : above.zone,
             .from_entry = above.from_entry + 1,
             .to_exit = above.to_exit + 1,
             .nearest = above.nearest + kNearestScale});
  facts.rooms.Add({.cluster = sites.clusters.empty() ? 0 : sites.sites[site].district,
                   .progress = facts.rooms[parent].progress});
  trail.Add(facts.pending.rooms, -1);
  Dress(room, role);
  Occupy(room, site);
  Route(AddLink(parent, room, traits), candidate);
  return Judged(ledger.Grown(room, parent));
}

bool Draft::Join(RoomId from, RoomId to, CandidateId candidate, LinkTraits traits) {
  trail.Add(facts.pending.loops, -1);
  const LinkId link = AddLink(from, to, traits);
  links[link].on_loop = 1;
  Route(link, candidate);
  return Judged(ledger.Looped(link));
}

bool Draft::SetTraits(LinkId link, LinkTraits traits) {
  trail.Set(facts.links[link].traits, traits);
  const bool unread =
      (traits & (kLockedTrait | TraitOf(LinkKind::kOpen))) == 0 && !ledger.counts_link_kinds();
  return unread || Judged(ledger.LinkChanged(link));
}

bool Draft::AddKey(RoomId room, EntityKindId kind) {
  keys.Add({room, kind});
  ThingId& first = facts.rooms[room].first_thing;
  trail.Set(first, facts.things.Add({Category::kKey, kind, first}));
  return Judged(ledger.Stocked(room));
}

bool Draft::CanGrow(RoomId parent, CandidateId candidate) const {
  const DraftRoom& above = rooms[parent];
  const SiteId site = sites.candidates[candidate].Across(above.site);
  if (room_at[site].valid() || facts.pending.rooms == 0) return false;
  // A cluster's rooms are linked among themselves.
  const int district = sites.sites[site].district;
  if (!sites.clusters.empty() && district != sites.sites[above.site].district &&
      rooms_in_district[district] > 0) {
    return false;
  }
  // A path that was taken from the tree stays the longest way in it.
  if (sites.path_is_longest && above.depth >= std::min(above.anchor, steps() - above.anchor))
    return false;
  return lanes.Free(candidate) && Fits(above.role, above.site, parent, candidate);
}

bool Draft::Fits(RoleId role, SiteId site, RoomId room, CandidateId extra) const {
  // Ways in matter only to a room that is smaller than its box.
  const Rect& box = sites.sites[site].box;
  if (std::max(box.width, box.height) <= recipe.roles[role].architecture.size.max) {
    return RoleFits(recipe, role, sites.sites[site], {});
  }
  absl::InlinedVector<Socket, 8> sockets;
  if (extra.valid()) sockets.push_back(sites.candidates[extra].SocketAt(site));
  if (room.valid()) {
    facts.ForEachExit(room, [&](LinkId link, RoomId) {
      const CandidateId candidate = links[link].candidate;
      if (candidate.valid()) sockets.push_back(sites.candidates[candidate].SocketAt(site));
    });
  }
  return RoleFits(recipe, role, sites.sites[site], sockets);
}

const ClusterKind* Draft::ClusterAt(SiteId site) const {
  if (sites.clusters.empty()) return nullptr;
  const ClusterKindId kind = sites.clusters[sites.sites[site].district].kind;
  return kind.valid() ? &recipe.cluster_kinds[kind] : nullptr;
}

bool Draft::Linked(RoomId a, RoomId b) const {
  bool linked = false;
  facts.ForEachExit(a, [&](LinkId, RoomId other) { linked = linked || other == b; });
  return linked;
}

bool Draft::BarsTheWay(RoomId room) const {
  const RoleId role = rooms[room].role;
  return facts.OnPath(room) && role.valid() && recipe.roles[role].traits.bars_way;
}

bool Draft::Judged(bool sound) {
  budget.Spend(ledger.visits());
  vetoed_last = !sound;
  if (!sound) ++budget.effort().vetoes[ledger.last_veto().rule];
  return sound;
}

absl::Status Draft::Fail(absl::string_view reason, Due due) {
  RuleSet unpaid = 0;
  for (const Subject& subject : ledger.debtors()) {
    if (ledger.DebtOf(subject) > 0 && ledger.DueOf(subject.rule) <= due) {
      unpaid |= RuleBit(subject.rule);
    }
  }
  AllRules(unpaid, [&](int rule) { return ++budget.effort().unpaid[rule] > 0; });
  return absl::AbortedError(reason);
}

LinkId Draft::AddLink(RoomId from, RoomId to, LinkTraits traits) {
  const LinkId link = links.Add({});
  facts.links.Add({{from, to}, {facts.rooms[from].first_link, facts.rooms[to].first_link}, traits});
  for (const RoomId end : {from, to}) {
    trail.Set(facts.rooms[end].first_link, link);
    trail.Add(facts.rooms[end].exits, 1);
  }
  return link;
}

void Draft::Route(LinkId link, CandidateId candidate) {
  trail.Set(links[link].candidate, candidate);
  trail.Set(facts.links[link].routed, 1);
  facts.links[link].path = sites.candidates[candidate].route;
  lanes.Take(candidate);
}

void Draft::Occupy(RoomId room, SiteId site) {
  RoomFacts& fact = facts.rooms[room];
  trail.Set(rooms[room].site, site);
  trail.Set(room_at[site], room);
  trail.Set(fact.placed, 1);
  if (!sites.clusters.empty()) trail.Add(rooms_in_district[fact.cluster], 1);
  fact.center = sites.sites[site].center;
  if (fact.cast != 0) {
    trail.Set(fact.capacity, FloorCapacity(recipe, rooms[room].role, sites.sites[site]));
  }
  if (!facts.buckets.empty()) {
    fact.next_in_bucket = facts.BucketAt(fact.center);
    trail.Set(facts.BucketAt(fact.center), room);
  }
}

void Draft::Dress(RoomId room, RoleId role) {
  RoomFacts& fact = facts.rooms[room];
  trail.Set(rooms[room].role, role);
  trail.Set(fact.cast, 1);
  if (!RoleMerges(recipe, role)) trail.Set(fact.merges, 0);
  fact.labels = recipe.roles[role].labels;
  if (!sites.clusters.empty() && sites.clusters[fact.cluster].kind.valid()) {
    fact.labels |= recipe.cluster_kinds[sites.clusters[fact.cluster].kind].labels;
  }
  if (fact.placed != 0) {
    trail.Set(fact.capacity, FloorCapacity(recipe, role, sites.sites[rooms[room].site]));
  }
}

// A path room can gain links only to the sites that the path leaves free: any other is a shortcut.
bool Draft::LimitExits(RoomId room) {
  if ((ledger.MinimumsOf(Measure::kExits) | ledger.MinimumsOf(Measure::kTurns) |
       ledger.MaximumsOf(Measure::kDistance)) == 0) {
    return true;
  }
  const auto limit = [&](RoomId id) {
    absl::InlinedVector<SiteId, 16> free;
    for (const CandidateId candidate : sites.CandidatesAt(rooms[id].site)) {
      const SiteId other = sites.candidates[candidate].Across(rooms[id].site);
      if (room_at[other].valid() || std::ranges::find(free, other) != free.end()) continue;
      if (lanes.Free(candidate)) free.push_back(other);
    }
    // The newest room's link from the room before it will take one of the free sites.
    const int owed = id == room && id.index() > 0 ? 1 : 0;
    trail.Set(facts.rooms[id].most_exits, facts.rooms[id].exits + Count(free) - owed);
    return ledger.ExitsLimited(id);
  };
  const SiteId site = rooms[room].site;
  return limit(room) && std::ranges::all_of(sites.CandidatesAt(site), [&](CandidateId candidate) {
           const RoomId other = room_at[sites.candidates[candidate].Across(site)];
           return !other.valid() || limit(other);
         });
}

}  // namespace undercroft
