// What can be said of a dungeon from its rooms and links alone.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/base/bounds.h"
#include "core/base/walk.h"
#include "core/base/work_meter.h"
#include "core/model/dungeon.h"
#include "core/model/room_graph.h"

namespace undercroft {

// Refers to the dungeon, which must keep the guarantees.
class GraphMetrics {
 public:
  explicit GraphMetrics(const Dungeon& dungeon);

  int Exits(OwnerId room) const { return Count(graph_.ExitsOf(room)); }

  // The same for dungeons whose roles are linked in the same ways, whatever their ids and places.
  uint64_t Hash() const;

  // For each link, a hash of its sort and of the roles at its ends. Sorted.
  std::vector<uint64_t> LinkMotifs() const;

  // The fewest and the most rooms in the shortest loop through a link, over the links that are on
  // a loop. Both are 0 where none is. Gates count for nothing.
  Bounds LoopLengths(WorkMeter& meter) const;

 private:
  // Walks afresh from `from` until it comes to `to`, without passing the link `avoided`.
  void WalkFrom(OwnerId from, OwnerId to, OwnerId avoided, Walk<OwnerId>& walk) const;

  const Dungeon& dungeon_;
  RoomGraph graph_;
  std::vector<uint64_t> roles_;  // By room id, a hash of the name.
};

// The percent, in hundredths, of two dungeons' link motifs that they have in common.
int Likeness(absl::Span<const uint64_t> a, absl::Span<const uint64_t> b);

}  // namespace undercroft
