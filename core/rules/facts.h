// All that a rule can see: a plan so far, and what is still to be decided. The search fills it in
// move by move, and `verify` from a finished dungeon, so each measure is defined only once.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "absl/types/span.h"
#include "core/base/geometry.h"
#include "core/base/trail.h"
#include "core/model/ids.h"
#include "core/recipe/rule.h"
#include "core/rules/groups.h"

namespace undercroft {

using EntityId = Id<struct EntityTag>;

// Flags are ints so that a Trail can set them.
struct RoomFacts {
  int has_role = 0;  // Whether its role is decided, and so `labels` and `merges`.
  int placed = 0;    // Whether its site is decided, and so `center`.
  LabelSet labels;
  Point center;
  int cluster = 0;  // From 0.
  int anchor = 0;   // The step at which its branch leaves the path.
  int depth = 0;    // Links along the branch from there.
  // A loop may yet change it, but never so that a rule's selector could tell.
  int progress = 0;
  int tension = -1;           // Negative until decided.
  int capacity = kEndless;    // Entities that it has space for.
  int most_exits = kEndless;  // Links that the sites round it allow.
  int merges = 1;             // Whether its links can be opened.
  int exits = 0;
  RuleSet selected = 0;  // The rules known to select it.

  // Heads and links of the lists of its links, its entities, and the rooms in its bucket. They are
  // linked lists because the search adds to them and takes back.
  LinkId first_link;
  EntityId first_entity;
  RoomId next_in_bucket;
};

struct LinkFacts {
  std::array<RoomId, 2> rooms;
  std::array<LinkId, 2> next;  // In each room's list.
  int traits = 0;              // LinkTraits; no kind until that is decided.
  int routed = 0;              // Whether `path` is decided.
  absl::Span<const Point> path;

  bool Is(LinkTraits any) const { return (traits & any) != 0; }
};

// In a plan the only entities are the keys.
struct EntityFacts {
  Category category = Category::kProp;
  EntityKindId kind;
  EntityId next;
};

// What later moves may still do. All zero in a finished dungeon.
struct Pending {
  int placements = 0;  // Path rooms without a site.
  int rooms = 0;       // At most this many branch rooms.
  int loops = 0;       // At most this many links beyond the tree.
  int locks = 0;       // Whether links may be locked and keys placed.
  int merges = 0;      // Whether links may be opened.
  int content = 0;     // Whether other entities may be placed.

  bool AddsLinks() const { return rooms > 0 || loops > 0; }
  bool Finished() const { return content == 0; }  // Content comes last.
};

// The functions that change it record the change in `trail`, unless that is null. They do not
// record that a vector has grown.
struct Facts {
  MapGroups map;
  int steps = 0;
  IdVector<RoomId, RoomFacts> rooms;  // The first steps + 1 are the path, from the entry.
  IdVector<LinkId, LinkFacts> links;
  IdVector<EntityId, EntityFacts> entities;
  Pending pending;

  // The placed rooms, by square of the map. Empty where no rule has a radius.
  int bucket_shift = 0;
  int bucket_columns = 0;
  std::vector<RoomId> buckets;

  bool OnPath(RoomId room) const { return room.index() <= steps; }
  // The links between two rooms by way of the path. The shortest walk is no longer.
  int MostLinksBetween(RoomId a, RoomId b) const {
    return rooms[a].depth + std::abs(rooms[a].anchor - rooms[b].anchor) + rooms[b].depth;
  }

  // Makes empty buckets to suit the rules' radii. The map's size must be set.
  void MakeBuckets(absl::Span<const Rule> rules);
  // Adds the path's rooms and links, with no sites, roles or routes. Link i leads from room i.
  void AddPath();
  LinkId AddLink(RoomId from, RoomId to, LinkTraits traits, Trail* trail);
  void Place(RoomId room, Point center, Trail* trail);
  void AddEntity(RoomId room, Category category, EntityKindId kind, Trail* trail);

  // Calls `visit(LinkId, RoomId other)` for each of the room's links, the newest first.
  template <typename Visit>
  void ForEachExit(RoomId room, Visit visit) const {
    for (LinkId id = rooms[room].first_link; id.valid();) {
      const LinkFacts& link = links[id];
      const int end = link.rooms[0] == room ? 0 : 1;
      visit(id, link.rooms[1 - end]);
      id = link.next[end];
    }
  }

  // Calls `visit(EntityId)` for each of the room's entities, the newest first.
  template <typename Visit>
  void ForEachEntity(RoomId room, Visit visit) const {
    for (EntityId id = rooms[room].first_entity; id.valid(); id = entities[id].next) visit(id);
  }

  // Calls `visit(RoomId)` for each other placed room whose centre is within `radius` tiles. Returns
  // how many buckets and rooms it looked at.
  template <typename Visit>
  int ForEachNearby(RoomId room, int radius, Visit visit) const {
    const Point at = rooms[room].center;
    const int last_column = std::min(at.x + radius, map.width - 1) >> bucket_shift;
    const int last_row = std::min(at.y + radius, map.height - 1) >> bucket_shift;
    int looks = 0;
    for (int row = std::max(at.y - radius, 0) >> bucket_shift; row <= last_row; ++row) {
      for (int column = std::max(at.x - radius, 0) >> bucket_shift; column <= last_column;
           ++column, ++looks) {
        for (RoomId other = buckets[row * bucket_columns + column]; other.valid();
             other = rooms[other].next_in_bucket, ++looks) {
          if (IsWithin(radius, at, rooms[other].center) && other != room) visit(other);
        }
      }
    }
    return looks;
  }
};

}  // namespace undercroft
