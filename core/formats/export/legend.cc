#include "core/formats/export/legend.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "core/formats/export/landmarks.h"
#include "core/formats/export/symbols.h"
#include "core/formats/export/textures.h"
#include "core/formats/export/theme.h"

namespace undercroft::picture {
namespace {

constexpr int kMostKeysInLegend = 24;  // More would make the legend larger than a small map.

void AddLocks(absl::Span<const Dungeon* const> dungeons, std::vector<LegendItem>& items) {
  std::set<LockSign> shown;
  for (const Dungeon* dungeon : dungeons) {
    const std::vector<KeyStyle> keys = StyleKeys(*dungeon);
    for (const Link& link : dungeon->links) {
      for (const LockPart& part : PartsOfLock(link, keys)) shown.insert(part.sign);
    }
  }
  for (const LockSign sign : shown) {
    items.push_back({GateSymbol(tile::kLockedDoor, 1, {0, 1}, {{sign, {.color = kFaintInk}}}),
                     std::string(NameIn(kLockSigns, sign))});
  }
}

void AddTerrains(absl::Span<const Dungeon* const> dungeons, std::vector<LegendItem>& items) {
  std::map<std::string, const Terrain*> shown;
  for (const Dungeon* dungeon : dungeons) {
    for (const Terrain& terrain : dungeon->terrains) {
      if (!terrain.is_door()) shown.emplace(terrain.name, &terrain);
    }
  }
  for (const auto& [name, terrain] : shown) {
    items.push_back({SampleOf(*terrain), terrain->is_scenery() ? "out of reach" : name});
  }
}

// For a sheet, which names no key.
void AddKindsOfKey(absl::Span<const Dungeon* const> dungeons, std::vector<LegendItem>& items) {
  std::set<KeyKind> shown;
  for (const Dungeon* dungeon : dungeons) {
    for (const KeyStyle& key : StyleKeys(*dungeon)) shown.insert(key.kind);
  }
  for (const KeyKind kind : shown) {
    items.push_back({KeySymbol(kGold, kind), std::string(NameIn(kKeyNouns, kind))});
  }
}

}  // namespace

bool ShowsPlain(const Dungeon& dungeon, char glyph) {
  int64_t plain = std::ranges::count(dungeon.tiles, glyph);
  const std::vector<int32_t>& runs = dungeon.terrain_runs;
  for (size_t run = 0; run < runs.size(); run += 2) {
    if (runs[run] == 0) continue;
    const Terrain& terrain = dungeon.terrains[runs[run] - 1];
    if (terrain.is_door() && glyph == tile::kDoor) return true;
    if (terrain.tile == glyph) plain -= runs[run + 1];
  }
  return plain > 0;
}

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
    if (!any([&](const Dungeon* d) { return ShowsPlain(*d, glyph); })) return;
    items.push_back(
        {tile::IsGate(glyph) ? GateSymbol(glyph, 1, {0, 1}) : TerrainSymbol(glyph), text});
  };
  add_tile(tile::kDoor, "door");
  AddLocks(dungeons, items);
  add_tile(tile::kSecretDoor, "secret door");
  add_tile(tile::kDrop, "one-way drop");
  add_tile(tile::kPillar, "pillar");
  add_tile(tile::kWater, "water");
  add_tile(tile::kChasm, "chasm");
  AddTerrains(dungeons, items);
  for (const Category category : kCategories) {
    if (category == Category::kKey) {
      if (dungeons.size() != 1) AddKindsOfKey(dungeons, items);
    } else if (any([&](const Dungeon* d) {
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
    items.push_back({KeySymbol(key.color, key.kind), absl::StrCat(key.number, " ", key.name)});
  }
  return items;
}

}  // namespace undercroft::picture
