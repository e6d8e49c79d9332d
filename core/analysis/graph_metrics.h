// What can be said of a dungeon from its rooms and links alone.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/base/walk.h"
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

  // The links walked, beyond those of the critical path, by a player who fetches every key in
  // solving order and then leaves, always by the shortest open way. Drops count as two-way.
  int KeyBacktracking() const;

 private:
  // Walks afresh from `from`, without passing a link that is `shut` (by index).
  void WalkFrom(OwnerId from, const std::vector<bool>& shut, Walk<OwnerId>& walk) const;

  const Dungeon& dungeon_;
  RoomGraph graph_;
  std::vector<uint64_t> roles_;  // By room id, a hash of the name.
};

// The percent, in hundredths, of two dungeons' link motifs that they have in common.
int Likeness(absl::Span<const uint64_t> a, absl::Span<const uint64_t> b);

}  // namespace undercroft
