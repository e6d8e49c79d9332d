#include "core/carve/features.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/carve/banks.h"

namespace undercroft {
namespace {

constexpr int kPatchRounds = 3;  // Of smoothing. The patches are then 3 to 8 tiles across.
constexpr int kRaggedRounds = 2;
constexpr int kBroadDepth = 4;  // A lake is broad round a tile that is further than this from land.
// A link that is narrower than this, between two waters, is a bridge. Noise widens a corridor.
constexpr int kWidestBridge = kMaxCorridorWidth + 1;
constexpr int kTilesPerStep = 8;  // Of the map, for the meter: a feature sweeps its words often.

// About half of the map, in rounded patches.
BitGrid Patches(const Canvas& canvas, Random random) {
  BitGrid patches = BitGrid::Speckled(canvas.width, canvas.height, random);
  for (int round = 0; round < kPatchRounds; ++round) patches = patches.Smoothed();
  return patches;
}

// The tiles of `through` that a straight walk of up to `steps` from `from` passes.
BitGrid Swept(const BitGrid& from, Side side, const BitGrid& through, int steps) {
  BitGrid swept = from.Moved(side) & through;
  while (--steps > 0) swept |= swept.Moved(side) & through;
  return swept;
}

// The runs of `through`, at most `steps` long, that have `from` at one end and `to` at the other,
// which lies towards `side`.
BitGrid Between(const BitGrid& from, Side side, const BitGrid& to, const BitGrid& through,
                int steps) {
  return Swept(to, Opposite(side), Swept(from, side, through, steps), steps);
}

// The bed, and the rock straight between it and the rooms.
BitGrid UpToRooms(const BitGrid& bed, const Banks& banks) {
  const BitGrid taken = bed & banks.rock;
  BitGrid water = taken;
  for (const Side side : kSides) water |= Between(taken, side, banks.rooms, banks.soft, kMostEaten);
  return water;
}

// The same without the slivers of rock that it leaves between two rooms. Its corners stay square.
BitGrid BuiltWater(const BitGrid& bed, const Banks& banks) {
  const BitGrid water = UpToRooms(bed, banks);
  BitGrid slivers(water.bounds().width, water.bounds().height);
  slivers.Set(water.bounds().Grown(-1));  // The map's border is not one.
  slivers &= (water | banks.rooms).Grown().Shrunk() & water.Grown() & banks.soft;
  return water | slivers;
}

// What of a lake's bed is sure to be water: all but the rim of its broad parts. A pond or a narrows
// would be worn away with its rim, so it loses only its corners.
BitGrid CoreOfLake(const BitGrid& bed) {
  const BitGrid broad = bed.Shrunk(kBroadDepth).Grown(kBroadDepth + 1);
  return bed.Shrunk() | ((bed & bed.Smoothed()) - broad);
}

// UpToRooms with bays, and with its corners and the slivers of rock in it worn away.
BitGrid NaturalWater(const Feature& feature, const BitGrid& bed, const Banks& banks,
                     const BitGrid& patches) {
  // A river must not be worn through.
  const BitGrid core = feature.form == FeatureForm::kLake ? CoreOfLake(bed) : bed;
  const BitGrid bays = banks.soft & patches;
  const BitGrid open = banks.rooms | banks.links;
  BitGrid water = UpToRooms(core | (bed & patches), banks);
  for (int round = 0; round < kRaggedRounds; ++round) water |= water.Widened() & bays;
  const BitGrid allowed = banks.soft | (bed & banks.rock);
  for (int round = 0; round < kRaggedRounds; ++round) {
    water = (water | open).Smoothed() & water.Widened() & allowed;
  }
  return water | (core & banks.rock);
}

void Lay(Point at, char glyph, TerrainId terrain, Canvas& canvas) {
  canvas.tiles[canvas.IndexOf(at)] = glyph;
  if (terrain.valid()) canvas.SetTerrain(at, terrain);
}

// A room's own pools stay. The terrain of its floor does not, or that would decide what is water.
void LayOnFloor(const Recipe& recipe, TerrainId terrain, const BitGrid& tiles, Canvas& canvas) {
  tiles.ForEachTile([&](Point at) {
    if (canvas.tiles[canvas.IndexOf(at)] != tile::kFloor) return;
    Lay(at, recipe.terrains[terrain].tile, terrain, canvas);
  });
}

void Flood(const Recipe& recipe, const Feature& feature, const BitGrid& water, const Banks& banks,
           const BitGrid& patches, Canvas& canvas) {
  water.ForEachTile([&](Point at) { Lay(at, tile::kChasm, feature.terrain, canvas); });
  if (feature.shore.valid()) {
    BitGrid shore = water.Widened() & banks.rooms;
    if (!IsRing(feature.form)) shore |= shore.Widened() & banks.rooms & patches;
    LayOnFloor(recipe, feature.shore, shore, canvas);
  }
  if (feature.bridge.valid()) {
    LayOnFloor(recipe, feature.bridge,
               Between(water, Side::kEast, water, banks.links, kWidestBridge) |
                   Between(water, Side::kSouth, water, banks.links, kWidestBridge),
               canvas);
  }
}

// All the beds of one feature.
struct Reserved {
  const Feature* feature;
  BitGrid bed;
};

// Walls come first, as nothing eats them, and then moats, so that no other water breaks the ring.
std::vector<Reserved> ReservedGround(const Recipe& recipe, const Sites& sites) {
  std::vector<Reserved> all;
  for (const FeatureId id : recipe.features.ids()) {
    if (std::ranges::count(sites.beds, id, &Bed::feature) == 0) continue;
    all.push_back({&recipe.features[id], BitGrid(sites.width, sites.height)});
    for (const Bed& bed : sites.beds) {
      if (bed.feature == id) bed.AddTo(all.back().bed);
    }
  }
  std::ranges::stable_sort(all, {}, [](const Reserved& it) {
    return std::pair(it.feature->form != FeatureForm::kWall, !IsRing(it.feature->form));
  });
  return all;
}

}  // namespace

void CarveFeatures(const Recipe& recipe, const Plan& plan, const Seed& seed, Canvas& canvas,
                   WorkMeter& meter) {
  if (plan.sites.beds.empty()) return;
  const Banks all = SurveyBanks(plan, canvas, BedTiles(plan.sites));
  const BitGrid patches = Patches(canvas, seed.Stream("features", 0));
  std::vector<Reserved> done;
  for (auto& [feature, bed] : ReservedGround(recipe, plan.sites)) {
    if (!meter.Spend(canvas.width * canvas.height / kTilesPerStep)) return;
    // Waters of one terrain run together. Rock parts any others.
    Banks banks = all;
    for (const auto& [other, tiles] : done) {
      const bool apart = other->form != FeatureForm::kWall && other->terrain != feature->terrain;
      banks.rock -= apart ? tiles.Grown() : tiles;
      banks.soft &= banks.rock;
    }
    if (feature->form == FeatureForm::kWall) {
      bed.ForEachTile([&, wall = feature](Point at) {
        if (canvas.tiles[canvas.IndexOf(at)] == tile::kRock) {
          Lay(at, tile::kRock, wall->terrain, canvas);
        }
      });
    } else {
      bed = IsRing(feature->form) ? BuiltWater(bed, banks)
                                  : NaturalWater(*feature, bed, banks, patches);
      Flood(recipe, *feature, bed, banks, patches, canvas);
    }
    done.push_back({feature, std::move(bed)});
  }
}

}  // namespace undercroft
