// What the `sites` pass decides: where rooms may stand, and the links that may join them. This is
// all that the planner knows of a layout.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "core/base/adjacency.h"
#include "core/base/geometry.h"
#include "core/base/polyline.h"
#include "core/layout/beds.h"
#include "core/model/ids.h"
#include "core/recipe/recipe.h"

namespace undercroft {

struct Site {
  // Floor that a room here can always have: 3 to Architecture::longest_box tiles each way, and off
  // the map's border. It is at least 3 tiles from any other box, or 1 where no room may spread.
  Rect box;
  Rect reach;    // Holds the box. The room may spread this far where it finds the space free.
  Point center;  // In the box and not on its edge. It is the room's centre, and stays walkable.
  int district = 0;
  RoleId made_for;  // Valid where it is large, or close to another, for a role that few sites suit.
  // It is for `made_for` whatever the productions propose, and such a room fills the box.
  bool dedicated = false;
  bool for_prefabs = false;  // A role that has a large prefab which stands here takes no shape.
};

// Where a link meets a site's box.
struct Socket {
  Side side = Side::kNorth;
  Point at;  // Just outside the box. Brush(at, width) stays a tile short of the box's corners.
  int width = 1;
  bool door = false;  // The link is a door, so the room's floor must come up to the box's edge.
  // How many bends a passage from here to a prefab's socket may add to the link. Unset, the passage
  // may be the room's own floor instead, which links can share.
  std::optional<int> bends;
};

using Sockets = absl::InlinedVector<Socket, 6>;

// A link that may join two sites. A pair may have several, such as a straight one and a dog-leg; a
// plan uses at most one of them, and no two whose corridors would touch.
struct Candidate {
  std::array<SiteId, 2> sites;
  // From the socket of sites[0] to that of sites[1], leaving each at a right angle. Its corridor
  // (ForEachCorridorRect) is off the border and touches no box but those two, and those only with
  // its two end rows. The row after each end row is as wide, so that a gate has floor behind it.
  Polyline route;
  int width = 1;
  int weight = 0;     // Branches take lighter candidates first.
  bool door = false;  // Straight and short enough to be a door.
  // Set where it is one tile of a wall that the two boxes share: that side of sites[0]. The route
  // is then that tile twice.
  std::optional<Side> wall;
  // It crosses a bed or runs along one, in plain sight. So it is never secret, hidden or open.
  bool bridge = false;

  // Whether such a link can be built here. A tile of wall holds one gate, and no corridor.
  bool Takes(LinkTraits traits) const;
  SiteId Across(SiteId from) const { return sites[0] == from ? sites[1] : sites[0]; }
  Socket SocketAt(SiteId site) const;
};

// A cluster is a district whose rooms must be linked among themselves.
struct ClusterSite {
  ClusterKindId kind;
  int margin = 0;             // The hulls of two clusters' reaches are at least this far apart.
  int fog = 0;                // Tiles of fog round the cluster's bounds.
  int most_rooms = kEndless;  // Branches leave its other sites alone.
};

struct Sites {
  int width = 0;
  int height = 0;
  IdVector<SiteId, Site> sites;
  IdVector<CandidateId, Candidate> candidates;
  std::vector<ClusterSite> clusters;  // By district; empty in the grid layout.

  // Ground that is not to be had. Boxes keep off the beds, and boxes and candidates keep inside the
  // outline, which is the recipe's, or null. A reach need not.
  std::vector<Bed> beds;
  const Outline* outline = nullptr;

  // For each path room, from the entry: the district that it stands in. The path never returns to
  // a district, each district can be crossed in its steps, and each fixed role has a site that
  // fits.
  std::vector<int> district_of_step;
  std::vector<SiteId> proposed_path;  // To try first, where the layout has one.
  bool path_is_longest = false;  // No branch may make a longer path through the tree than the path.

  // Added to a candidate's weight for each link that it is from the path. 0 gives a minimum
  // spanning tree; more gives shorter branches, spread along the path.
  int depth_weight = 0;

  // The candidates at each site, once IndexCandidates has run.
  absl::Span<const CandidateId> CandidatesAt(SiteId site) const { return candidates_at[site]; }
  Adjacency<SiteId, CandidateId> candidates_at;

  // To the planner and the rules, a map with no clusters is one cluster, of no kind.
  int cluster_count() const { return std::max(Count(clusters), 1); }
  int ClusterOfDistrict(int district) const { return clusters.empty() ? 0 : district; }
  int ClusterOf(SiteId site) const { return ClusterOfDistrict(sites[site].district); }
  ClusterKindId KindOf(int cluster) const {
    return clusters.empty() ? ClusterKindId() : clusters[cluster].kind;
  }
};

void IndexCandidates(Sites& sites);

// The tiles of all the beds.
BitGrid BedTiles(const Sites& sites);
// Sets each candidate's `bridge`.
void MarkBridges(Sites& sites);
// Makes `frame` the map. It may reach past the old one.
void Reframe(const Rect& frame, Sites& sites);

// A cluster's own style holds within it; the recipe's holds everywhere else.
const CorridorStyle& CorridorsBetween(const Recipe& recipe, const Sites& sites, SiteId a, SiteId b);

}  // namespace undercroft
