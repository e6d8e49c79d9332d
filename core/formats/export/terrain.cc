#include <algorithm>
#include <iterator>
#include <numbers>

#include "core/formats/export/contours.h"
#include "core/formats/export/edges.h"
#include "core/formats/export/map.h"
#include "core/formats/export/patches.h"
#include "core/formats/export/symbols.h"
#include "core/formats/export/theme.h"

namespace undercroft::picture {
namespace {

constexpr int kHatchAngles = 7;        // Enough to look drawn by hand; each is a symbol of its own.
constexpr float kTuftSpacing = 0.66F;  // In tiles. Less than a tuft's width, so that no gap shows.

// A tuft of parallel strokes that hides the tufts under it.
Symbol Tuft(float radians) {
  constexpr float kRadius = 0.43F;
  const Vec along = Heading(radians);
  Shape strokes = {.color = kHatching, .width = 0.055F};
  for (const float offset : {-0.3F, -0.1F, 0.1F, 0.3F}) {
    const Vec middle = TurnedRight(along) * offset;
    const Vec half = along * std::sqrt(kRadius * kRadius - offset * offset);
    strokes.paths.push_back({middle - half, middle + half});
  }
  return {Disc({}, kRadius, kStone), strokes};
}

std::vector<Mark> Hatching(const Paths& walls) {
  std::vector<Mark> tufts;
  for (int i = 0; i < kHatchAngles; ++i) {
    const float turn = (static_cast<float>(i * 3 % kHatchAngles) + 0.4F) / kHatchAngles;
    tufts.push_back({Tuft(std::numbers::pi_v<float> * turn), {}});
  }
  int count = 0;
  int angle = 0;
  for (const Path& wall : walls) {
    float next = 0;
    for (size_t i = 1; i < wall.size(); ++i) {
      const float length = Length(wall[i] - wall[i - 1]);
      const Vec along = (wall[i] - wall[i - 1]) * (1 / length);
      for (; next < length; ++count) {
        const float depth = 0.22F + 0.3F * Scatter(count, 1);
        angle =
            (angle + (Scatter(count, 2) < 0.6F ? 1 : kHatchAngles - 2 + count % 2)) % kHatchAngles;
        tufts[angle].places.push_back(wall[i - 1] + along * next - TurnedRight(along) * depth);
        next += kTuftSpacing;
      }
      next -= length;
    }
  }
  return tufts;
}

Paths Shifted(Paths paths, Vec by) {
  for (Path& path : paths) {
    for (Vec& at : path) at = at + by;
  }
  return paths;
}

// Draws the tiles that have no terrain, and puts those that have over them.
class Painter {
 public:
  Painter(const Scenery& scenery, const MapStyle& style, WorkMeter& meter)
      : scenery_(scenery),
        style_(style),
        meter_(meter),
        pixel_(1 / static_cast<float>(style.cell_pixels)),
        walls_(EdgesOf(scenery.Where(meter, [&](Point at) { return !IsRock(at); }))),
        patches_(DrawPatches(scenery, style, meter)) {}

  std::vector<Layer> Layers() && {
    std::vector<Layer> layers;
    layers.push_back(Rock());
    layers.push_back(Floor());
    layers.push_back(Chasms());
    std::ranges::move(patches_.chasms, std::back_inserter(layers));
    layers.push_back(Walls());
    return layers;
  }

 private:
  Layer Rock() {
    Layer layer;
    layer.Add({walls_, kStone, 1.5F});
    if (style_.hatching && style_.cell_pixels >= kLeastPixelsForHatching &&
        scenery_.width * scenery_.height <= kMostTilesForHatching) {
      for (Mark& tufts : Hatching(walls_)) layer.marks.push_back(std::move(tufts));
    }
    std::ranges::move(patches_.rock, std::back_inserter(layer.marks));
    layer.Add({walls_, kFloor});
    return layer;
  }

  Layer Floor() {
    Layer layer = {.clip = walls_};
    AddTints(layer);
    if (style_.cell_pixels >= kLeastPixelsForGrid) {
      layer.Add({Shifted(walls_, {0.16F, 0.16F}), kShadow, 0.34F});
      layer.Add({Grid(), kGrid, std::max(0.04F, pixel_)});
    }
    std::ranges::move(patches_.ground, std::back_inserter(layer.marks));
    const Paths shore = ShoreOf(tile::kWater);
    layer.Add({shore, kWater});
    layer.Add({shore, kShore, std::max(0.07F, pixel_ / 2)});
    if (style_.cell_pixels >= kLeastPixelsForHatching) {
      layer.marks.push_back({RippleSymbol(), Places([&](Point at) {
                               return (at.x + 2 * at.y) % 3 == 0 && Alike(at) == 4 &&
                                      IsPlain(at, tile::kWater);
                             })});
    }
    return layer;
  }

  // Empty where the map has none.
  Layer Chasms() const {
    Layer layer = {.clip = ShoreOf(tile::kChasm)};
    if (layer.clip.empty()) return layer;
    layer.Add({layer.clip, kChasm});
    layer.Add({layer.clip, Mix(kChasm, kChasmRim, 110), 1.0F});
    layer.Add({layer.clip, kChasmRim, 0.55F});
    layer.Add({layer.clip, kInk, 0.16F});
    return layer;
  }

  Layer Walls() {
    Layer layer;
    const auto is_pillar = [&](Point at) { return IsPlain(at, tile::kPillar); };
    layer.marks.push_back(
        {PillarSymbol(), Places([&](Point at) { return is_pillar(at) && Alike(at) == 0; })});
    const Paths piers = Rounded(
        EdgesOf(scenery_.Where(meter_, [&](Point at) { return is_pillar(at) && Alike(at) > 0; })),
        0.35F, meter_);
    layer.Add({piers, kStone});
    layer.Add({piers, kInk, 0.13F});
    std::ranges::move(patches_.pillars, std::back_inserter(layer.marks));
    layer.Add({walls_, kInk, std::max(0.2F, 1.3F * pixel_)});
    return layer;
  }

  std::vector<Vec> Places(absl::FunctionRef<bool(Point)> holds) const {
    return PlacesWhere(scenery_, meter_, holds);
  }

  char GlyphAt(Point at) const { return scenery_.GlyphAt(at); }
  bool IsRock(Point at) const { return GlyphAt(at) == tile::kRock; }
  bool IsPlain(Point at, char glyph) const {
    return GlyphAt(at) == glyph && scenery_.At(at).terrain == 0;
  }

  // How many of a tile's four neighbours have its glyph, and no terrain.
  int Alike(Point at) const {
    return static_cast<int>(std::ranges::count_if(
        kSides, [&](Side side) { return IsPlain(at + Outward(side), GlyphAt(at)); }));
  }

  Paths EdgesOf(const TileSet& tiles) const {
    return picture::EdgesOf(tiles, scenery_, style_, meter_);
  }

  // The edge of water or of a chasm. Water runs on under walls and pillars, so that it has no
  // shore there.
  Paths ShoreOf(char glyph) const {
    TileSet pool = scenery_.Where(meter_, [&](Point at) { return IsPlain(at, glyph); });
    if (glyph == tile::kChasm) return Rounded(EdgesOf(pool), 0.2F, meter_);
    pool.Spread(meter_, [&](Point at) { return IsRock(at) || GlyphAt(at) == tile::kPillar; });
    return Rounded(EdgesOf(pool), 0.3F, meter_);
  }

  void AddTints(Layer& layer) const {
    for (const RoleStyle& role : kRoleStyles) {
      if (!meter_.Spend(Count(scenery_.tiles))) return;
      if (std::ranges::count(scenery_.tiles, role.tint, &Scenery::Tile::tint) == 0) continue;
      TileSet tiles =
          scenery_.Where(meter_, [&](Point at) { return scenery_.At(at).tint == role.tint; });
      tiles.Spread(meter_, [&](Point at) { return !tile::IsWalkable(GlyphAt(at)); });
      layer.Add({Beveled(Trace(tiles, meter_), meter_, [](Point) { return WallStyle::kExact; }),
                 role.tint});
    }
  }

  Paths Grid() const {
    Paths lines;
    for (int x = 1; x < scenery_.width; ++x) {
      lines.push_back({CornerOf({x, 0}), CornerOf({x, scenery_.height})});
    }
    for (int y = 1; y < scenery_.height; ++y) {
      lines.push_back({CornerOf({0, y}), CornerOf({scenery_.width, y})});
    }
    // Through the middle of a row of pixels, to be sharp.
    return Shifted(std::move(lines), {pixel_ / 2, pixel_ / 2});
  }

  const Scenery& scenery_;
  MapStyle style_;
  WorkMeter& meter_;
  float pixel_;  // In tiles.
  Paths walls_;
  Patches patches_;
};

}  // namespace

std::vector<Layer> DrawTerrain(const Scenery& scenery, const MapStyle& style, WorkMeter& meter) {
  return Painter(scenery, style, meter).Layers();
}

}  // namespace undercroft::picture
