// Guarantee 7: clusters hold their rooms, keep their distance, and lie under their fog.

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/disjoint_sets.h"
#include "core/verify/checks.h"

namespace undercroft::verification {
namespace {

void CheckMembers(const Dungeon& dungeon, FaultList& faults) {
  DisjointSets linked(dungeon.rooms.size() + 1);
  for (const Link& link : dungeon.links) {
    if (dungeon.rooms[link.from_room - 1].cluster == dungeon.rooms[link.to_room - 1].cluster) {
      linked.Join(link.from_room, link.to_room);
    }
  }
  std::vector<OwnerId> first_room(dungeon.clusters.size() + 1);
  for (const Room& room : dungeon.rooms) {
    if (room.cluster == 0) continue;
    const Cluster& cluster = dungeon.clusters[room.cluster - 1];
    if (!cluster.bounds.Contains(room.bounds)) {
      faults.Add("%s is not within the bounds of its cluster, %d", Owner(dungeon, room.id),
                 cluster.id);
    }
    if (std::find(room.tags.begin(), room.tags.end(), cluster.kind) == room.tags.end()) {
      faults.Add("the tags of %s lack its cluster's kind, %s", Owner(dungeon, room.id),
                 Quoted(cluster.kind));
    }
    OwnerId& first = first_room[cluster.id];
    if (first == 0) {
      first = room.id;
    } else if (linked.Find(room.id) == room.id) {
      faults.Add("%s is not linked to %s within cluster %d", Owner(dungeon, room.id),
                 Owner(dungeon, first), cluster.id);
    }
  }
  for (const Cluster& cluster : dungeon.clusters) {
    if (first_room[cluster.id] == 0) faults.Add("cluster %d has no rooms", cluster.id);
  }
}

// Sweeps from left to right, so that each cluster meets only those in nearby columns.
void CheckMargins(const Dungeon& dungeon, WorkMeter& meter, FaultList& faults) {
  std::vector<std::pair<int, const Cluster*>> by_left;
  by_left.reserve(dungeon.clusters.size());
  int widest_margin = 0;
  for (const Cluster& cluster : dungeon.clusters) {
    by_left.emplace_back(cluster.bounds.x, &cluster);
    widest_margin = std::max(widest_margin, cluster.margin);
  }
  std::sort(by_left.begin(), by_left.end());
  for (size_t i = 0; i < by_left.size() && !faults.full(); ++i) {
    if (!meter.Spend(std::ssize(by_left))) return;
    const Cluster& a = *by_left[i].second;
    const int clear_from = a.bounds.right() + widest_margin;
    for (size_t j = i + 1; j < by_left.size() && by_left[j].first < clear_from; ++j) {
      const Cluster& b = *by_left[j].second;
      const int gap = Gap(a.bounds, b.bounds);
      const int margin = std::max(a.margin, b.margin);
      if (gap < margin) {
        faults.Add("the gap between clusters %d and %d is %d, less than the margin of %d", a.id,
                   b.id, gap, margin);
      }
    }
  }
}

}  // namespace

void CheckClusters(const Dungeon& dungeon, WorkMeter& meter, FaultList faults) {
  if (dungeon.clusters.empty()) return;
  CheckMembers(dungeon, faults);
  CheckMargins(dungeon, meter, faults);
  for (const Cluster& cluster : dungeon.clusters) {
    if (!cluster.fog.Contains(cluster.bounds)) {
      faults.Add("the fog of cluster %d does not cover its bounds", cluster.id);
    }
  }
}

}  // namespace undercroft::verification
