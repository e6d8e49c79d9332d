#include "core/plan/arc_search.h"

#include <algorithm>

namespace undercroft {
namespace {

// Sites to try, for each room that a run must place at least. An arc that can be closed at all is
// nearly always closed within these.
constexpr int kStepsPerRoom = 16;
// What a build that the rules turn down costs of those steps: a run has time for two or three.
constexpr int kStepsPerFailedBuild = 32;

}  // namespace

ArcSearch::ArcSearch(Random& random, const Draft& draft) : random_(random), draft_(draft) {
  const std::vector<Rule>& rules = draft.recipe().rules;
  for (int rule = 0; rule < Count(rules); ++rule) {
    if (rules[rule].per == Per::kCluster && rules[rule].bounds.min > 0)
      cluster_minimums_ |= RuleBit(rule);
  }
}

bool ArcSearch::Run(const Flow& flow, const SplicePattern& pattern, SpliceSites& sites,
                    absl::FunctionRef<bool()> build) {
  flow_ = &flow;
  pattern_ = &pattern;
  sites_ = &sites;
  build_ = &build;
  taken_.clear();
  steps_left_ = kStepsPerRoom * (pattern.fewest_side_rooms + 1);
  while (from_target_.size() < pattern.arcs.size()) {
    from_target_.emplace_back(draft_.sites().sites.size());
  }
  return StartLeg(0);
}

bool ArcSearch::StartLeg(int index) {
  if (index == Count(pattern_->arcs)) {
    steps_left_ -= kStepsPerFailedBuild;
    return (*build_)();
  }
  const Leg& leg = pattern_->arcs[index];
  if (leg.target >= 0) MeasureFromTarget(index);
  sites_->links[leg.link] = {sites_->rooms[leg.from]};
  return Extend(index, random_.Within(StretchOf(flow_->links[leg.link])));
}

void ArcSearch::MeasureFromTarget(int index) {
  const Leg& leg = pattern_->arcs[index];
  const int farthest = StretchOf(flow_->links[leg.link]).max + leg.links_after;
  const Sites& sites = draft_.sites();
  Walk<SiteId>& walk = from_target_[index];
  walk.Restart();
  walk.Reach(sites_->rooms[leg.target]);
  walk.Run([&](SiteId from) {
    if (walk.DistanceTo(from) >= farthest) return false;
    for (const CandidateId candidate : sites.CandidatesAt(from)) {
      const SiteId to = sites.candidates[candidate].Across(from);
      if (!draft_.RoomAt(to).valid()) walk.Reach(to);
    }
    return true;
  });
  draft_.budget().meter().Spend(Count(walk.reached()));
}

// Takes the leg one site further: to another room of its stretch, or to its end.
bool ArcSearch::Extend(int index, int wished_rooms) {
  if (--steps_left_ < 0 || !draft_.budget().meter().Spend()) return false;
  const Leg& leg = pattern_->arcs[index];
  const Bounds stretch = StretchOf(flow_->links[leg.link]);
  auto& route = sites_->links[leg.link];
  const int rooms = Count(route) - 1;
  Neighbours neighbours = NeighboursOf(route.back());
  random_.Shuffle(neighbours);
  const auto in_reach = [&](SiteId site, int links) {
    return leg.target < 0 || from_target_[index].DistanceTo(site) <= links + leg.links_after;
  };
  const auto end_at = [&](SiteId site) {
    if (!in_reach(site, 0) || !MayStep(leg, site, /*last=*/true)) return false;
    if (leg.to == leg.target) return !IsShortcut(leg, rooms + 1) && EndLeg(index, site);
    if (!IsFree(site) || !draft_.Fits(flow_->rooms[leg.to].role, site, {}, {})) return false;
    sites_->rooms[leg.to] = site;
    taken_.push_back(site);
    if (EndLeg(index, site)) return true;
    taken_.pop_back();
    return false;
  };
  const auto pass = [&](SiteId site) {
    if (!in_reach(site, stretch.max - rooms) || !IsFree(site) || !MayStep(leg, site, false))
      return false;
    // A plot that was made for a large dead end is one of the few that it can have.
    const RoleId meant = draft_.sites().sites[site].made_for;
    if (meant.valid() && draft_.recipe().roles[meant].dead_end) return false;
    route.push_back(site);
    taken_.push_back(site);
    if (Extend(index, wished_rooms)) return true;
    taken_.pop_back();
    route.pop_back();
    return false;
  };
  const auto end = [&] { return rooms >= stretch.min && std::ranges::any_of(neighbours, end_at); };
  const auto go_on = [&] { return rooms < stretch.max && std::ranges::any_of(neighbours, pass); };
  return rooms >= wished_rooms ? end() || go_on() : go_on() || end();
}

bool ArcSearch::EndLeg(int index, SiteId site) {
  if (steps_left_ < 0) return false;
  const Leg& leg = pattern_->arcs[index];
  auto& route = sites_->links[leg.link];
  const bool backwards = leg.from != flow_->links[leg.link].from;
  route.push_back(site);
  if (backwards) std::ranges::reverse(route);
  if (StartLeg(index + 1)) return true;
  if (backwards) std::ranges::reverse(route);
  route.pop_back();
  return false;
}

ArcSearch::Neighbours ArcSearch::NeighboursOf(SiteId site) const {
  Neighbours neighbours;
  for (const CandidateId candidate : draft_.sites().CandidatesAt(site)) {
    const SiteId other = draft_.sites().candidates[candidate].Across(site);
    if (std::ranges::count(neighbours, other) == 0) neighbours.push_back(other);
  }
  return neighbours;
}

bool ArcSearch::IsFree(SiteId site) const {
  const Sites& sites = draft_.sites();
  if (draft_.RoomAt(site).valid() || Count(taken_) == draft_.rooms_left() ||
      std::ranges::count(taken_, site) > 0) {
    return false;
  }
  if (sites.clusters.empty()) return true;
  const int cluster = sites.ClusterOf(site);
  // A cluster has few sites, and its debts come first.
  const auto paid = [&](int rule) { return draft_.ledger().DebtOf({rule, cluster}) == 0; };
  if (!AllRules(cluster_minimums_, paid)) return false;
  const auto within = [&](SiteId other) { return sites.ClusterOf(other) == cluster; };
  return draft_.RoomsIn(cluster) + std::ranges::count_if(taken_, within) <
         sites.clusters[cluster].most_rooms;
}

// A cluster's rooms hang from each other, so only the link that closes a loop may leave it.
bool ArcSearch::MayStep(const Leg& leg, SiteId to, bool last) const {
  const Sites& sites = draft_.sites();
  const auto& route = sites_->links[leg.link];
  if (sites.ClusterOf(to) == sites.ClusterOf(route.back())) return true;
  const Joint joint = pattern_->joints[leg.link];
  if (joint == Joint::kTree || sites.ClusterOf(route.back()) != sites.ClusterOf(route.front()))
    return false;
  if (leg.to == leg.target && sites.ClusterOf(to) != sites.ClusterOf(sites_->rooms[leg.to]))
    return false;
  if (joint == Joint::kClosesAnywhere) return true;
  const bool at_start =
      (joint == Joint::kClosesAtFrom) == (leg.from == flow_->links[leg.link].from);
  return at_start ? route.size() == 1 : last;
}

// Only between two rooms of the path. The draft knows of the others once they are built.
bool ArcSearch::IsShortcut(const Leg& leg, int links) const {
  const RoomId from = draft_.RoomAt(sites_->rooms[leg.from]);
  const RoomId to = draft_.RoomAt(sites_->rooms[leg.to]);
  const FlowLink& link = flow_->links[leg.link];
  return from.valid() && to.valid() && !link.secret &&
         LeadsFrom(link, from < to ? leg.from : leg.to) &&
         links < std::abs(from.index() - to.index());
}

}  // namespace undercroft
