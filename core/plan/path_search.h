// The first half of the `critical_path` pass: a site for every step.
#pragma once

#include <vector>

#include "core/plan/draft.h"

namespace undercroft {

// Searches backwards from the exit, since the boss before it has the fewest sites to choose from.
class PathSearch {
 public:
  explicit PathSearch(Draft& draft);

  // Places every path room, or none. With `as_proposed` it tries the sites' own path first.
  bool Run(bool as_proposed, Random& random);

 private:
  struct Waypoint {
    int step = 0;
    Walk<SiteId> walk;  // From the sites that fit the step's fixed role.
  };
  struct Stretch {
    int first_step = 0;
    int steps = 0;
    int most_hops = 0;  // From its farthest site to the district before it.
  };
  struct Option {
    int cost = 0;
    SiteId site;
    CandidateId onward;
    bool looked_ahead = false;
  };

  void FindWaypoints();
  void MeasureDistricts();
  // From the site to the district that the path was in before.
  int HopsBack(SiteId site) const { return from_border_.DistanceTo(site) + 1; }
  // Whether the steps before `step` can still reach their districts and waypoints from the site.
  bool InReach(int step, SiteId site) const;
  // Clusters propose a path that is known to be open. Other layouts only say where it should go.
  bool IsGuide(bool as_proposed) const { return as_proposed && sites_.clusters.empty(); }
  bool KeepsToGuide(int step, SiteId from, SiteId to) const;
  bool LeadsOn(int step, SiteId site, int& tries);
  int Cost(int step, const Option& option) const;
  void ListOptions(int step, bool as_proposed, Random& random);
  bool CanBeCrowded(RoomId room);
  bool PlaceStep(int step, bool as_proposed, Random& random);

  Draft& draft_;
  const Sites& sites_;
  const SiteId entry_;  // Valid where the recipe sets its tile. It is then the first waypoint.
  std::vector<Waypoint> waypoints_;
  std::vector<Stretch> stretches_;  // By district.
  // Within each district, from its sites that border the district that the path was in before.
  Walk<SiteId> from_border_;
  Walk<SiteId> nearby_;
  std::vector<Option> options_;
  std::vector<SiteId> ahead_;  // The way that LeadsOn is trying.
  RuleSet crowding_minimums_ = 0;
  bool owes_geometry_ = false;
  int cost_of_hugging_ = 0;  // For each neighbouring site that the path has taken.
  int worth_of_space_ = 0;   // For each that it has not.
};

}  // namespace undercroft
