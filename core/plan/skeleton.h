// A whole flow with its stretches unrolled: every room and link of a dungeon, numbered as a draft
// numbers them, with no map.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "core/base/work_meter.h"
#include "core/model/ids.h"
#include "core/recipe/recipe.h"

namespace undercroft {

inline constexpr int kNotDrawn = -1;

struct SkeletonRoom {
  RoleId role;  // A generated room has none until it has been sketched.
  int flow_room = kNotDrawn;
  LinkId parent_link;     // Its `from` is the room's parent.
  bool bypassed = false;  // It is on the path, and some way to the exit avoids it.
  // For a generated room: what proposes its role, and the link from the room that it follows.
  ProductionId production;
  LinkId way_in;
};

struct SkeletonLink {
  RoomId from;
  RoomId to;
  LinkTraits traits = 0;  // It has a kind only where that is settled.
  int flow_link = kNotDrawn;
  bool has_keys = false;  // Those of its flow link stand on it.
  RoomId opens_from;
  // From the sketch.
  LinkWish wish = LinkWish::kAny;
  bool likes_door = false;

  bool Is(LinkTraits any) const { return (traits & any) != 0; }
  RoomId Across(RoomId room) const { return room == from ? to : from; }
};

struct Skeleton {
  FlowId flow;
  int steps = 0;
  IdVector<RoomId, SkeletonRoom> rooms;  // The path, and then each after its parent.
  IdVector<LinkId, SkeletonLink> links;  // The path's, and each parent link before a room's others.
  std::vector<RoomId> generated;         // Each after the room that it follows, by flow link.

  int loops() const { return links.count() - rooms.count() + 1; }
  int branch_rooms() const { return rooms.count() - steps - 1; }
};

// `lengths` gives the rooms of each link's stretch. ABORTED if every shortest way to the exit has a
// room that should bar it and does not.
absl::StatusOr<Skeleton> Unroll(const Recipe& recipe, FlowId flow, absl::Span<const int> lengths,
                                WorkMeter& meter);

// "its room hub", or "a room between hub and lair", for messages.
std::string NameInFlow(const Recipe& recipe, const Skeleton& skeleton, RoomId room);

}  // namespace undercroft
