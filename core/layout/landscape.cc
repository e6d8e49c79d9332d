#include "core/layout/landscape.h"

#include <algorithm>
#include <map>
#include <string>

#include "absl/strings/str_cat.h"
#include "core/layout/entry.h"

namespace undercroft {
namespace {

// Each feature and each group draws from a stream of its own name, so that adding one feature
// changes no other.
void RollFeatures(const Recipe& recipe, const Seed& seed, Landscape& landscape) {
  // A group has one roll, and its features' chances lie end to end round a circle of 100.
  std::map<std::string, int> group_rolls;
  for (const FeatureId id : recipe.features.ids()) {
    const Feature& feature = recipe.features[id];
    Random random = seed.Stream(absl::StrCat("feature ", feature.name), 0);
    int roll = random.Below(kPercent.max);
    if (!feature.group.empty()) {
      const int first = seed.Stream(absl::StrCat("group ", feature.group), 0).Below(kPercent.max);
      int& shared = group_rolls.try_emplace(feature.group, first).first->second;
      roll = shared;
      shared = (shared + kPercent.max - feature.chance) % kPercent.max;
    }
    if (roll >= feature.chance) continue;
    for (int left = random.Within(feature.count); left > 0; --left) {
      const int across =
          random.Within(feature.form == FeatureForm::kLake ? feature.size : feature.width);
      landscape.features.push_back(
          {id, feature.form, across, feature.rings, feature.chance < kPercent.max});
    }
  }
}

// From a random one on, the first that has ample space for an entry whose tile is set, or else any.
const Outline& RollOutline(const Recipe& recipe, const Seed& seed) {
  constexpr int kAmpleSide = 7;
  const std::vector<Outline>& outlines = recipe.map.outlines;
  const int first = seed.Stream("outline", 0).Below(Count(outlines));
  if (!recipe.path.entry_at) return outlines[first];
  for (const int side : {kAmpleSide, kMinRoomSide}) {
    for (int i = 0; i < Count(outlines); ++i) {
      const Outline& outline = outlines[(first + i) % Count(outlines)];
      if (TakesFloor(recipe.map, &outline, Brush(*recipe.path.entry_at, side))) return outline;
    }
  }
  return outlines[first];
}

}  // namespace

int Landscape::Rim() const {
  int rim = 0;
  for (const WantedFeature& wanted : features) rim += wanted.RingsAll() ? wanted.across + 1 : 0;
  return rim > 0 ? rim + 1 : 0;  // A tile of rock on each side of each ring.
}

bool Landscape::GiveWay() {
  const bool any = std::erase_if(features, [](const WantedFeature& it) { return it.yields; }) > 0 ||
                   outline_yields || chain_yields;
  if (outline_yields) outline = nullptr;
  if (chain_yields) chain = Chain::kWinding;
  outline_yields = chain_yields = false;
  return any;
}

Landscape RollLandscape(const Recipe& recipe, const Seed& seed) {
  const MapSpec& map = recipe.map;
  Landscape landscape;
  if (!map.outlines.empty()) {
    const Outline& outline = RollOutline(recipe, seed);
    if (!outline.whole()) landscape.outline = &outline;
    landscape.outline_yields =
        !outline.whole() && std::ranges::any_of(map.outlines, &Outline::whole);
  }
  if (!map.chains.empty()) {
    landscape.chain = map.chains[seed.Stream("chain", 0).Below(Count(map.chains))];
    landscape.chain_yields =
        landscape.chain != Chain::kWinding && std::ranges::count(map.chains, Chain::kWinding) > 0;
  }
  RollFeatures(recipe, seed, landscape);
  return landscape;
}

}  // namespace undercroft
