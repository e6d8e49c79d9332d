// What splicing needs to know of a flow, worked out from its drawing alone: which of its links the
// path follows, in what order the others are sought, and which of those close its loops.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/strings/string_view.h"
#include "core/base/bounds.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// A larger pattern would hardly ever find its sites.
inline constexpr int kMaxSplicedRooms = 32;

// A link of the flow, walked from one of its rooms to the other.
struct Leg {
  int link = 0;
  int from = 0;
  int to = 0;
  // For the search: the room, placed before this leg, that its arc comes to, or -1 if it is a spur;
  // and the most links from `to` on to there.
  int target = -1;
  int links_after = 0;
};

// What a link of the flow is to the tree of the dungeon.
enum class Joint : uint8_t {
  kTree,
  // The others close a loop. Their stretches hang from the ends, and meet at the gate, if any.
  kClosesAtFrom,
  kClosesAtTo,
  kClosesAnywhere,
};

struct SplicePattern {
  // The flow is connected, and has at most kMaxSplicedRooms rooms.
  explicit SplicePattern(const Flow& flow);

  std::vector<Leg> way;   // The shortest from `in` to `out` that guarantee 4 allows; empty if none.
  std::vector<Leg> arcs;  // All the other links. Each starts at a room that comes earlier.
  // The links by which a party first comes to the rooms off the way, in an order that works. It
  // takes a lock, a drop, a barred door or a secret only where nothing plainer is left.
  std::vector<Leg> tree;
  std::vector<Joint> joints;  // By link.
  int loops = 0;
  int fewest_side_rooms = 0;
  bool hides_key = false;  // Whether a key is reached only through a secret.
};

// The setting that the flow would go against wherever it stood, such as "branches.drop_chance".
// Empty if there is none.
absl::string_view SettingAgainst(const Flow& flow, const SplicePattern& pattern,
                                 const Recipe& recipe);

// How many generated rooms stand along the link.
inline Bounds StretchOf(const FlowLink& link) {
  return link.through ? link.through->rooms : Bounds{0, 0};
}

// Whether a party with every key can be the first through the link from that end.
inline bool LeadsFrom(const FlowLink& link, int room) {
  return (link.kind != LinkKind::kDrop || link.from == room) &&
         link.opens_from.value_or(room) == room;
}

}  // namespace undercroft
