#include "core/plan/route.h"

#include <algorithm>
#include <tuple>

#include "core/layout/fit.h"
#include "core/plan/proposals.h"
#include "core/plan/retreat.h"

namespace undercroft {
namespace {

// Costs, against a random one of up to kWhim.
constexpr int kWhim = 1000;
constexpr int kCostOfDogLeg = 200;
constexpr int kCostOfTurningBack = 300;
constexpr int kCostOfHaste = 400;
constexpr int kCostOfTakingWaypoint = 1500;
constexpr int kCostOfDebt = 1200;
constexpr int kProposed = -100 * kWhim;

// Fills in the hops from the sites in `queue`, whose own are set, over the sites that `may_enter`.
template <typename MayEnter>
void Spread(const Sites& sites, std::vector<SiteId>& queue, std::vector<int>& hops,
            MayEnter may_enter) {
  for (size_t head = 0; head < queue.size(); ++head) {
    const SiteId from = queue[head];
    for (const CandidateId candidate : sites.CandidatesAt(from)) {
      const SiteId to = sites.candidates[candidate].Across(from);
      if (hops[to.index()] != kEndless || !may_enter(from, to)) continue;
      hops[to.index()] = hops[from.index()] + 1;
      queue.push_back(to);
    }
  }
}

// Whether any role on offer could be built there, with the links that the room has so far.
bool Castable(RoomId id, const Draft& draft) {
  const DraftRoom& room = draft.rooms[id];
  if (room.role.valid()) return true;
  return std::ranges::any_of(PathProduction(id, draft).phrases, [&](const Phrase& phrase) {
    return std::ranges::any_of(phrase.rooms, [&](const PhraseRoom& beat) {
      return draft.Fits(beat.role, room.site, id, {});
    });
  });
}

// Whether there are sites enough round the room for its minimums on crowding.
bool CanBeCrowded(RoomId id, const Draft& draft) {
  const Sites& sites = draft.sites;
  const RuleSet rules =
      draft.ledger.MinimumsOf(Measure::kCrowding) & draft.facts.rooms[id].selected;
  return AllRules(rules, [&](int index) {
    const Rule& rule = draft.recipe.rules[index];
    std::vector<SiteId> near = {draft.rooms[id].site};
    for (size_t head = 0; head < near.size() && Count(near) <= rule.bounds.min; ++head) {
      for (const CandidateId candidate : sites.CandidatesAt(near[head])) {
        const SiteId site = sites.candidates[candidate].Across(near[head]);
        const int64_t distance =
            SquaredDistance(sites.sites[site].center, draft.facts.rooms[id].center);
        if (distance > int64_t{rule.tiles} * rule.tiles) continue;
        if (std::ranges::find(near, site) == near.end()) near.push_back(site);
      }
    }
    const bool enough = Count(near) > rule.bounds.min;
    if (!enough) ++draft.budget.effort().vetoes[index];
    return enough;
  });
}

}  // namespace

Router::Router(Draft& draft) : draft_(draft), sites_(draft.sites) {
  FindWaypoints();
  MeasureDistricts();
  for (const Measure measure : {Measure::kReversals, Measure::kTurns, Measure::kCrowding,
                                Measure::kWalkToNearby, Measure::kExits}) {
    owes_geometry_ = owes_geometry_ || draft.ledger.MinimumsOf(measure) != 0;
  }
  // A path with many branches leaves them space; one with few packs itself tightly.
  const bool bushy = 2 * draft.facts.pending.rooms >= draft.steps();
  cost_of_hugging_ = bushy ? 200 : -60;
  worth_of_space_ = bushy ? 200 : 0;
  options_.reserve(sites_.sites.size());
}

void Router::FindWaypoints() {
  std::vector<SiteId> fitting;
  fitting.reserve(sites_.sites.size());
  for (int step = 0; step <= draft_.steps(); ++step) {
    const RoleId role = draft_.rooms[RoomId(step)].role;
    if (!role.valid()) continue;

    fitting.clear();
    int in_district = 0;
    for (const SiteId id : sites_.sites.ids()) {
      if (sites_.sites[id].district != sites_.district_of_step[step]) continue;
      ++in_district;
      if (RoleFits(draft_.recipe, role, sites_.sites[id], {})) fitting.push_back(id);
      if (3 * Count(fitting) > sites_.sites.count()) break;
    }
    if (3 * Count(fitting) > in_district) continue;  // The path will come upon one.
    Waypoint waypoint = {step, std::vector<int>(sites_.sites.size(), kEndless)};
    for (const SiteId id : fitting) waypoint.hops[id.index()] = 0;
    // Only the steps after it ask the way, and they are never farther off than that.
    const int farthest = draft_.steps() - step;
    Spread(sites_, fitting, waypoint.hops,
           [&](SiteId from, SiteId) { return waypoint.hops[from.index()] < farthest; });
    waypoints_.push_back(std::move(waypoint));
  }
}

void Router::MeasureDistricts() {
  const std::vector<int>& district_of_step = sites_.district_of_step;
  if (district_of_step.front() == district_of_step.back()) return;
  stretches_.resize(*std::ranges::max_element(district_of_step) + 1);
  for (int step = draft_.steps(); step >= 0; --step) {
    stretches_[district_of_step[step]].first_step = step;
    ++stretches_[district_of_step[step]].steps;
  }

  const auto district = [&](SiteId id) { return sites_.sites[id].district; };
  hops_back_.assign(sites_.sites.size(), kEndless);
  std::vector<SiteId> border;
  for (const Candidate& candidate : sites_.candidates) {
    for (const SiteId site : candidate.sites) {
      const int first =
          district(site) < Count(stretches_) ? stretches_[district(site)].first_step : 0;
      if (first == 0 || district(candidate.Across(site)) != district_of_step[first - 1]) continue;
      if (std::exchange(hops_back_[site.index()], 1) != 1) border.push_back(site);
    }
  }
  Spread(sites_, border, hops_back_,
         [&](SiteId from, SiteId to) { return district(from) == district(to); });
  for (const SiteId site : border) stretches_[district(site)].most_hops = hops_back_[site.index()];
}

bool Router::InReach(int step, SiteId site) const {
  const int district = sites_.district_of_step[step];
  if (sites_.sites[site].district != district || draft_.room_at[site].valid()) return false;
  const int first = stretches_.empty() ? 0 : stretches_[district].first_step;
  if (first > 0 && hops_back_[site.index()] > step - first + 1) return false;
  return std::ranges::all_of(waypoints_, [&](const Waypoint& waypoint) {
    return waypoint.step > step || waypoint.hops[site.index()] <= step - waypoint.step;
  });
}

int Router::Cost(int step, const Option& option) const {
  int cost = 0;
  for (const Waypoint& waypoint : waypoints_) {
    if (waypoint.step < step && waypoint.hops[option.site.index()] == 0) {
      cost += kCostOfTakingWaypoint;
    }
  }
  // A path that comes to the district's border too soon walls itself off from it.
  if (!stretches_.empty()) {
    const Stretch& stretch = stretches_[sites_.district_of_step[step]];
    const int paced = 1 + stretch.most_hops * (step - stretch.first_step) / stretch.steps;
    if (stretch.first_step > 0)
      cost += kCostOfHaste * std::max(0, paced - hops_back_[option.site.index()]);
  }
  if (!option.onward.valid()) return cost;
  if (sites_.candidates[option.onward].route.size() > 2) cost += kCostOfDogLeg;
  SiteId last;
  for (const CandidateId candidate : sites_.CandidatesAt(option.site)) {
    const SiteId other = sites_.candidates[candidate].Across(option.site);
    const bool taken = draft_.room_at[other].valid();
    cost += other == last ? 0 : taken ? cost_of_hugging_ : -worth_of_space_;
    last = other;
  }
  // Leading away from where it was a few rooms ago makes the path a journey.
  const Point behind = draft_.facts.rooms[RoomId(std::min(step + 6, draft_.steps()))].center;
  const Point from = draft_.facts.rooms[RoomId(step + 1)].center;
  const Point to = sites_.sites[option.site].center;
  if (SquaredDistance(to, behind) < SquaredDistance(from, behind)) cost += kCostOfTurningBack;
  return cost;
}

void Router::ListOptions(int step, bool as_proposed, Random& random) {
  options_.clear();
  if (step == draft_.steps()) {
    for (const SiteId site : sites_.sites.ids()) {
      if (InReach(step, site)) options_.push_back({.site = site});
    }
  } else {
    const SiteId from = draft_.rooms[RoomId(step + 1)].site;
    for (const CandidateId candidate : sites_.CandidatesAt(from)) {
      const SiteId site = sites_.candidates[candidate].Across(from);
      if (InReach(step, site)) options_.push_back({0, site, candidate});
    }
  }
  for (Option& option : options_) {
    option.cost = Cost(step, option) + random.Below(kWhim);
    if (as_proposed && option.site == sites_.route[step]) option.cost += kProposed;
    if (!owes_geometry_) continue;
    const int debt = draft_.ledger.debt();
    draft_.Try([&] {
      if (!draft_.Place(RoomId(step), option.site, option.onward)) return false;
      option.cost += kCostOfDebt * std::clamp(draft_.ledger.debt() - debt, -3, 3);
      return false;
    });
  }
}

bool Router::PlaceStep(int step, bool as_proposed, Random& random) {
  ListOptions(step, as_proposed, random);
  while (!options_.empty()) {
    // The first of the cheapest, so ties fall the same way everywhere.
    const auto best = std::ranges::min_element(options_, {}, &Option::cost);
    const bool placed = draft_.Try([&] {
      const RoomId room(step);
      return draft_.Place(room, best->site, best->onward) && Castable(room, draft_) &&
             (step == draft_.steps() || Castable(RoomId(step + 1), draft_)) &&
             CanBeCrowded(room, draft_);
    });
    if (placed) return true;
    *best = options_.back();
    options_.pop_back();
  }
  return false;
}

bool Router::Route(bool as_proposed, Random& random) {
  constexpr int kPatience = 400;
  as_proposed = as_proposed && Count(sites_.route) == draft_.steps() + 1;
  return ExtendChain(draft_.steps() + 1, kPatience, random, draft_, [&](int placed, int failures) {
    // After a dead end, the proposal is followed only now and then, or it would lead there again.
    const bool follow = as_proposed && (failures == 0 || random.Chance(70));
    return placed + (PlaceStep(draft_.steps() - placed, follow, random) ? 1 : 0);
  });
}

}  // namespace undercroft
