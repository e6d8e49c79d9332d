#include "core/layout/clusters/path_search.h"

#include <algorithm>
#include <array>
#include <set>

#include "absl/container/inlined_vector.h"
#include "core/base/walk.h"
#include "core/layout/fit.h"
#include "core/layout/reserved_corridors.h"
#include "core/recipe/fixed_roles.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

// How many steps late the path leaves a cluster, in the order tried: nearest to its schedule first.
constexpr std::array<int, 9> kDelays = {0, 1, -1, 2, -2, 3, -3, -4, -6};

// The moves that a search may make before it gives up, since a fresh layout is cheaper than a long
// search of a poor one. One limit is for the whole path, and one for each try at a cluster.
struct MoveLimit {
  int base = 0;
  int per_step = 0;

  constexpr int For(int steps) const { return base + per_step * steps; }
};
constexpr MoveLimit kPathMoves = {1000, 100};
constexpr MoveLimit kClusterMoves = {40, 20};

// What a move costs. The cheapest is tried first.
constexpr int kWeightPerCost = 16;  // Of a candidate, so that length counts, but less than pace.
constexpr int kCostNoise = 4;       // Enough to shuffle moves that are about as good.
constexpr int kReversalCost = 8;    // Doubling back looks aimless, and a rule may forbid it.

// The best pace is three steps left for every two links to the goal, which leaves some for detours.
// A step off that pace costs 4.
int PaceCost(int steps_left, int links_to_goal) {
  return 2 * std::abs(2 * steps_left - 3 * links_to_goal);
}

// The most that a `reversals` rule still allows on the steps that it selects.
struct ReversalAllowance {
  std::vector<bool> steps;
  int left = 0;
};

// Finds the fewest links from each site to one of `goals`, over the moves that `allowed(from, to)`
// takes.
template <typename Allowed>
Walk<SiteId> WalkBackFrom(absl::Span<const SiteId> goals, const Sites& sites, Allowed allowed) {
  Walk<SiteId> walk(sites.sites.size());
  for (const SiteId goal : goals) walk.Reach(goal);
  walk.Run([&](SiteId to) {
    for (const CandidateId id : sites.CandidatesAt(to)) {
      const SiteId from = sites.candidates[id].Across(to);
      if (!walk.Reached(from) && allowed(from, to)) walk.Reach(from);
    }
  });
  return walk;
}

// The same within each cluster, to the sites that have a candidate into the next.
Walk<SiteId> WalkBackFromBorders(const Sites& sites) {
  std::vector<SiteId> borders;
  for (const Candidate& candidate : sites.candidates) {
    const auto [a, b] = candidate.sites;
    if (sites.sites[a].district + 1 == sites.sites[b].district) borders.push_back(a);
  }
  return WalkBackFrom(borders, sites, [&](SiteId from, SiteId to) {
    return sites.sites[from].district == sites.sites[to].district;
  });
}

// Depth-first search, one cluster at a time. What lies behind a cluster's first room hardly bears
// on what lies ahead, so an arrival that failed once is not tried again, which keeps it linear.
class ClusterPathSearch {
 public:
  ClusterPathSearch(const Recipe& recipe, int steps, const Sites& sites,
                    const std::vector<ClusterDraft>& drafts, const std::vector<Hall>& halls,
                    Random& random, WorkMeter& meter)
      : recipe_(recipe),
        steps_(steps),
        path_moves_left_(kPathMoves.For(steps)),
        sites_(sites),
        drafts_(drafts),
        halls_(halls),
        random_(random),
        meter_(meter),
        reserved_(sites),
        role_at_(steps + 1),
        kept_for_(sites.sites.size(), -1),
        visited_(sites.sites.size(), 0),
        to_border_(WalkBackFromBorders(sites)) {
    for (const auto& [step, role] : FixedRoles(recipe, steps)) role_at_[step] = role;
    for (const Hall& hall : halls) kept_for_[hall.site] = hall.step;
    for (const Rule& rule : recipe.rules) {
      if (!Limits(rule, Amount::kReversals) || rule.bounds.max >= steps) continue;
      if (!meter.Spend(steps)) return;
      allowances_.push_back({StepsSurelySelected(recipe, steps, rule.rooms), rule.bounds.max});
    }
    MeasureToHalls();
  }

  std::vector<SiteId> Run() {
    if (meter_.cancelled()) return {};
    int first = 0;
    while (drafts_[first].steps == 0) ++first;
    const bool alone = first + 1 == Count(drafts_);
    std::vector<SiteId> starts;
    for (const SiteId site : sites_.sites.ids()) {
      if (ClusterOf(site) == first) starts.push_back(site);
    }
    const Point onward = drafts_[alone ? first : first + 1].ground.center();
    // Farthest first, so that the path crosses the whole cluster.
    std::ranges::sort(starts, {}, [&](SiteId site) {
      return std::pair(-SquaredDistance(sites_.sites[site].center, onward), site);
    });
    for (const int delay : kDelays) {
      for (const SiteId start : starts) {
        const int leave = alone ? kEndless : drafts_[first + 1].first_step + delay;
        int moves_left = MovesIn(first);
        if (CanStand(start, 0, leave) && Visit(start, nullptr, leave, moves_left)) return path_;
      }
      if (alone) break;
    }
    return {};
  }

 private:
  int ClusterOf(SiteId site) const { return sites_.sites[site].district; }
  int MovesIn(int cluster) const { return kClusterMoves.For(drafts_[cluster].steps); }

  void MeasureToHalls() {
    for (const Hall& hall : halls_) {
      if (!meter_.Spend(sites_.candidates.count())) return;
      to_hall_.push_back(WalkBackFrom({hall.site}, sites_, [&](SiteId from, SiteId to) {
        const int onward = ClusterOf(to) - ClusterOf(from);
        return (onward == 0 || onward == 1) && (to == hall.site || kept_for_[to] < 0);
      }));
    }
  }

  // The first hall at or after `step`; the number of halls if there is none.
  size_t NextHall(int step) const {
    return std::ranges::lower_bound(halls_, step, {}, &Hall::step) - halls_.begin();
  }

  // Whether the path can be on `site` at `step`, and still make the next hall on time and the next
  // cluster at step `leave`.
  bool CanStand(SiteId site, int step, int leave) const {
    if (visited_[site] != 0 || (kept_for_[site] >= 0 && kept_for_[site] != step)) return false;
    if (leave != kEndless && step + to_border_.DistanceTo(site) >= leave) return false;
    const size_t hall = NextHall(step);
    return hall == halls_.size() || step + to_hall_[hall].DistanceTo(site) <= halls_[hall].step;
  }

  bool RoleFitsHere(const Candidate* in, const Candidate* out) const {
    const RoleId role = role_at_[path_.size() - 1];
    if (!role.valid()) return true;
    absl::InlinedVector<Socket, 2> sockets;
    for (const Candidate* link : {in, out}) {
      if (link != nullptr) sockets.push_back(link->SocketAt(path_.back()));
    }
    return RoleFits(recipe_, role, sites_.sites[path_.back()], sockets);
  }

  bool TurnsBack(SiteId next) const {
    if (path_.size() < 2) return false;
    return Reverses(sites_.sites[path_[path_.size() - 2]].center, sites_.sites[path_.back()].center,
                    sites_.sites[next].center);
  }

  // Counts reversals at `step` against the rules, and returns whether they all still hold.
  bool CountReversals(int reversals, int step) {
    bool allowed = true;
    for (ReversalAllowance& allowance : allowances_) {
      if (allowance.steps[step]) allowance.left -= reversals;
      allowed = allowed && allowance.left >= 0;
    }
    return allowed;
  }

  // Lower is better: a path that has steps to spare keeps away from its goal until it must turn.
  int Cost(const Candidate& link, SiteId next, int step, int leave) {
    int cost = link.weight / kWeightPerCost + random_.Below(kCostNoise) +
               (TurnsBack(next) ? kReversalCost : 0);
    const size_t hall = NextHall(step);
    if (hall < halls_.size() && halls_[hall].step < leave) {
      cost += PaceCost(halls_[hall].step - step, to_hall_[hall].DistanceTo(next));
    } else if (step < leave && leave != kEndless) {
      cost += PaceCost(leave - 1 - step, to_border_.DistanceTo(next));
    }
    return cost;
  }

  // Stands on `site`, and goes on so as to stand in the next cluster at step `leave`.
  bool Visit(SiteId site, const Candidate* in, int leave, int& moves_left) {
    if (!meter_.Spend() || --moves_left < 0 || --path_moves_left_ < 0) return false;
    path_.push_back(site);
    visited_[site] = 1;
    if (Count(path_) > steps_ ? leave == kEndless && RoleFitsHere(in, nullptr)
                              : StepOn(site, in, leave, moves_left)) {
      return true;
    }
    visited_[site] = 0;
    path_.pop_back();
    return false;
  }

  bool StepOn(SiteId site, const Candidate* in, int leave, int& moves_left) {
    const int step = Count(path_);
    const bool leaving = step == leave;
    constexpr int kUsualCandidates = 12;  // Six neighbours, with up to two each.
    absl::InlinedVector<std::pair<int, CandidateId>, kUsualCandidates> moves;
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
      const int reversals = TurnsBack(next) ? 1 : 0;
      // A candidate's weight grows with its length, as the work of reserving it does.
      if (!meter_.Spend(link.weight)) break;
      if (CountReversals(reversals, step - 1) && reserved_.TryTake(id)) {
        if (leaving ? Arrive(next, link) : Visit(next, &link, leave, moves_left)) return true;
        reserved_.UndoTo(step - 1);
      }
      CountReversals(-reversals, step - 1);
      if (moves_left < 0) break;
    }
    return false;
  }

  // Crosses the cluster of `site`, its first room, as near to its schedule as can be.
  bool Arrive(SiteId site, const Candidate& in) {
    const int step = Count(path_);
    const int cluster = ClusterOf(site);
    const std::array<int, 3> arrival = {step, site.index(), path_.back().index()};
    if (failed_.contains(arrival)) return false;
    if (cluster + 1 == Count(drafts_)) {
      int moves_left = MovesIn(cluster);
      if (Visit(site, &in, kEndless, moves_left)) return true;
    } else if (to_border_.Reached(site)) {
      const int soonest = step + 1 + to_border_.DistanceTo(site);
      const int latest = step + Count(drafts_[cluster].rooms);
      const int planned = std::clamp(drafts_[cluster + 1].first_step, soonest, latest);
      for (const int delay : kDelays) {
        int moves_left = MovesIn(cluster);
        const int leave = planned + delay;
        if (leave >= soonest && leave <= latest && Visit(site, &in, leave, moves_left)) return true;
      }
    }
    failed_.insert(arrival);
    return false;
  }

  const Recipe& recipe_;
  const int steps_;
  int path_moves_left_;
  const Sites& sites_;
  const std::vector<ClusterDraft>& drafts_;
  const std::vector<Hall>& halls_;
  Random& random_;
  WorkMeter& meter_;
  ReservedCorridors reserved_;
  std::vector<RoleId> role_at_;     // By step; invalid where the role is not fixed.
  IdVector<SiteId, int> kept_for_;  // A hall's step, else -1.
  IdVector<SiteId, uint8_t> visited_;
  Walk<SiteId> to_border_;
  std::vector<Walk<SiteId>> to_hall_;
  std::vector<SiteId> path_;
  std::set<std::array<int, 3>> failed_;  // Arrivals: the step, the site and the site before.
  std::vector<ReversalAllowance> allowances_;
};

}  // namespace

std::vector<SiteId> FindClusterPath(const Recipe& recipe, int steps, const Sites& sites,
                                    const std::vector<ClusterDraft>& drafts,
                                    const std::vector<Hall>& halls, Random& random,
                                    WorkMeter& meter) {
  return ClusterPathSearch(recipe, steps, sites, drafts, halls, random, meter).Run();
}

}  // namespace undercroft
