#include "core/formats/export/legend.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/formats/export/landmarks.h"
#include "core/formats/export/symbols.h"
#include "core/formats/export/theme.h"

namespace undercroft::picture {
namespace {

constexpr int kMostKeysInLegend = 24;  // More would make the legend larger than a small map.

}  // namespace

std::vector<LegendItem> Legend(absl::Span<const Dungeon* const> dungeons) {
  const auto any = [&](auto holds) { return std::ranges::any_of(dungeons, holds); };
  std::vector<LegendItem> items;
  for (const char* sign : {"entry", "exit", "boss", "miniboss"}) {
    if (any([&](const Dungeon* d) {
          return std::ranges::count(FindLandmarks(*d), absl::string_view(sign), &Landmark::sign) >
                 0;
        })) {
      items.push_back({Scaled(LandmarkSymbol(sign), 0.85F), sign});
    }
  }
  const auto add_tile = [&](char glyph, const char* text) {
    if (!any([&](const Dungeon* d) { return d->tiles.find(glyph) != std::string::npos; })) return;
    items.push_back(
        {tile::IsGate(glyph) ? GateSymbol(glyph, 1, {0, 1}, {kFaintInk}) : TerrainSymbol(glyph),
         text});
  };
  add_tile(tile::kDoor, "door");
  add_tile(tile::kLockedDoor, "locked door");
  add_tile(tile::kSecretDoor, "secret door");
  add_tile(tile::kDrop, "one-way drop");
  add_tile(tile::kPillar, "pillar");
  add_tile(tile::kWater, "water");
  add_tile(tile::kChasm, "chasm");
  for (const Category category : kCategories) {
    const bool listed_by_name = category == Category::kKey && dungeons.size() == 1;
    if (!listed_by_name && any([&](const Dungeon* d) {
          return std::ranges::count(d->entities, category, &Entity::category) > 0;
        })) {
      items.push_back({EntitySymbol(category), std::string(NameOf(category))});
    }
  }
  if (dungeons.size() != 1) return items;
  const std::vector<KeyStyle> keys = StyleKeys(*dungeons[0]);
  for (const KeyStyle& key : keys) {
    if (key.number > kMostKeysInLegend) {
      items.push_back({{}, absl::StrCat(Count(keys) - kMostKeysInLegend, " more keys")});
      break;
    }
    items.push_back({KeySymbol(key.color), absl::StrCat(key.number, " ", key.name)});
  }
  return items;
}

}  // namespace undercroft::picture
