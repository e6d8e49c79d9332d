// A rule: a selector, one measure, and the bounds that the measure must keep.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/bounds.h"
#include "core/base/vocabulary.h"
#include "core/recipe/names.h"

namespace undercroft {

enum class Place : uint8_t { kAnywhere, kPath, kBranch };

// Within 1 to `steps` links of a room that has one of the labels.
struct Proximity {
  LabelSet is;
  int steps = 1;
};

// Every part must match. The default selects all rooms.
struct Selector {
  LabelSet is;  // Any of them; empty for no condition.
  LabelSet is_not;
  Place place = Place::kAnywhere;
  Bounds progress = {0, 100};
  std::optional<Proximity> before;
  std::optional<Proximity> after;
  std::optional<Proximity> near;
};

enum class Measure : uint8_t {
  kCount,
  kContent,
  kBranchRatio,
  kReversals,
  kDistance,
  kExits,
  kTension,
  kCrowding,
  kWalkToNearby,
  kTurns,
};
inline constexpr std::array<absl::string_view, 10> kMeasureNames = {
    "count", "content", "branch_ratio", "reversals",      "distance",
    "exits", "tension", "crowding",     "walk_to_nearby", "turns"};
constexpr absl::string_view NameOf(Measure measure) {
  return kMeasureNames[static_cast<size_t>(measure)];
}

// What one reading of a measure covers.
enum class Per : uint8_t { kRoom, kDungeon, kCluster, kQuadrant };

// What `exits` can tell links apart by. A link has one kind, and may also be locked or secret.
using LinkTraits = uint8_t;
constexpr LinkTraits TraitOf(LinkKind kind) { return 1U << static_cast<unsigned>(kind); }
inline constexpr LinkTraits kLockedTrait = 1U << 4U;
inline constexpr LinkTraits kSecretTrait = 1U << 5U;
inline constexpr LinkTraits kAnyTrait = (1U << 6U) - 1;

// The entities that `content` counts: those of any of the categories or kinds.
struct ContentFilter {
  uint8_t categories = 0;  // Bit i stands for Category i.
  std::vector<EntityKindId> kinds;

  bool Counts(Category category) const {
    return (categories >> static_cast<unsigned>(category) & 1U) != 0;
  }
  bool Counts(Category category, EntityKindId kind) const {
    return Counts(category) || std::ranges::find(kinds, kind) != kinds.end();
  }
};

struct Rule {
  std::string name;
  Selector rooms;
  Measure measure = Measure::kCount;
  Bounds bounds;
  // `count` and `content` choose. It is kDungeon for `branch_ratio` and `reversals`, else kRoom.
  Per per = Per::kRoom;
  Selector to;                   // For `distance`.
  ContentFilter content;         // For `content`.
  LinkTraits links = kAnyTrait;  // For `exits`: links with any of these.
  int tiles = 0;                 // The radius of `crowding` and `walk_to_nearby`; `turns`' window.
};

}  // namespace undercroft
