// What a seed asks of the layout besides its rooms: an outline, a chain and features.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/recipe/recipe.h"

namespace undercroft {

struct WantedFeature {
  FeatureId feature;
  FeatureForm form = FeatureForm::kRiver;
  int across = 0;       // Tiles: the size of a lake, or the width of anything else.
  ClusterKindId rings;  // Of a moat or a wall. Invalid: the whole place.
  bool yields = false;  // The recipe leaves it to chance, so a dungeon may do without it.

  bool RingsAll() const { return IsRing(form) && !rings.valid(); }
};

struct Landscape {
  const Outline* outline = nullptr;  // The recipe's. Null for the whole rectangle.
  Chain chain = Chain::kWinding;
  bool outline_yields = false;
  bool chain_yields = false;
  std::vector<WantedFeature> features;  // One for each copy.

  // Tiles to leave free of boxes inside each edge of the map, for what rings the whole place.
  int Rim() const;
  // Takes out all that yields, and returns whether there was any.
  bool GiveWay();
};

// The tiles by which the map's edges may move: a screen, or else one.
constexpr Point PitchOf(const MapSpec& map) {
  return map.layout == Layout::kScreens ? Point{map.screen_width + 1, map.screen_height + 1}
                                        : Point{1, 1};
}

// The same for every attempt, so that what is hard to lay out is no rarer for it.
Landscape RollLandscape(const Recipe& recipe, const Seed& seed);

}  // namespace undercroft
