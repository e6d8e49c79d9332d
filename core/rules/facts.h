// All that a rule can see: a plan so far, and what is still to be decided. The search fills it in
// move by move, and `verify` from a finished dungeon, so each measure is defined only once.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "absl/types/span.h"
#include "core/base/geometry.h"
#include "core/model/ids.h"
#include "core/recipe/rule.h"

namespace undercroft {

using ThingId = Id<struct ThingTag>;

// Flags are ints so that a Trail can set them.
struct RoomFacts {
  int cast = 0;    // Whether its role is decided, and so `labels` and `merges`.
  int placed = 0;  // Whether its site is decided, and so `center`.
  LabelSet labels;
  Point center;
  int cluster = 0;  // From 0.
  // A loop may yet change it, but never so that a rule's selector could tell.
  int progress = 0;
  int tension = -1;           // Negative until decided.
  int capacity = kEndless;    // Entities that it has space for.
  int most_exits = kEndless;  // Links that the sites round it allow.
  int merges = 1;             // Whether its links can be opened.
  int exits = 0;
  RuleSet selected = 0;  // The rules known to select it.

  // Heads and links of the lists of its links, its things, and the rooms in its bucket.
  LinkId first_link;
  ThingId first_thing;
  RoomId next_in_bucket;
};

struct LinkFacts {
  std::array<RoomId, 2> rooms;
  std::array<LinkId, 2> next;  // In each room's list.
  int traits = 0;              // LinkTraits; no kind until that is decided.
  int routed = 0;              // Whether `path` is decided.
  absl::Span<const Point> path;

  int EndAt(RoomId room) const { return rooms[0] == room ? 0 : 1; }
  bool Is(LinkTraits any) const { return (traits & any) != 0; }
};

// An entity. In a plan there are only keys.
struct ThingFacts {
  Category category = Category::kProp;
  EntityKindId kind;
  ThingId next;
};

// What later moves may still do. All zero in a finished dungeon.
struct Pending {
  int placements = 0;  // Path rooms without a site.
  int rooms = 0;       // At most this many branch rooms.
  int loops = 0;       // At most this many links beyond the tree.
  int locks = 0;       // Whether links may be locked and keys placed.
  int merges = 0;      // Whether links may be opened.
  int content = 0;     // Whether other entities may be placed.
};

struct Facts {
  int width = 0;
  int height = 0;
  int steps = 0;
  int clusters = 1;
  IdVector<RoomId, RoomFacts> rooms;  // The first steps + 1 are the path, from the entry.
  IdVector<LinkId, LinkFacts> links;
  IdVector<ThingId, ThingFacts> things;
  Pending pending;

  // The placed rooms, by square of the map. Empty where no rule has a radius.
  int bucket_shift = 0;
  int bucket_columns = 0;
  std::vector<RoomId> buckets;

  bool OnPath(RoomId room) const { return room.index() <= steps; }
  RoomId& BucketAt(Point at) {
    return buckets[(at.y >> bucket_shift) * bucket_columns + (at.x >> bucket_shift)];
  }

  // Calls `visit(LinkId, RoomId other)` for each of the room's links.
  template <typename Visit>
  void ForEachExit(RoomId room, Visit visit) const {
    for (LinkId id = rooms[room].first_link; id.valid();) {
      const LinkFacts& link = links[id];
      const int end = link.EndAt(room);
      visit(id, link.rooms[1 - end]);
      id = link.next[end];
    }
  }

  // Calls `visit(RoomId)` for each other placed room whose centre is within `radius` tiles.
  template <typename Visit>
  void ForEachNearby(RoomId room, int radius, Visit visit) const {
    const Point at = rooms[room].center;
    const int last_column = std::min(at.x + radius, width - 1) >> bucket_shift;
    const int last_row = std::min(at.y + radius, height - 1) >> bucket_shift;
    for (int row = std::max(at.y - radius, 0) >> bucket_shift; row <= last_row; ++row) {
      for (int column = std::max(at.x - radius, 0) >> bucket_shift; column <= last_column;
           ++column) {
        for (RoomId other = buckets[row * bucket_columns + column]; other.valid();
             other = rooms[other].next_in_bucket) {
          const bool near = SquaredDistance(at, rooms[other].center) <= int64_t{radius} * radius;
          if (near && other != room) visit(other);
        }
      }
    }
  }
};

// Makes empty buckets to suit the rules' radii. The map's size must be set.
void MakeBuckets(absl::Span<const Rule> rules, Facts& facts);

// Calls `visit(int)` with the index of each rule in the set, until it returns false.
template <typename Visit>
bool AllRules(RuleSet rules, Visit visit) {
  for (; rules != 0; rules &= rules - 1) {
    if (!visit(std::countr_zero(rules))) return false;
  }
  return true;
}

}  // namespace undercroft
