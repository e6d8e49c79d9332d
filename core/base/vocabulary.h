// Small words that recipes, plans and dungeons share.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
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

// Digests and messages hold these numbers, plus one, so they never change.
enum class LinkKind : uint8_t {
  kOpen = 0,      // No tiles: the two rooms touch.
  kDoor = 1,      // A straight way through the wall between two rooms, closed by a gate.
  kCorridor = 2,  // A passage, which may bend and may have doors at its ends.
  kDrop = 3,      // One way only.
};
inline constexpr std::array<absl::string_view, 4> kLinkKindNames = {"open", "door", "corridor",
                                                                    "drop"};
constexpr absl::string_view NameOf(LinkKind kind) {
  return kLinkKindNames[static_cast<size_t>(kind)];
}

enum class Category : uint8_t { kEnemy, kHazard, kPickup, kKey, kQuest, kProp };
inline constexpr std::array<absl::string_view, 6> kCategoryNames = {"enemy", "hazard", "pickup",
                                                                    "key",   "quest",  "prop"};
constexpr absl::string_view NameOf(Category category) {
  return kCategoryNames[static_cast<size_t>(category)];
}
inline constexpr std::array<Category, 6> kCategories = {Category::kEnemy,  Category::kHazard,
                                                        Category::kPickup, Category::kKey,
                                                        Category::kQuest,  Category::kProp};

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
