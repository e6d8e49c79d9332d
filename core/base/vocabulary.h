// Small words that recipes, plans and dungeons share.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace undercroft {

// A value of an enum, and the word for it in recipes and messages.
template <typename Enum>
struct Named {
  Enum value;
  absl::string_view name;
};

template <typename Enum, size_t kCount>
constexpr absl::string_view NameIn(const Named<Enum> (&words)[kCount], Enum value) {
  for (const Named<Enum>& word : words) {
    if (word.value == value) return word.name;
  }
  return {};
}

// Digests and messages hold these numbers, plus one, so they never change.
enum class LinkKind : uint8_t {
  kOpen = 0,      // No tiles: the two rooms touch.
  kDoor = 1,      // A straight way through the wall between two rooms, closed by a gate.
  kCorridor = 2,  // A passage, which may bend and may have doors at its ends.
  kDrop = 3,      // One way only.
};
inline constexpr Named<LinkKind> kLinkKinds[] = {{LinkKind::kOpen, "open"},
                                                 {LinkKind::kDoor, "door"},
                                                 {LinkKind::kCorridor, "corridor"},
                                                 {LinkKind::kDrop, "drop"}};
constexpr absl::string_view NameOf(LinkKind kind) { return NameIn(kLinkKinds, kind); }

// These numbers never change either.
enum class KeyKind : uint8_t {
  kKept = 0,    // Opens all its doors, for ever.
  kSpent = 1,   // Any copy opens any one of its doors, which then stays open.
  kSwitch = 2,  // A lever that starts off, and may be thrown again and again.
};
inline constexpr Named<KeyKind> kKeyKinds[] = {
    {KeyKind::kKept, "kept"}, {KeyKind::kSpent, "spent"}, {KeyKind::kSwitch, "switch"}};
constexpr absl::string_view NameOf(KeyKind kind) { return NameIn(kKeyKinds, kind); }

enum class Category : uint8_t { kEnemy, kHazard, kPickup, kKey, kQuest, kProp };
inline constexpr std::array<Category, 6> kCategories = {Category::kEnemy,  Category::kHazard,
                                                        Category::kPickup, Category::kKey,
                                                        Category::kQuest,  Category::kProp};

constexpr absl::string_view NameOf(Category category) {
  switch (category) {
    case Category::kEnemy:
      return "enemy";
    case Category::kHazard:
      return "hazard";
    case Category::kPickup:
      return "pickup";
    case Category::kKey:
      return "key";
    case Category::kQuest:
      return "quest";
    case Category::kProp:
      return "prop";
  }
  return {};
}

constexpr std::optional<Category> CategoryNamed(absl::string_view name) {
  for (const Category category : kCategories) {
    if (NameOf(category) == name) return category;
  }
  return std::nullopt;
}

// One value for each category.
template <typename T>
class ByCategory {
 public:
  constexpr T& operator[](Category category) { return values_.at(static_cast<size_t>(category)); }
  constexpr const T& operator[](Category category) const {
    return values_.at(static_cast<size_t>(category));
  }

 private:
  std::array<T, kCategories.size()> values_ = {};
};

// A designer's own data, passed through untouched.
struct Property {
  std::string name;
  std::string value;
  friend bool operator==(const Property&, const Property&) = default;
};
using Properties = std::vector<Property>;  // Sorted by name.

namespace tile {
inline constexpr char kRock = '#';
inline constexpr char kPillar = 'O';
inline constexpr char kChasm = ':';
inline constexpr char kUnknown = ' ';  // Only in a player's view.
inline constexpr char kFloor = '.';
inline constexpr char kWater = '~';
inline constexpr char kDoor = '+';
inline constexpr char kLockedDoor = 'L';
inline constexpr char kSecretDoor = 'S';
inline constexpr char kDrop = 'D';

// Where an entity may stand.
constexpr bool IsGround(char glyph) { return glyph == kFloor || glyph == kWater; }
constexpr bool IsGate(char glyph) {
  return glyph == kDoor || glyph == kLockedDoor || glyph == kSecretDoor || glyph == kDrop;
}
constexpr bool IsWalkable(char glyph) { return IsGround(glyph) || IsGate(glyph); }
}  // namespace tile

}  // namespace undercroft
