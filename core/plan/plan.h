// The finished plan: everything that is searched for. No pass that reads it can fail.
#pragma once

#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/layout/sites.h"
#include "core/model/ids.h"
#include "core/recipe/recipe.h"

namespace undercroft {

struct PlanRoom {
  SiteId site;
  RoleId role;
  LabelSet labels;  // Its role's and its cluster kind's.
  RoomId parent;    // The room before it on the tree from the entry; invalid for the entry.
  int progress = 0;
  int tension = 0;
  // A room's place in a playthrough that finds everything: from 0, rising along the path, and
  // always after the keys that lead to it.
  int order = 0;
  int super_room = 0;    // From 1; 0 for none.
  bool hidden = false;   // Reached only through a secret.
  RuleSet rules = 0;     // The rules that select it.
  int floor_needed = 0;  // Free floor to keep for content. At most its FloorCapacity.
  absl::InlinedVector<LinkId, 6> links;  // The first leads to its parent, except at the entry.
};

struct PlanLink {
  RoomId from;  // The parent, on a link of the tree.
  RoomId to;
  CandidateId candidate;
  LinkKind kind = LinkKind::kCorridor;
  // At most two of secret, locked and drop hold together, and none on an open link.
  bool secret = false;
  absl::InlinedVector<KeyId, 2> keys;

  RoomId Across(RoomId room) const { return room == from ? to : from; }
};

struct PlanKey {
  std::string name;
  EntityKindId kind;  // Invalid for a numbered key, which only its category selects.
  RoomId room;
};

struct Plan {
  Sites sites;
  int steps = 0;
  IdVector<RoomId, PlanRoom> rooms;  // The first steps + 1 are the path, from the entry.
  IdVector<LinkId, PlanLink> links;
  IdVector<KeyId, PlanKey> keys;  // In an order in which they can be collected.

  const Site& SiteOf(RoomId room) const { return sites.sites[rooms[room].site]; }
  bool OnPath(RoomId room) const { return room.index() <= steps; }
  OwnerId OwnerOf(RoomId room) const { return room.index() + 1; }
  OwnerId OwnerOf(LinkId link) const { return rooms.count() + link.index() + 1; }
};

// Which of a rule's groups a room's centre and district put it in, from 0. Not for Per::kRoom.
constexpr int GroupOf(Per per, Point center, int cluster, int map_width, int map_height) {
  if (per == Per::kCluster) return cluster;
  if (per != Per::kQuadrant) return 0;
  return (2 * center.x >= map_width ? 1 : 0) + (2 * center.y >= map_height ? 2 : 0);
}

}  // namespace undercroft
