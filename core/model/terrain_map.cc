#include "core/model/terrain_map.h"

#include <algorithm>
#include <limits>
#include <string>

#include "core/base/limits.h"

namespace undercroft {

TerrainMap::TerrainMap(const Dungeon& dungeon) {
  const std::vector<int32_t>& runs = dungeon.terrain_runs;
  if (runs.empty()) return;
  area_ = {0, 0, dungeon.width, dungeon.height};
  numbers_.reserve(dungeon.tiles.size());
  for (size_t run = 0; run < runs.size(); run += 2) {
    numbers_.insert(numbers_.end(), runs[run + 1], static_cast<uint8_t>(runs[run]));
  }
  if (std::ranges::count(dungeon.terrains, tile::kRock, &Terrain::tile) == 0) return;
  is_rock_.reserve(dungeon.tiles.size());
  for (const char glyph : dungeon.tiles) is_rock_.push_back(glyph == tile::kRock);
}

int TerrainMap::Disguised(Point at, absl::FunctionRef<bool(Point)> in_passage) const {
  if (is_rock_.empty()) return 0;
  const auto beyond = [&](Side side) {
    int steps = 1;
    while (steps < kMaxCorridorWidth && in_passage(at + Outward(side) * steps)) ++steps;
    return at + Outward(side) * steps;
  };
  for (const Side side : {Side::kWest, Side::kNorth}) {
    const Point one = beyond(side);
    const Point other = beyond(Opposite(side));
    if (IsRock(one) && IsRock(other)) return At(other) != 0 ? At(one) : 0;
  }
  int number = 0;
  int64_t least = std::numeric_limits<int64_t>::max();
  for (int y = at.y - kMaxCorridorWidth; y <= at.y + kMaxCorridorWidth; ++y) {
    for (int x = at.x - kMaxCorridorWidth; x <= at.x + kMaxCorridorWidth; ++x) {
      if (!IsRock({x, y}) || SquaredDistance(at, {x, y}) >= least) continue;
      least = SquaredDistance(at, {x, y});
      number = At({x, y});
    }
  }
  return number;
}

BitGrid FindOpenChasms(const Dungeon& dungeon) {
  const Rect map = {0, 0, dungeon.width, dungeon.height};
  BitGrid indoors(map.width, map.height);
  for (const Room& room : dungeon.rooms) indoors.Set(room.bounds.Grown(1));
  BitGrid open(map.width, map.height);
  std::vector<Point> pending;
  const auto reach = [&](Point at) {
    if (!map.Contains(at) || dungeon.TileAt(at) != tile::kChasm || open.Has(at)) return;
    open.Add(at);
    pending.push_back(at);
  };
  for (size_t index = dungeon.tiles.find(tile::kChasm); index != std::string::npos;
       index = dungeon.tiles.find(tile::kChasm, index + 1)) {
    const Point at = {static_cast<int>(index) % map.width, static_cast<int>(index) / map.width};
    if (!indoors.Has(at)) reach(at);
  }
  while (!pending.empty()) {
    const Point from = pending.back();
    pending.pop_back();
    for (const Side side : kSides) reach(from + Outward(side));
  }
  return open;
}

}  // namespace undercroft
