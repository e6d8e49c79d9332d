#include "core/carve/features.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "core/base/limits.h"
#include "core/carve/banks.h"

namespace undercroft {
namespace {

constexpr int kPatchRounds = 3;  // Of smoothing. The patches are then 3 to 8 tiles across.
constexpr int kRaggedRounds = 2;
constexpr int kBroadDepth = 4;  // A lake is broad round a tile that is further than this from land.
// A link that is narrower than this, between two waters, is a bridge. Noise widens a corridor.
constexpr int kWidestBridge = kMaxCorridorWidth + 1;
constexpr int kTilesPerStep = 8;  // For the meter: a feature sweeps its window's words often.

// Smoothing is wrong near its edge, so it reaches that much further than any bank.
Window WindowRoundBeds(const Sites& sites) {
  Rect hull = sites.beds.front().Bounds();
  for (const Bed& bed : absl::MakeConstSpan(sites.beds).subspan(1)) hull = Hull(hull, bed.Bounds());
  return {Intersection(hull.Grown(kBankDepth + kPatchRounds), {0, 0, sites.width, sites.height})};
}

// About half of the window, in rounded patches.
BitGrid Patches(const Window& window, const Canvas& canvas, Random random) {
  const BitGrid specks = BitGrid::Speckled(canvas.width, canvas.height, random);
  BitGrid patches = window.Blank();
  for (int x = 0; x < window.area.width; x += 64) {
    const uint64_t inside = ~uint64_t{0} >> std::max(x + 64 - window.area.width, 0);
    for (int y = 0; y < window.area.height; ++y) {
      patches.SetInRow({x, y}, specks.Row(window.OnMap({x, y})) & inside);
    }
  }
  for (int round = 0; round < kPatchRounds; ++round) patches = patches.Smoothed();
  return patches;
}

// Ground that lies straight between two others: the rows and columns of up to `steps` tiles of
// `through` that have a tile of `from` at one end and one of `to` at the other.
struct Gaps {
  const BitGrid& from;
  const BitGrid& through;
  const BitGrid& to;
  int steps;
};

// Eastwards or westwards, within one word.
uint64_t SweptAlongRow(uint64_t from, bool east, uint64_t through, int steps) {
  uint64_t swept = 0;
  for (; steps > 0 && from != 0; --steps) {
    from = (east ? from << 1U : from >> 1U) & through;
    swept |= from;
  }
  return swept;
}

void AddGapsInRows(const Gaps& gaps, BitGrid& tiles) {
  const Rect map = tiles.bounds();
  // The words overlap, so that a gap and its two ends lie within one.
  for (int x = 0; x < map.width; x += 63 - gaps.steps) {
    for (Point at = {x, 0}; at.y < map.height; ++at.y) {
      const uint64_t from = gaps.from.Row(at);
      if (from == 0) continue;
      const uint64_t to = gaps.to.Row(at);
      const uint64_t through = gaps.through.Row(at) & ~from;
      for (const bool east : {false, true}) {
        if (((east ? to >> 1U : to << 1U) & through) == 0) continue;
        const uint64_t reached = SweptAlongRow(from, east, through, gaps.steps);
        tiles.SetInRow(at, SweptAlongRow(to, !east, reached, gaps.steps));
      }
    }
  }
}

// From the tiles of one word: downwards if `step` is 1, and upwards if it is -1.
void WalkColumns(const Gaps& gaps, Point start, uint64_t walkers, int step, BitGrid& tiles) {
  const int last = std::clamp(start.y + step * (gaps.steps + 1), 0, tiles.bounds().height - 1);
  for (Point at = start; walkers != 0 && at.y != last;) {
    at.y += step;
    if (const uint64_t arrived = walkers & gaps.to.Row(at); arrived != 0) {
      for (int y = start.y + step; y != at.y; y += step) tiles.SetInRow({at.x, y}, arrived);
    }
    walkers &= gaps.through.Row(at) & ~gaps.from.Row(at);
  }
}

void AddGaps(const Gaps& gaps, BitGrid& tiles) {
  AddGapsInRows(gaps, tiles);
  const Rect map = tiles.bounds();
  for (int x = 0; x < map.width; x += 64) {
    uint64_t above = 0;
    for (int y = 0; y < map.height; ++y) {
      const uint64_t row = gaps.from.Row({x, y});
      if (row == above) continue;
      WalkColumns(gaps, {x, y}, row & ~above, -1, tiles);
      WalkColumns(gaps, {x, y - 1}, above & ~row, 1, tiles);
      above = row;
    }
  }
}

// The bed, and the rock straight between it and the rooms.
BitGrid UpToRooms(const BitGrid& bed, const Banks& banks) {
  const BitGrid taken = bed & banks.rock;
  BitGrid water = taken;
  AddGaps({taken, banks.soft, banks.rooms, kMostEaten}, water);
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

// Turns those of `tiles` that have the glyph `was` into `glyph`, of that terrain if it is valid.
void Lay(const BitGrid& tiles, const Window& window, char was, char glyph, TerrainId terrain,
         Canvas& canvas) {
  if (glyph == was && !terrain.valid()) return;
  const size_t first = canvas.IndexOf(window.OnMap({0, 0}));
  char* const glyphs = &canvas.tiles[first];
  uint8_t* const terrains = &canvas.terrains[first];
  const size_t width = canvas.width;
  tiles.ForEachTile([=](Point at) {
    const size_t index = at.y * width + at.x;
    if (glyphs[index] != was) return;
    glyphs[index] = glyph;
    terrains[index] = NumberOf(terrain);
  });
}

void Flood(const Recipe& recipe, const Feature& feature, const BitGrid& water, const Banks& banks,
           const BitGrid& patches, const Window& window, Canvas& canvas) {
  // A room's own pools stay. The terrain of its floor does not, or that would decide what is water.
  const auto lay_on_floor = [&](const BitGrid& tiles, TerrainId terrain) {
    Lay(tiles, window, tile::kFloor, recipe.terrains[terrain].tile, terrain, canvas);
  };
  Lay(water, window, tile::kRock, tile::kChasm, feature.terrain, canvas);
  if (feature.shore.valid()) {
    BitGrid shore = water.Widened() & banks.rooms;
    if (!IsRing(feature.form)) shore |= shore.Widened() & banks.rooms & patches;
    lay_on_floor(shore, feature.shore);
  }
  if (feature.bridge.valid()) {
    BitGrid bridges = window.Blank();
    AddGaps({water, banks.links, water, kWidestBridge}, bridges);
    lay_on_floor(bridges, feature.bridge);
  }
}

// All the beds of one feature.
struct Reserved {
  const Feature* feature;
  BitGrid bed;
};

// Walls come first, as nothing eats them, and then moats, so that no other water breaks the ring.
std::vector<Reserved> ReservedGround(const Recipe& recipe, const Sites& sites,
                                     const Window& window) {
  std::vector<Reserved> all;
  for (const FeatureId id : recipe.features.ids()) {
    if (std::ranges::count(sites.beds, id, &Bed::feature) == 0) continue;
    all.push_back({&recipe.features[id], window.Blank()});
    for (const Bed& bed : sites.beds) {
      if (bed.feature != id) continue;
      for (const Rect& rect : bed.rects) all.back().bed.Set(window.FromMap(rect));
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
  const Window window = WindowRoundBeds(plan.sites);
  if (window.area.empty()) return;
  std::vector<Reserved> ground = ReservedGround(recipe, plan.sites, window);
  BitGrid beds = window.Blank();
  for (const Reserved& each : ground) beds |= each.bed;
  const Banks all = SurveyBanks(plan, canvas, window, beds);
  const bool built =
      std::ranges::all_of(ground, [](const Reserved& it) { return IsRing(it.feature->form); });
  const BitGrid patches = built ? BitGrid() : Patches(window, canvas, seed.Stream("features", 0));
  std::vector<Reserved> done;
  for (auto& [feature, bed] : ground) {
    if (!meter.Spend(window.area.area() / kTilesPerStep)) return;
    // Waters of one terrain run together. Rock parts any others.
    Banks banks = all;
    for (const auto& [other, tiles] : done) {
      const bool apart = other->form != FeatureForm::kWall && other->terrain != feature->terrain;
      banks.rock -= apart ? tiles.Grown() : tiles;
      banks.soft &= banks.rock;
    }
    if (feature->form == FeatureForm::kWall) {
      Lay(bed, window, tile::kRock, tile::kRock, feature->terrain, canvas);
    } else {
      bed = IsRing(feature->form) ? BuiltWater(bed, banks)
                                  : NaturalWater(*feature, bed, banks, patches);
      Flood(recipe, *feature, bed, banks, patches, window, canvas);
    }
    done.push_back({feature, std::move(bed)});
  }
}

}  // namespace undercroft
