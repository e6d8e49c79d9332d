// The art that a Tiled map comes with, seen from straight above so that gates can be turned.
// Lengths here are in the art's own pixels.

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "core/formats/export/contours.h"
#include "core/formats/export/tileset.h"
#include "core/formats/export/writers.h"

namespace undercroft::picture {
namespace {

constexpr int kSide = 16;
constexpr int kHalf = kSide / 2;

constexpr Color kOutline = 0x17141F;
constexpr Color kBedrock = 0x211D2B;
constexpr Color kBrick = 0x7D7A8C;
constexpr Color kBrickLight = 0xA5A2B3;
constexpr Color kBrickDark = 0x565269;
constexpr Color kMortar = 0x39354A;
constexpr Color kFlagstone = 0xA08D72;
constexpr Color kFlagstoneLight = 0xAB987C;
constexpr Color kJoint = 0x8A785F;
constexpr Color kCrack = 0x75644F;
constexpr Color kMoss = 0x7C8B55;
constexpr Color kPool = 0x3F7FB0;
constexpr Color kShallows = 0x5B9FC8;
constexpr Color kFoam = 0xA8D8EA;
constexpr Color kCliff = 0x5C4B3C;
constexpr Color kAbyss = 0x08070C;
constexpr Color kPlank = 0xA5622B;
constexpr Color kPlankDark = 0x6E3D1A;
constexpr Color kIron = 0x4A5568;
constexpr Color kBrass = 0xF2C230;

struct Patch {
  Rect pixels;
  Color color;
};

// Later patches lie over earlier ones.
Color Painted(Point at, Color under, std::initializer_list<Patch> patches) {
  for (const Patch& patch : patches) {
    if (patch.pixels.Contains(at)) under = patch.color;
  }
  return under;
}

// The edge of an autotile's area that is nearest to a pixel.
struct Edge {
  int depth = kHalf;   // Pixels inside it: 0 on it, negative outside, and kHalf where none is near.
  int along = 0;       // The pixel's place along it.
  bool above = false;  // Whether it runs across, above the pixel.
};

// Outer corners are rounded by `radius`.
Edge NearestEdge(Point at, Neighbours neighbours, int radius) {
  const Point out = {at.x < kHalf ? -1 : 1, at.y < kHalf ? -1 : 1};
  const auto open = [&](Point step) {
    return (neighbours >> (std::ranges::find(kNeighbourSteps, step) - kNeighbourSteps.begin()) &
            1) == 0;
  };
  const Edge beside = {std::min(at.x, kSide - 1 - at.x), at.y};
  const Edge across = {std::min(at.y, kSide - 1 - at.y), at.x, out.y < 0};
  if (open({out.x, 0}) && open({0, out.y})) {
    Edge edge = beside.depth < across.depth ? beside : across;
    if (beside.depth < radius && across.depth < radius) {
      const double from_middle =
          std::hypot(radius - beside.depth - 0.5, radius - across.depth - 0.5);
      edge.depth = static_cast<int>(std::floor(radius - from_middle));
    }
    return edge;
  }
  if (open({out.x, 0})) return beside;
  if (open({0, out.y})) return across;
  if (open(out)) return beside.depth > across.depth ? beside : across;
  return {};
}

// Two courses of stone that follow the edge.
Color Wall(Point at, Neighbours neighbours) {
  const Edge edge = NearestEdge(at, neighbours, 0);
  if (edge.depth == 0) return kOutline;
  if (edge.depth < 4) {
    return edge.along % kHalf == 0 ? kMortar : edge.depth == 1 ? kBrickLight : kBrick;
  }
  if (edge.depth < 7) return edge.depth == 4 || edge.along % kHalf == 4 ? kMortar : kBrickDark;
  return kBedrock;
}

Color Water(Point at, Neighbours neighbours) {
  const int depth = NearestEdge(at, neighbours, 5).depth;
  if (depth < 0) return kTransparent;
  if (depth < 3) return depth == 0 ? kCrack : depth == 1 ? kFoam : kShallows;
  return Painted(at, kPool,
                 {{{3, 5, 3, 1}, kShallows},
                  {{6, 4, 2, 1}, kShallows},
                  {{9, 11, 3, 1}, kShallows},
                  {{12, 10, 2, 1}, kShallows}});
}

// The far side shows as a cliff that fades into the dark.
Color Chasm(Point at, Neighbours neighbours) {
  const Edge edge = NearestEdge(at, neighbours, 2);
  if (edge.depth < 0) return kTransparent;
  if (edge.depth == 0) return kCrack;
  const int fade = edge.above ? edge.depth * 32 + edge.along * 5 % 3 * 24 : edge.depth * 96;
  return Mix(kCliff, kAbyss, std::min(fade, 256));
}

// Round where it stands alone, and a slab with its neighbours.
Color Pillar(Point at, Neighbours neighbours) {
  const int depth = NearestEdge(at, neighbours, neighbours == 0 ? kHalf : 3).depth;
  if (depth < 0) return kTransparent;
  if (depth == 0) return kOutline;
  return depth < 3 ? kBrickDark : depth == 3 ? kBrickLight : kBrick;
}

Color Floor(Point at, int wear) {
  if (at.x == kSide - 1 || at.y == kSide - 1) return kJoint;
  const Color stone = at.x == 0 || at.y == 0 ? kFlagstoneLight : kFlagstone;
  switch (wear) {
    case 1:
      return Painted(at, stone, {{{7, 0, 1, 15}, kJoint}, {{8, 7, 7, 1}, kJoint}});
    case 2:
      return Painted(at, stone,
                     {{{4, 0, 1, 3}, kCrack},
                      {{5, 3, 2, 1}, kCrack},
                      {{7, 4, 1, 3}, kCrack},
                      {{11, 11, 2, 1}, kJoint}});
    case 3:
      return Painted(at, stone,
                     {{{10, 13, 5, 2}, kMoss}, {{13, 11, 2, 2}, kMoss}, {{3, 5, 2, 1}, kJoint}});
    default:
      return stone;
  }
}

Color GateLeaf(Point at, int id) {
  constexpr Neighbours kEastAndWest = 0b01000100;
  const Color leaf =
      Painted(at, kTransparent,
              {{{0, 4, 16, 8}, kOutline}, {{0, 5, 16, 6}, at.x % 4 == 0 ? kPlankDark : kPlank}});
  switch (id) {
    case kDoorTile:
      return Painted(at, leaf, {{{0, 7, 16, 2}, kIron}, {{11, 7, 2, 2}, kBrickLight}});
    case kLockedDoorTile:
      return Painted(at, kTransparent,
                     {{{0, 2, 16, 12}, kOutline},
                      {{0, 3, 16, 10}, at.x % 4 == 0 ? kMortar : kIron},
                      {{3, 3, 10, 10}, kOutline},
                      {{4, 4, 8, 8}, kBrass},
                      {{7, 6, 2, 4}, kOutline}});
    case kSecretDoorTile:  // A wall, with a crack for those who look closely.
      return Painted(at, Wall(at, kEastAndWest),
                     {{{4, 1, 1, 2}, kOutline},
                      {{5, 3, 1, 2}, kOutline},
                      {{11, 13, 1, 2}, kOutline},
                      {{10, 11, 1, 2}, kOutline}});
    case kDropTile: {
      const int from_arrow = at.y + std::abs(2 * at.x - (kSide - 1)) / 2 - 10;
      if (at.x >= 3 && at.x < 13 && from_arrow >= 0 && from_arrow < 2) return kBrickLight;
      return at.y == 0 ? kOutline : Mix(kAbyss, kCliff, at.y * 16);
    }
    default:
      return Painted(at, kTransparent, {{{0, 4, 4, 12}, kOutline}, {{1, 5, 2, 10}, kPlank}});
  }
}

Color PixelOf(const TilesetTile& shown, Point at) {
  switch (shown.glyph) {
    case tile::kRock:
      return Wall(at, shown.neighbours);
    case tile::kWater:
      return Water(at, shown.neighbours);
    case tile::kChasm:
      return Chasm(at, shown.neighbours);
    case tile::kPillar:
      return Pillar(at, shown.neighbours);
    case tile::kFloor:
      return Floor(at, shown.id);
    default:
      return GateLeaf(at, shown.id);
  }
}

}  // namespace

absl::StatusOr<std::string> PaintTileset(int cell_pixels, WorkMeter& meter) {
  constexpr int kWidth = kTilesetColumns * kSide;
  std::vector<Color> art(size_t{kWidth} * kTilesetRows * kSide, kTransparent);
  for (const TilesetTile& shown : TilesetTiles()) {
    const Point corner = Point{shown.id % kTilesetColumns, shown.id / kTilesetColumns} * kSide;
    ForEachTile({0, 0, kSide, kSide}, [&](Point at) {
      art[(corner.y + at.y) * kWidth + corner.x + at.x] = PixelOf(shown, at);
    });
  }
  const auto in_art = [&](int pixel) { return (2 * pixel + 1) * kSide / (2 * cell_pixels); };
  return WritePng(kTilesetColumns * cell_pixels, kTilesetRows * cell_pixels, meter,
                  [&](Point at) { return art[in_art(at.y) * kWidth + in_art(at.x)]; });
}

}  // namespace undercroft::picture
