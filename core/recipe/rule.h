// A rule: a selector, one measure, and the bounds that the measure must keep.
#pragma once

#include <algorithm>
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

// What one reading of a measure covers.
enum class Per : uint8_t { kRoom, kDungeon, kCluster, kQuadrant };

// What `exits` can tell links apart by. A link has one kind, and may also be locked or secret.
using LinkTraits = uint8_t;
inline constexpr LinkTraits kOpenTrait = 1;
inline constexpr LinkTraits kDoorTrait = 2;
inline constexpr LinkTraits kCorridorTrait = 4;
inline constexpr LinkTraits kDropTrait = 8;
inline constexpr LinkTraits kLockedTrait = 16;
inline constexpr LinkTraits kSecretTrait = 32;
inline constexpr LinkTraits kKindTraits = kOpenTrait | kDoorTrait | kCorridorTrait | kDropTrait;
inline constexpr LinkTraits kAnyTrait = kKindTraits | kLockedTrait | kSecretTrait;

constexpr LinkTraits TraitOf(LinkKind kind) {
  switch (kind) {
    case LinkKind::kOpen:
      return kOpenTrait;
    case LinkKind::kDoor:
      return kDoorTrait;
    case LinkKind::kCorridor:
      return kCorridorTrait;
    case LinkKind::kDrop:
      return kDropTrait;
  }
  return 0;
}

// The entities that `content` counts: those of any of the categories or kinds.
struct ContentFilter {
  ByCategory<bool> categories;
  std::vector<EntityKindId> kinds;

  bool Counts(Category category, EntityKindId kind) const {
    return categories[category] || std::ranges::find(kinds, kind) != kinds.end();
  }
};

struct Measure;  // An entry of the table in core/rules/measures.cc.

struct Rule {
  std::string name;
  Selector rooms;
  const Measure* measure = nullptr;
  Bounds bounds;
  // The measure's arguments. Those that it does not take keep these values.
  Per per = Per::kRoom;
  Selector to;
  ContentFilter content;
  LinkTraits links = kAnyTrait;  // Links with any of these.
  int tiles = 0;                 // A radius, or a window along a link.

  bool of_run = false;  // It is `run.rules.<name>`, and its bounds are one floor's share.
};

}  // namespace undercroft
