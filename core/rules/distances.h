// The distance fields of one plan or dungeon. Each is made when it is first asked for, and shared
// by all that seek the same rooms.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "absl/types/span.h"
#include "core/base/trail.h"
#include "core/rules/distance_field.h"

namespace undercroft {

class Distances {
 public:
  explicit Distances(const RuleReader& reader) : reader_(reader) {}

  // True of the facts as they stand. It lasts until the next call.
  const DistanceField& To(const Sought& sought);
  // A field that lasts, for its AllBroughtWithin. Call it before any other function.
  const DistanceField& Keep(const Sought& sought);

  // Whoever changes the facts must report each new role or link, as to DistanceField::Follow.
  // Undoing `trail` then undoes the fields.
  void Follow(RoomId room, RoomId other, Trail& trail);

  // Fields to a few outlying rooms. No walk between two rooms is shorter than the difference of
  // their distances to one of these, which often saves taking it.
  absl::Span<const std::unique_ptr<DistanceField>> Outposts();
  // Reports that it took a look at `cost` rooms to find one that is far off. When such searches
  // have cost more than a field would, the room becomes an outpost.
  void FoundFarRoom(RoomId room, int cost);

 private:
  DistanceField* Find(const Sought& sought) const;
  DistanceField& FindOrAdd(const Sought& sought);

  const RuleReader& reader_;
  int move_ = 0;
  std::vector<std::unique_ptr<DistanceField>> fields_;  // Each after the one for its `near`.
  size_t kept_ = 0;                                     // The first so many.
  std::vector<std::unique_ptr<DistanceField>> outposts_;
  size_t outposts_made_ = 0;
  int spent_without_outpost_ = 0;
};

}  // namespace undercroft
