#include "core/formats/export/patches.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/limits.h"
#include "core/formats/export/edges.h"
#include "core/formats/export/textures.h"

namespace undercroft::picture {
namespace {

// Of a natural texture's tiles, those that have a mark. Liquids have fewer, and none at the shore.
constexpr float kShareMarked = 0.62F;
constexpr float kShareOfLiquidMarked = 0.3F;
constexpr float kMostJitter = 0.2F;  // In tiles: a mark stays on its own.

// The tiles of one terrain.
class Patch {
 public:
  Patch(const Scenery& scenery, int number, const MapStyle& style, WorkMeter& meter)
      : scenery_(scenery),
        terrain_(scenery.terrains[number - 1]),
        look_(StyleOf(terrain_)),
        style_(style),
        meter_(meter),
        pixel_(1 / static_cast<float>(style.cell_pixels)),
        tiles_(scenery.Where(meter, [&](Point at) { return scenery.At(at).terrain == number; })) {}

  void AddTo(Patches& patches) const {
    if (terrain_.tile == tile::kRock) return AddRock(patches.rock);
    if (terrain_.tile == tile::kPillar) return AddPillars(patches.pillars);
    if (terrain_.tile == tile::kChasm && !terrain_.is_scenery()) return AddChasm(patches);
    AddGround(patches.ground);
  }

 private:
  Paths Edges(const TileSet& tiles) const { return EdgesOf(tiles, scenery_, style_, meter_); }
  Color Darker(uint32_t share) const { return Mix(look_.color, kInk, share); }
  int Alike(Point at) const {
    return static_cast<int>(
        std::ranges::count_if(kSides, [&](Side side) { return tiles_.Has(at + Outward(side)); }));
  }

  // With the tiles round it that show as one of `glyphs`, so that it has no edge against them.
  TileSet RunOnUnder(absl::string_view glyphs) const {
    TileSet tiles = tiles_;
    tiles.Spread(meter_, [&](Point at) {
      return glyphs.find(scenery_.LookAt(at)) != absl::string_view::npos;
    });
    return tiles;
  }

  void AddRock(std::vector<Mark>& marks) const {
    const Paths edges = Edges(tiles_);
    marks.push_back({{{edges, look_.color}}});
    AddTexture(marks);
    marks.push_back({{{edges, kInk, std::max(0.12F, pixel_)}}});
  }

  void AddPillars(std::vector<Mark>& marks) const {
    const bool apart = look_.texture == Texture::kLeaves || look_.texture == Texture::kFacets;
    const auto alone = [&](Point at) { return tiles_.Has(at) && (apart || Alike(at) == 0); };
    marks.push_back({PillarSymbol(look_), PlacesWhere(scenery_, meter_, alone)});
    const TileSet joined =
        scenery_.Where(meter_, [&](Point at) { return tiles_.Has(at) && !alone(at); });
    const Paths piers = Rounded(Edges(joined), 0.35F, meter_);
    marks.push_back({{{piers, look_.color}, {piers, kInk, 0.13F}}});
  }

  // Water pales towards its shore, and anything else has a dark crust.
  void AddChasm(Patches& patches) const {
    const Color rim = look_.texture == Texture::kWaves ? Mix(look_.color, kFloor, 70) : Darker(70);
    // It fills what rounding leaves between the chasm and a wall.
    patches.ground.push_back({{{Edges(RunOnUnder("#")), rim}}});
    Layer& layer = patches.chasms.emplace_back(Layer{Rounded(Edges(tiles_), 0.2F, meter_)});
    layer.Add({layer.clip, look_.color});
    layer.Add({layer.clip, Mix(look_.color, rim, 128), 0.8F});
    layer.Add({layer.clip, rim, 0.44F});
    AddTexture(layer.marks);
    layer.Add({layer.clip, Darker(170), 0.16F});
  }

  void AddGround(std::vector<Mark>& marks) const {
    const bool water = terrain_.tile == tile::kWater;
    const TileSet tiles = RunOnUnder(water ? "#O:" : "#O:+");
    const Paths edges = look_.built() ? Beveled(Trace(tiles, meter_), meter_,
                                                [](Point) { return WallStyle::kExact; })
                                      : Rounded(Edges(tiles), water ? 0.3F : 0.5F, meter_);
    marks.push_back({{{edges, look_.color}}});
    if (water) {
      marks.push_back({{{edges, Darker(70), std::max(0.07F, pixel_ / 2)}}});
    } else if (style_.cell_pixels >= kLeastPixelsForGrid) {
      marks.push_back({{{Grid(), Darker(24), std::max(0.04F, pixel_)}}});
    }
    AddTexture(marks);
  }

  // The lines between its own tiles, where the floor's grid has them.
  Paths Grid() const {
    Paths lines;
    const Vec sharp = {pixel_ / 2, pixel_ / 2};
    ForEachTile(scenery_.area(), meter_, [&](Point first) {
      for (const Point along : {Point{1, 0}, Point{0, 1}}) {
        const auto lined = [&](Point at) {
          return tiles_.Has(at) && tiles_.Has(at - Point{along.y, along.x});
        };
        if (!lined(first) || lined(first - along)) continue;
        Point end = first;
        while (lined(end)) end = end + along;
        lines.push_back({CornerOf(first) + sharp, CornerOf(end) + sharp});
      }
    });
    return lines;
  }

  // Whether the way across the tile runs level, as it does where it is longer than it is high.
  bool RunsLevel(Point at) const {
    const auto length = [&](Point along) {
      int tiles = 0;
      for (const Point step : {along, along * -1}) {
        for (int i = 1; i <= kMaxCorridorWidth && tile::IsWalkable(scenery_.GlyphAt(at + step * i));
             ++i) {
          ++tiles;
        }
      }
      return tiles;
    };
    return length({1, 0}) > length({0, 1});
  }

  void AddTexture(std::vector<Mark>& marks) const {
    if (look_.texture == Texture::kNone || style_.cell_pixels < kLeastPixelsForHatching ||
        scenery_.area().area() > kMostTilesForHatching) {
      return;
    }
    const bool liquid = look_.texture == Texture::kWaves || look_.texture == Texture::kFlames;
    std::array<std::vector<Vec>, kTextureVariants> places;
    ForEachTile(scenery_.area(), meter_, [&](Point at) {
      if (!tiles_.Has(at)) return;
      if (look_.built()) return places[RunsLevel(at) ? 1 : 0].push_back(MiddleOf(at));
      const auto index = static_cast<int>(scenery_.IndexOf(at));
      if (Scatter(index, 3) >= (liquid ? kShareOfLiquidMarked : kShareMarked)) return;
      if (liquid && Alike(at) < Count(kSides)) return;
      const Vec jitter = Vec{Scatter(index, 4) - 0.5F, Scatter(index, 5) - 0.5F} * 2 * kMostJitter;
      places[static_cast<size_t>(Scatter(index, 6) * kTextureVariants)].push_back(MiddleOf(at) +
                                                                                  jitter);
    });
    for (int variant = 0; variant < kTextureVariants; ++variant) {
      marks.push_back({TextureSymbol(look_, variant), std::move(places[variant])});
    }
  }

  const Scenery& scenery_;
  const Terrain& terrain_;
  TerrainStyle look_;
  const MapStyle& style_;
  WorkMeter& meter_;
  float pixel_;  // In tiles.
  TileSet tiles_;
};

}  // namespace

Patches DrawPatches(const Scenery& scenery, const MapStyle& style, WorkMeter& meter) {
  Patches patches;
  if (scenery.terrains.empty() || !meter.Spend(Count(scenery.tiles))) return patches;
  // A part of a map, or the players' one, must draw nothing of a terrain that it does not show.
  std::array<bool, kMaxTerrains + 1> shown = {};
  for (const Scenery::Tile& each : scenery.tiles) shown[each.terrain] = true;
  for (int number = 1; number <= Count(scenery.terrains); ++number) {
    if (!shown[number] || scenery.terrains[number - 1].is_door()) continue;
    Patch(scenery, number, style, meter).AddTo(patches);
  }
  return patches;
}

}  // namespace undercroft::picture
