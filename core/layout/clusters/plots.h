// The plots that give a cluster its plan: its streets, its yard, its corners, and a gatehouse.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/layout/clusters/draft.h"
#include "core/layout/clusters/land.h"
#include "core/layout/room_counts.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Turns some ordinary rooms of each cluster into the streets and the yard that its kind has, and
// the entry into a gatehouse where a wall or a moat rings the whole place. Returns false, doing
// nothing, once they have to give way to the rules or to a tight map.
bool DedicatePlots(const Recipe& recipe, const RoomCounts& counts, const Shortfalls& shortfalls,
                   std::vector<ClusterDraft>& drafts, Random& random);

// Makes a room of the first cluster on the path the entry, with the box that its set tile gives it.
// False if the cluster has none to spare.
bool DedicateEntry(const Recipe& recipe, const Rect& box, std::vector<ClusterDraft>& drafts);

// A corner of one of several rectangles, with none of the others beyond it.
struct OuterCorner {
  int piece = 0;
  Point at;   // Its tile.
  Point out;  // Diagonally.
};

// Those that jut out come first, and then those on a straight stretch of the edge.
std::vector<OuterCorner> OuterCorners(const std::vector<Rect>& pieces);

// Stands a room on outer corners of the clusters whose kind has `corners`, jutting out where it
// can, and bars its ground to the others.
void PlaceCorners(const Recipe& recipe, std::vector<ClusterDraft>& drafts, Land& land);

// Whether the cluster could have `box` too, and still be a gutter from every other.
bool MayReachOut(const ClusterDraft& own, const Rect& box, const std::vector<ClusterDraft>& drafts,
                 const Land& land);

}  // namespace undercroft
