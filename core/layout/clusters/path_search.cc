#include "core/layout/clusters/path_search.h"

#include <algorithm>
#include <array>
#include <set>

#include "absl/container/inlined_vector.h"
#include "core/layout/clusters/link_router.h"
#include "core/layout/clusters/sure_steps.h"
#include "core/layout/fit.h"
#include "core/recipe/fixed_roles.h"

namespace undercroft {
namespace {

// How many steps late the route leaves a cluster, in the order tried.
constexpr std::array<int, 9> kDelays = {0, 1, -1, 2, -2, 3, -3, -4, -6};

// The most that a `reversals` rule still allows on the steps that it selects.
struct ReversalAllowance {
  std::vector<bool> steps;
  int left = 0;
};

using Distances = IdVector<SiteId, int>;

// The fewest links from each site to one of `goals`, over the moves that `allowed(from, to)` takes.
template <typename Allowed>
Distances DistancesTo(std::vector<SiteId> goals, const Sites& sites, Allowed allowed) {
  Distances distances(sites.sites.size(), kEndless);
  for (const SiteId goal : goals) distances[goal] = 0;
  goals.reserve(sites.sites.size());
  for (size_t i = 0; i < goals.size(); ++i) {
    const SiteId to = goals[i];
    for (const CandidateId id : sites.CandidatesAt(to)) {
      const SiteId from = sites.candidates[id].Across(to);
      if (distances[from] != kEndless || !allowed(from, to)) continue;
      distances[from] = distances[to] + 1;
      goals.push_back(from);
    }
  }
  return distances;
}

// Depth-first search, one cluster at a time. What lies behind a cluster's first room hardly bears
// on what lies ahead, so an arrival that failed once is not tried again, which keeps it linear.
class RouteSearch {
 public:
  RouteSearch(const Recipe& recipe, int steps, const Sites& sites,
              const std::vector<ClusterDraft>& drafts, const std::vector<Hall>& halls,
              Random& random)
      : recipe_(recipe),
        steps_(steps),
        budget_(1000 + 100 * steps),
        sites_(sites),
        drafts_(drafts),
        halls_(halls),
        random_(random),
        taken_(sites),
        role_at_(steps + 1),
        kept_for_(sites.sites.size(), -1),
        visited_(sites.sites.size(), 0) {
    for (const auto& [step, role] : FixedRoles(recipe, steps)) role_at_[step] = role;
    for (const Hall& hall : halls) kept_for_[hall.site] = hall.step;
    for (const Rule& rule : recipe.rules) {
      if (rule.measure != Measure::kReversals || rule.bounds.max >= steps) continue;
      allowances_.push_back({StepsSurelySelected(recipe, steps, rule.rooms), rule.bounds.max});
    }
    MeasureDistances();
  }

  std::vector<SiteId> Run() {
    int first = 0;
    while (drafts_[first].steps == 0) ++first;
    const bool alone = first + 1 == Count(drafts_);
    std::vector<SiteId> starts;
    for (const SiteId site : sites_.sites.ids()) {
      if (ClusterOf(site) == first) starts.push_back(site);
    }
    const Point onward = drafts_[alone ? first : first + 1].ground.center();
    std::ranges::sort(starts, {}, [&](SiteId site) {
      return std::pair(-SquaredDistance(sites_.sites[site].center, onward), site);
    });
    for (const int delay : kDelays) {
      for (const SiteId start : starts) {
        const int leave = alone ? kEndless : drafts_[first + 1].first_step + delay;
        int effort = EffortIn(first);
        if (CanStand(start, 0, leave) && Walk(start, nullptr, leave, effort)) return route_;
      }
      if (alone) break;
    }
    return {};
  }

 private:
  int ClusterOf(SiteId site) const { return sites_.sites[site].district; }
  int EffortIn(int cluster) const { return 40 + 20 * drafts_[cluster].steps; }

  void MeasureDistances() {
    std::vector<SiteId> portals;
    for (const Candidate& candidate : sites_.candidates) {
      const auto [a, b] = candidate.sites;
      if (ClusterOf(a) + 1 == ClusterOf(b)) portals.push_back(a);
    }
    to_portal_ = DistancesTo(std::move(portals), sites_, [&](SiteId from, SiteId to) {
      return ClusterOf(from) == ClusterOf(to);
    });
    for (const Hall& hall : halls_) {
      to_hall_.push_back(DistancesTo({hall.site}, sites_, [&](SiteId from, SiteId to) {
        const int onward = ClusterOf(to) - ClusterOf(from);
        return (onward == 0 || onward == 1) && (to == hall.site || kept_for_[to] < 0);
      }));
    }
  }

  // The first hall at or after `step`; the number of halls if there is none.
  size_t NextHall(int step) const {
    return std::ranges::lower_bound(halls_, step, {}, &Hall::step) - halls_.begin();
  }

  // Whether the route can be on `site` at `step`, and still make the next hall on time and the next
  // cluster at step `leave`.
  bool CanStand(SiteId site, int step, int leave) const {
    if (visited_[site] != 0 || (kept_for_[site] >= 0 && kept_for_[site] != step)) return false;
    if (leave != kEndless && step + to_portal_[site] >= leave) return false;
    const size_t hall = NextHall(step);
    return hall == halls_.size() || step + to_hall_[hall][site] <= halls_[hall].step;
  }

  bool RoleFitsHere(const Candidate* in, const Candidate* out) const {
    const RoleId role = role_at_[route_.size() - 1];
    if (!role.valid()) return true;
    absl::InlinedVector<Socket, 2> sockets;
    for (const Candidate* link : {in, out}) {
      if (link != nullptr) sockets.push_back(link->SocketAt(route_.back()));
    }
    return RoleFits(recipe_, role, sites_.sites[route_.back()], sockets);
  }

  bool Reverses(SiteId next) const {
    if (route_.size() < 2) return false;
    const Point here = sites_.sites[route_.back()].center;
    const Point before = sites_.sites[route_[route_.size() - 2]].center;
    return Dot(here - before, sites_.sites[next].center - here) < 0;
  }

  // Counts reversals at `step` against the rules, and returns whether they all still hold.
  bool Spend(int reversals, int step) {
    bool allowed = true;
    for (ReversalAllowance& allowance : allowances_) {
      if (allowance.steps[step]) allowance.left -= reversals;
      allowed = allowed && allowance.left >= 0;
    }
    return allowed;
  }

  // Lower is better: a route that has steps to spare keeps away from its goal until it must turn.
  int Cost(const Candidate& link, SiteId next, int step, int leave) {
    int cost = link.weight / 16 + random_.Below(4) + (Reverses(next) ? 8 : 0);
    const size_t hall = NextHall(step);
    if (hall < halls_.size() && halls_[hall].step < leave) {
      cost += 2 * std::abs(2 * (halls_[hall].step - step) - 3 * to_hall_[hall][next]);
    } else if (step < leave && leave != kEndless) {
      cost += 2 * std::abs(2 * (leave - 1 - step) - 3 * to_portal_[next]);
    }
    return cost;
  }

  // Stands on `site`, and goes on so as to stand in the next cluster at step `leave`.
  bool Walk(SiteId site, const Candidate* in, int leave, int& effort) {
    if (--effort < 0 || --budget_ < 0) return false;
    route_.push_back(site);
    visited_[site] = 1;
    if (Count(route_) > steps_ ? leave == kEndless && RoleFitsHere(in, nullptr)
                               : StepOn(site, in, leave, effort)) {
      return true;
    }
    visited_[site] = 0;
    route_.pop_back();
    return false;
  }

  bool StepOn(SiteId site, const Candidate* in, int leave, int& effort) {
    const int step = Count(route_);
    const bool leaving = step == leave;
    absl::InlinedVector<std::pair<int, CandidateId>, 12> moves;
    for (const CandidateId id : sites_.CandidatesAt(site)) {
      const Candidate& link = sites_.candidates[id];
      const SiteId next = link.Across(site);
      if (ClusterOf(next) == ClusterOf(site) + (leaving ? 1 : 0) &&
          CanStand(next, step, leaving ? kEndless : leave) && RoleFitsHere(in, &link)) {
        moves.emplace_back(Cost(link, next, step, leave), id);
      }
    }
    std::ranges::sort(moves);
    for (const auto& [cost, id] : moves) {
      const Candidate& link = sites_.candidates[id];
      const SiteId next = link.Across(site);
      const int reversals = Reverses(next) ? 1 : 0;
      if (Spend(reversals, step - 1) && taken_.Take(link)) {
        if (leaving ? Arrive(next, link) : Walk(next, &link, leave, effort)) return true;
        taken_.Release(link);
      }
      Spend(-reversals, step - 1);
      if (effort < 0) break;
    }
    return false;
  }

  // Crosses the cluster of `site`, its first room, as near to its schedule as can be.
  bool Arrive(SiteId site, const Candidate& in) {
    const int step = Count(route_);
    const int cluster = ClusterOf(site);
    const std::array<int, 3> arrival = {step, site.index(), route_.back().index()};
    if (failed_.contains(arrival)) return false;
    if (cluster + 1 == Count(drafts_)) {
      int effort = EffortIn(cluster);
      if (Walk(site, &in, kEndless, effort)) return true;
    } else if (to_portal_[site] != kEndless) {
      const int soonest = step + 1 + to_portal_[site];
      const int latest = step + Count(drafts_[cluster].rooms);
      const int due = std::clamp(drafts_[cluster + 1].first_step, soonest, latest);
      for (const int delay : kDelays) {
        int effort = EffortIn(cluster);
        const int leave = due + delay;
        if (leave >= soonest && leave <= latest && Walk(site, &in, leave, effort)) return true;
      }
    }
    failed_.insert(arrival);
    return false;
  }

  const Recipe& recipe_;
  const int steps_;
  int budget_;
  const Sites& sites_;
  const std::vector<ClusterDraft>& drafts_;
  const std::vector<Hall>& halls_;
  Random& random_;
  TakenCorridors taken_;
  std::vector<RoleId> role_at_;     // By step; invalid where the role is not fixed.
  IdVector<SiteId, int> kept_for_;  // A hall's step, else -1.
  IdVector<SiteId, uint8_t> visited_;
  Distances to_portal_;  // Within a cluster, to a site with a candidate into the next.
  std::vector<Distances> to_hall_;
  std::vector<SiteId> route_;
  std::set<std::array<int, 3>> failed_;
  std::vector<ReversalAllowance> allowances_;
};

}  // namespace

std::vector<SiteId> FindRoute(const Recipe& recipe, int steps, const Sites& sites,
                              const std::vector<ClusterDraft>& drafts,
                              const std::vector<Hall>& halls, Random& random) {
  return RouteSearch(recipe, steps, sites, drafts, halls, random).Run();
}

}  // namespace undercroft
