#include "client/library/map.h"

#include <algorithm>
#include <string_view>

namespace undercroft {
namespace {

template <typename T>
std::vector<const T*> ByRisingId(const google::protobuf::RepeatedPtrField<T>& owners) {
  std::vector<const T*> sorted(owners.pointer_begin(), owners.pointer_end());
  std::ranges::stable_sort(sorted, {}, &T::id);
  return sorted;
}

template <typename T>
const T* WithId(const std::vector<const T*>& sorted, int id) {
  const auto found = std::ranges::lower_bound(sorted, id, {}, &T::id);
  return found != sorted.end() && (*found)->id() == id ? *found : nullptr;
}

}  // namespace

bool IsWalkableGlyph(char glyph) {
  return std::string_view(".~+LSD").find(glyph) != std::string_view::npos;
}

DungeonMap::DungeonMap(const v1::Dungeon& dungeon)
    : dungeon_(&dungeon),
      owner_ends_(EndsOf(dungeon.owner_runs())),
      terrain_ends_(EndsOf(dungeon.terrain_runs())),
      rooms_(ByRisingId(dungeon.rooms())),
      links_(ByRisingId(dungeon.links())) {}

DungeonMap::RunEnds DungeonMap::EndsOf(const Runs& runs) {
  RunEnds ends;
  int64_t tiles = 0;
  for (int i = 1; i < runs.size(); i += 2) {
    tiles += std::max(0, runs[i]);
    ends.push_back(tiles);
  }
  return ends;
}

bool DungeonMap::Contains(int x, int y) const {
  return x >= 0 && y >= 0 && y < dungeon_->rows_size() &&
         static_cast<size_t>(x) < dungeon_->rows(y).size();
}

char DungeonMap::TileAt(int x, int y) const { return Contains(x, y) ? dungeon_->rows(y)[x] : '#'; }

int DungeonMap::NumberAt(const Runs& runs, const RunEnds& ends, int x, int y) const {
  if (!Contains(x, y)) return 0;
  const auto run = std::ranges::upper_bound(ends, int64_t{y} * dungeon_->width() + x);
  return run == ends.end() ? 0 : runs[2 * static_cast<int>(run - ends.begin())];
}

int DungeonMap::OwnerAt(int x, int y) const {
  return NumberAt(dungeon_->owner_runs(), owner_ends_, x, y);
}

const v1::Terrain* DungeonMap::TerrainAt(int x, int y) const {
  const int number = NumberAt(dungeon_->terrain_runs(), terrain_ends_, x, y);
  if (number < 1 || number > dungeon_->terrains_size()) return nullptr;
  return &dungeon_->terrains(number - 1);
}

const v1::Room* DungeonMap::RoomById(int id) const { return WithId(rooms_, id); }
const v1::Link* DungeonMap::LinkById(int id) const { return WithId(links_, id); }

}  // namespace undercroft
