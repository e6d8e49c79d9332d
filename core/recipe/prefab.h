// Turns a drawing into a prefab.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/vocabulary.h"
#include "core/recipe/architecture.h"

namespace undercroft {

// Tiles round a prefab's floor that are sure to take its wall and a passage outside that.
inline constexpr int kPrefabMargin = 2;
inline constexpr int kMaxPrefabSide = kMaxRoomSide - 2 * kPrefabMargin;  // Inside its outer wall.

inline constexpr char kSocketGlyph = '+';
inline constexpr char kFocusGlyph = '@';

constexpr std::optional<Category> MarkerOf(char glyph) {
  switch (glyph) {
    case 'e':
      return Category::kEnemy;
    case 'h':
      return Category::kHazard;
    case 'p':
      return Category::kPickup;
    case 'k':
      return Category::kKey;
    case 'q':
      return Category::kQuest;
    case '*':
      return Category::kProp;
    default:
      return std::nullopt;
  }
}

struct DrawingFault {
  int row = 0;  // From 0.
  std::string message;
};

// Checks a drawing, outer wall included, and makes its poses. The name and weight are left unset.
std::variant<Prefab, DrawingFault> MakePrefab(const std::vector<std::string>& rows, bool turns,
                                              bool mirrors);

}  // namespace undercroft
