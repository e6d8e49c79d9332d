// The finished plan: everything that is searched for. No pass that reads it can fail.
#pragma once

#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/layout/sites.h"
#include "core/model/ids.h"
#include "core/plan/prefab_use.h"
#include "core/recipe/recipe.h"
#include "core/rules/content_allowance.h"

namespace undercroft {

struct PlanRoom {
  SiteId site;
  RoleId role;
  LabelSet labels;  // Its role's and its cluster kind's.
  RoomId parent;    // The room before it on the tree from the entry; invalid for the entry.
  int progress = 0;
  int tension = 0;
  // A room's place in a playthrough that finds all it can, from 0. It rises along the path, even
  // where a flow makes a player come to the path's rooms in another order.
  int order = 0;
  int super_room = 0;    // From 1; 0 for none.
  bool hidden = false;   // Reached only through a secret.
  RuleSet rules = 0;     // The rules that select it.
  int floor_needed = 0;  // Free floor to keep for content. At most its FloorCapacity.
  FlowId flow;           // Valid for a room that a flow drew.
  int flow_room = 0;     // Its place among that flow's rooms.
  PrefabId prefab;       // Valid where it must be one. Any other room may still take one.
};

struct PlanLink {
  RoomId from;  // The parent, on a link of the tree.
  RoomId to;
  CandidateId candidate;
  LinkKind kind = LinkKind::kCorridor;
  // At most two of secret, locked and drop hold together, and none on an open link.
  bool secret = false;
  absl::InlinedVector<KeyId, 2> keys;     // All that bear on its lock.
  absl::InlinedVector<KeyId, 1> shut_by;  // Those of them that are switches and must be off.
  RoomId opens_from;                      // Valid for a door that is barred on its other side.

  bool locked() const { return !keys.empty() || opens_from.valid(); }
  RoomId Across(RoomId room) const { return room == from ? to : from; }
};

// A key, a copy of a spent one, or a lever.
struct PlanKey {
  std::string name;
  EntityKindId kind;  // Invalid for a numbered key, which only its category selects.
  RoomId room;
};

// A key taken or a lever thrown.
struct PlanStep {
  KeyId key;
  std::vector<LinkId> opens;
};

// One entity that a rule's minimum demands. Which kind of the class it is, is decided later.
struct Demand {
  RoomId room;
  ContentClass content;
};

// A quest's step or a skill room. Exactly one of `quest` and `skill` is an index; the other is -1.
struct PlanInteraction {
  RoomId room;
  int quest = -1;
  int step = 0;  // From 0.
  int skill = -1;

  const InteractionSpec& SpecIn(const Population& population) const {
    return quest >= 0 ? population.quests[quest].steps[step] : population.skills[skill].interaction;
  }
};

struct Plan {
  Sites sites;
  int steps = 0;
  IdVector<RoomId, PlanRoom> rooms;  // The first steps + 1 are the path, from the entry.
  IdVector<LinkId, PlanLink> links;
  IdVector<KeyId, PlanKey> keys;  // In an order in which they can be collected.
  std::vector<PlanStep> solution;
  std::vector<PlanInteraction> interactions;  // By rising room.
  std::vector<Demand> demands;
  int spawn_tiles = 0;
  std::vector<PrefabUse> prefabs;  // Of the rooms that must be one. See PrefabLedger.
  ContentAllowance allowance;      // With the keys, the interactions and the demands booked.

  // Once IndexLinks has run. The first leads to the room's parent, except at the entry.
  absl::Span<const LinkId> LinksOf(RoomId room) const { return links_at[room]; }
  void IndexLinks() {
    links_at = {rooms.size(), [&](auto add) {
                  for (const LinkId id : links.ids()) {
                    add(links[id].from, id);
                    add(links[id].to, id);
                  }
                }};
  }
  Adjacency<RoomId, LinkId> links_at;

  const Site& SiteOf(RoomId room) const { return sites.sites[rooms[room].site]; }
  bool OnPath(RoomId room) const { return room.index() <= steps; }
  OwnerId OwnerOf(RoomId room) const { return room.index() + 1; }
  OwnerId OwnerOf(LinkId link) const { return rooms.count() + link.index() + 1; }
};

}  // namespace undercroft
