// The links at each room.
#pragma once

#include <cstddef>
#include <vector>

#include "absl/types/span.h"
#include "core/model/dungeon.h"

namespace undercroft::verification {

// A link, seen from one of its ends.
struct Way {
  const Link* link = nullptr;
  OwnerId to = 0;
  bool passable = true;  // False at the foot of a drop.
};

class RoomGraph {
 public:
  // The dungeon must have passed CheckStructure, and must outlive the graph.
  explicit RoomGraph(const Dungeon& dungeon)
      : first_(dungeon.rooms.size() + 2), ways_(2 * dungeon.links.size()) {
    for (const Link& link : dungeon.links) {
      ++first_[link.from_room];
      ++first_[link.to_room];
    }
    for (size_t room = 1; room < first_.size(); ++room) first_[room] += first_[room - 1];
    for (const Link& link : dungeon.links) {
      ways_[--first_[link.from_room]] = {&link, link.to_room, true};
      ways_[--first_[link.to_room]] = {&link, link.from_room, link.kind != LinkKind::kDrop};
    }
  }

  absl::Span<const Way> WaysFrom(OwnerId room) const {
    return {ways_.data() + first_[room], static_cast<size_t>(first_[room + 1] - first_[room])};
  }

 private:
  std::vector<int> first_;
  std::vector<Way> ways_;
};

}  // namespace undercroft::verification
