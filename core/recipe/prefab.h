// Turns a drawing into a prefab.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/vocabulary.h"
#include "core/recipe/architecture.h"

namespace undercroft {

// Tiles round a prefab's floor that are sure to take its wall and a passage outside that.
inline constexpr int kPrefabMargin = 2;
// With its walls. A room of this size each way is half of the largest map.
inline constexpr int kMaxPrefabSide = 1000;

inline constexpr char kSocketGlyph = '+';
inline constexpr char kFocusGlyph = '@';
inline constexpr char kBlankGlyph = ' ';
// No drawing has these two. In a pose they stand for an inner `+`, and for floor that is cut off.
inline constexpr char kInnerDoorGlyph = '\1';
inline constexpr char kSceneryGlyph = '\2';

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

struct PrefabDrawing {
  std::vector<std::string> rows;  // As typed, outer wall included.
  std::map<char, PrefabMark> legend;
  bool turns = true;
  bool mirrors = true;
  TerrainId door;
  TerrainId scenery;
};

struct DrawingFault {
  int row = 0;  // From 0.
  std::string message;
};

// Checks a drawing and makes its poses. The name, weight, uses and box are left unset.
std::variant<Prefab, DrawingFault> MakePrefab(const PrefabDrawing& drawing);

}  // namespace undercroft
