#include "core/plan/path_search.h"

#include <algorithm>
#include <utility>

#include "core/layout/entry.h"
#include "core/layout/fit.h"
#include "core/layout/needs.h"
#include "core/plan/proposals.h"
#include "core/plan/retreat.h"

namespace undercroft {
namespace {

// Every option costs a random amount below this. The others are in proportion to it: well below,
// they only lean the path; above, they all but decide it.
constexpr int kCostJitter = 1000;
constexpr int kCostOfDogLeg = 200;
constexpr int kCostOfTurningBack = 300;
constexpr int kCostOfHaste = 400;     // For each hop too near the district's border.
constexpr int kHopsClearOfEntry = 4;  // Of a set entry, which the path must not wall in.
constexpr int kCostOfTakingWaypoint = 1500;
constexpr int kCostOfDebt = 1200;
constexpr int kMostDebtCounted = 3;  // So that one rule's large debt does not drown all else.
constexpr int kCostOfProposal = -100 * kCostJitter;  // Outweighs all the others.
constexpr int kCostOfStraying = 60;  // For each tile from a proposed site that is not to be had.
// For each neighbouring site. A path with many branches keeps away from itself and beside free
// sites, and one with few packs itself tightly.
constexpr int kStepsPerBranchWhenBushy = 2;  // At most.
constexpr int kCostOfHuggingWhenBushy = 200;
constexpr int kCostOfHuggingWhenBare = -60;
constexpr int kWorthOfSpaceWhenBushy = 200;
// A turn back is measured from the room this many steps behind: about the span of a district.
constexpr int kStepsRemembered = 6;
// Where more than one in this many of a district's sites fit a role, the path will come upon one.
constexpr int kCommonSite = 3;
constexpr int kCostOfBlindAlley = -2 * kCostOfProposal;
// How far a path that follows a guide looks ahead, and the sites that it may try in doing so.
constexpr int kStepsAhead = 8;
constexpr int kTriesAhead = 64;
// Dead ends before the search gives up. Most cost only a few moves.
constexpr int kPatience = 400;
// A guide may be impossible to follow, and a free path is tried after it.
constexpr int kPatienceWithGuide = 24;
// Percent. After a dead end the proposal is followed only now and then, or it would lead there
// again.
constexpr int kFollowChance = 70;
constexpr int kFollowGuideChance = 40;

// Walks on over the candidates that `may_cross(from, to)`.
template <typename MayCross>
void Spread(const Sites& sites, Walk<SiteId>& walk, MayCross may_cross) {
  walk.Run([&](SiteId from) {
    for (const CandidateId candidate : sites.CandidatesAt(from)) {
      const SiteId to = sites.candidates[candidate].Across(from);
      if (may_cross(from, to)) walk.Reach(to);
    }
  });
}

// Whether a step from one site to the next ends more than about two plots from the proposed one.
bool Strays(const Site& from, const Site& to, const Site& proposed) {
  const int two_plots = std::min(to.box.width, proposed.box.width) +
                        std::min(to.box.height, proposed.box.height) + Gap(from.box, to.box);
  return Gap(to.box, proposed.box) > two_plots;
}

// Whether any role on offer could be built there, with the links that the room has so far.
bool SomeRoleFits(RoomId id, const Draft& draft) {
  const DraftRoom& room = draft.rooms()[id];
  if (room.role.valid()) return true;
  return std::ranges::any_of(PathProduction(id, draft).phrases, [&](const Phrase& phrase) {
    return std::ranges::any_of(phrase.rooms, [&](const PhraseRoom& next) {
      return draft.Fits(next.role, room.site, id, {});
    });
  });
}

// Makes the link a door at once where the rules forbid a corridor, so that only sites whose rooms
// can reach it are taken.
bool SettleForcedDoor(LinkId link, Draft& draft) {
  if (!draft.ledger().counts_link_kinds() || draft.facts().links[link].Is(kKindTraits)) return true;
  bool free = false;
  draft.Try([&] {
    free = draft.SetKind(link, kCorridorTrait);
    return false;
  });
  return free || draft.SetKind(link, kDoorTrait);
}

}  // namespace

PathSearch::PathSearch(Draft& draft)
    : draft_(draft),
      sites_(draft.sites()),
      entry_(EntrySite(draft.recipe(), sites_)),
      from_border_(sites_.sites.size()),
      nearby_(sites_.sites.size()) {
  FindWaypoints();
  MeasureDistricts();
  for (int index = 0; index < Count(draft.recipe().rules); ++index) {
    const Rule& rule = draft.ledger().rules()[index];
    if (rule.bounds.min == 0) continue;
    owes_geometry_ = owes_geometry_ ||
                     Reads(rule, kReadsHeading | kReadsRoutes | kReadsNearbyRooms | kReadsLinks);
    if (Limits(rule, Amount::kNeighbours)) crowding_minimums_ |= RuleBit(index);
  }
  const bool bushy = kStepsPerBranchWhenBushy * draft.rooms_left() >= draft.steps();
  cost_of_hugging_ = bushy ? kCostOfHuggingWhenBushy : kCostOfHuggingWhenBare;
  worth_of_space_ = bushy ? kWorthOfSpaceWhenBushy : 0;
  options_.reserve(sites_.sites.size());
}

// Whether there are sites enough round the room for its minimums on neighbours.
bool PathSearch::CanBeCrowded(RoomId room) {
  const RoomFacts& facts = draft_.facts().rooms[room];
  return AllRules(crowding_minimums_ & facts.selected, [&](int index) {
    const Rule& rule = draft_.recipe().rules[index];
    const auto enough = [&] { return Count(nearby_.reached()) > rule.bounds.min; };
    nearby_.Restart();
    nearby_.Reach(draft_.rooms()[room].site);
    Spread(sites_, nearby_, [&](SiteId, SiteId to) {
      return !enough() && IsWithin(rule.tiles, sites_.sites[to].center, facts.center);
    });
    draft_.budget().meter().Spend(Count(nearby_.reached()));
    if (!enough()) ++draft_.budget().effort().vetoes[index];
    return enough();
  });
}

void PathSearch::FindWaypoints() {
  std::vector<SiteId> fitting;
  fitting.reserve(sites_.sites.size());
  for (int step = 0; step <= draft_.steps(); ++step) {
    const RoleId role = draft_.rooms()[RoomId(step)].role;
    if (!role.valid()) continue;
    if (step == 0 && entry_.valid()) {
      Walk<SiteId> walk(sites_.sites.size());
      walk.Reach(entry_);
      Spread(sites_, walk, [](SiteId, SiteId) { return true; });
      waypoints_.push_back({step, std::move(walk)});
      continue;
    }

    // A gatehouse is the only way in.
    const SiteId proposed =
        step < Count(sites_.proposed_path) ? sites_.proposed_path[step] : SiteId();
    const bool settled = proposed.valid() && sites_.sites[proposed].dedicated &&
                         sites_.sites[proposed].made_for == role;
    const BoxSize wished = BoxForDrawing(draft_.counts().drawn_landmarks, role);
    fitting.clear();
    int in_district = 0;
    for (const SiteId id : sites_.sites.ids()) {
      if (sites_.sites[id].district != sites_.district_of_step[step]) continue;
      ++in_district;
      const Site& site = sites_.sites[id];
      if (settled && id != proposed) continue;
      if (Holds({site.box.width, site.box.height}, wished) &&
          RoleFits(draft_.recipe(), role, site, {})) {
        fitting.push_back(id);
      }
      if (kCommonSite * Count(fitting) > sites_.sites.count()) break;
    }
    if (kCommonSite * Count(fitting) > in_district) continue;
    Walk<SiteId> walk(sites_.sites.size());
    for (const SiteId id : fitting) walk.Reach(id);
    // Only the steps after it ask the way, and they are never farther off than that.
    const int farthest = draft_.steps() - step;
    Spread(sites_, walk, [&](SiteId from, SiteId) { return walk.DistanceTo(from) < farthest; });
    waypoints_.push_back({step, std::move(walk)});
  }
}

void PathSearch::MeasureDistricts() {
  const std::vector<int>& district_of_step = sites_.district_of_step;
  if (district_of_step.front() == district_of_step.back()) return;
  stretches_.resize(*std::ranges::max_element(district_of_step) + 1);
  for (int step = draft_.steps(); step >= 0; --step) {
    stretches_[district_of_step[step]].first_step = step;
    ++stretches_[district_of_step[step]].steps;
  }

  const auto district = [&](SiteId id) { return sites_.sites[id].district; };
  for (const Candidate& candidate : sites_.candidates) {
    for (const SiteId site : candidate.sites) {
      const int first =
          district(site) < Count(stretches_) ? stretches_[district(site)].first_step : 0;
      if (first == 0 || district(candidate.Across(site)) != district_of_step[first - 1]) continue;
      from_border_.Reach(site);
    }
  }
  Spread(sites_, from_border_,
         [&](SiteId from, SiteId to) { return district(from) == district(to); });
  for (const SiteId site : from_border_.reached())
    stretches_[district(site)].most_hops = HopsBack(site);
}

bool PathSearch::InReach(int step, SiteId site) const {
  const int district = sites_.district_of_step[step];
  if (sites_.sites[site].district != district || draft_.RoomAt(site).valid()) return false;
  if (entry_.valid() && step > 0) {
    // Screens are like a chessboard: every link changes colour.
    const bool chequered = draft_.recipe().map.layout == Layout::kScreens;
    const int spare = step - waypoints_.front().walk.DistanceTo(site);
    if (site == entry_ || (chequered && spare % 2 != 0)) return false;
  }
  const int first = stretches_.empty() ? 0 : stretches_[district].first_step;
  if (first > 0 && HopsBack(site) > step - first + 1) return false;
  return std::ranges::all_of(waypoints_, [&](const Waypoint& waypoint) {
    return waypoint.step > step || waypoint.walk.DistanceTo(site) <= step - waypoint.step;
  });
}

// A path that has cut itself off from a guide must back up, or it would wander off for good.
bool PathSearch::KeepsToGuide(int step, SiteId from, SiteId to) const {
  const SiteId proposed = sites_.proposed_path[step];
  return !proposed.valid() || !Strays(sites_.sites[from], sites_.sites[to], sites_.sites[proposed]);
}

// Whether free sites along the guide are left for the next few steps. It asks no rule, so it costs
// far less than finding out by placing them. Once out of tries, it assumes that they are.
bool PathSearch::LeadsOn(int step, SiteId site, int& tries) {
  if (step == 0 || Count(ahead_) == kStepsAhead || --tries < 0) return true;
  ahead_.push_back(site);
  SiteId last;
  const bool leads = std::ranges::any_of(sites_.CandidatesAt(site), [&](CandidateId candidate) {
    const SiteId next = sites_.candidates[candidate].Across(site);
    return std::exchange(last, next) != next && std::ranges::find(ahead_, next) == ahead_.end() &&
           InReach(step - 1, next) && KeepsToGuide(step - 1, site, next) &&
           LeadsOn(step - 1, next, tries);
  });
  ahead_.pop_back();
  return leads;
}

int PathSearch::Cost(int step, const Option& option) const {
  int cost = 0;
  for (const Waypoint& waypoint : waypoints_) {
    if (waypoint.step < step && waypoint.walk.DistanceTo(option.site) == 0) {
      cost += kCostOfTakingWaypoint;
    }
  }
  if (entry_.valid()) {
    const int paced = std::min(kHopsClearOfEntry, (step + 2) / 2);
    cost += kCostOfHaste * std::max(0, paced - waypoints_.front().walk.DistanceTo(option.site));
  }
  // A path that comes to the district's border too soon walls itself off from it.
  if (!stretches_.empty()) {
    const Stretch& stretch = stretches_[sites_.district_of_step[step]];
    const int paced = 1 + stretch.most_hops * (step - stretch.first_step) / stretch.steps;
    if (stretch.first_step > 0) cost += kCostOfHaste * std::max(0, paced - HopsBack(option.site));
  }
  if (!option.onward.valid()) return cost;
  if (sites_.candidates[option.onward].route.size() > 2) cost += kCostOfDogLeg;
  SiteId last;
  for (const CandidateId candidate : sites_.CandidatesAt(option.site)) {
    const SiteId other = sites_.candidates[candidate].Across(option.site);
    const bool taken = draft_.RoomAt(other).valid();
    cost += other == last ? 0 : taken ? cost_of_hugging_ : -worth_of_space_;
    last = other;
  }
  // Leading away from where it was a few rooms ago makes the path a journey.
  const Point behind =
      draft_.facts().rooms[RoomId(std::min(step + kStepsRemembered, draft_.steps()))].center;
  const Point from = draft_.facts().rooms[RoomId(step + 1)].center;
  const Point to = sites_.sites[option.site].center;
  if (SquaredDistance(to, behind) < SquaredDistance(from, behind)) cost += kCostOfTurningBack;
  return cost;
}

void PathSearch::ListOptions(int step, bool as_proposed, Random& random) {
  options_.clear();
  if (step == draft_.steps()) {
    for (const SiteId site : sites_.sites.ids()) {
      if (InReach(step, site)) options_.push_back({.site = site});
    }
  } else {
    const SiteId from = draft_.rooms()[RoomId(step + 1)].site;
    for (const CandidateId candidate : sites_.CandidatesAt(from)) {
      const SiteId site = sites_.candidates[candidate].Across(from);
      if (InReach(step, site)) options_.push_back({0, site, candidate});
    }
  }
  const SiteId proposed = as_proposed ? sites_.proposed_path[step] : SiteId();
  if (IsGuide(as_proposed) && step < draft_.steps()) {
    const SiteId from = draft_.rooms()[RoomId(step + 1)].site;
    std::erase_if(options_,
                  [&](const Option& option) { return !KeepsToGuide(step, from, option.site); });
  }
  for (Option& option : options_) {
    option.cost = Cost(step, option) + random.Below(kCostJitter);
    if (proposed.valid()) {
      const int off = Manhattan(sites_.sites[option.site].center, sites_.sites[proposed].center);
      option.cost += off == 0 ? kCostOfProposal : kCostOfStraying * off;
    }
    if (!owes_geometry_) continue;
    const int debt = draft_.ledger().debt();
    draft_.Try([&] {
      if (!draft_.Place(RoomId(step), option.site, option.onward)) return false;
      option.cost += kCostOfDebt *
                     std::clamp(draft_.ledger().debt() - debt, -kMostDebtCounted, kMostDebtCounted);
      return false;
    });
  }
}

bool PathSearch::PlaceStep(int step, bool as_proposed, Random& random) {
  ListOptions(step, as_proposed, random);
  while (!options_.empty() && draft_.budget().meter().Spend(Count(options_))) {
    // The first of the cheapest, so ties fall the same way everywhere.
    const auto best = std::ranges::min_element(options_, {}, &Option::cost);
    if (IsGuide(as_proposed) && !std::exchange(best->looked_ahead, true)) {
      int tries = kTriesAhead;
      if (!LeadsOn(step, best->site, tries)) best->cost += kCostOfBlindAlley;
      draft_.budget().meter().Spend(kTriesAhead - tries);
      continue;
    }
    const bool placed = draft_.Try([&] {
      const RoomId room(step);
      return draft_.Place(room, best->site, best->onward) &&
             (step == draft_.steps() || SettleForcedDoor(LinkId(step), draft_)) &&
             SomeRoleFits(room, draft_) &&
             (step == draft_.steps() || SomeRoleFits(RoomId(step + 1), draft_)) &&
             CanBeCrowded(room);
    });
    if (placed) return true;
    *best = options_.back();
    options_.pop_back();
  }
  return false;
}

bool PathSearch::Run(bool as_proposed, Random& random) {
  as_proposed = as_proposed && Count(sites_.proposed_path) == draft_.steps() + 1;
  const bool guided = IsGuide(as_proposed);
  const int patience = guided ? kPatienceWithGuide : kPatience;
  const int chance = guided ? kFollowGuideChance : kFollowChance;
  return ExtendChain(draft_.steps() + 1, patience, random, draft_, [&](int placed, int failures) {
    const bool follow = as_proposed && (failures == 0 || random.Chance(chance));
    return placed + (PlaceStep(draft_.steps() - placed, follow, random) ? 1 : 0);
  });
}

}  // namespace undercroft
