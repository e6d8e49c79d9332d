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
    : dungeon_(&dungeon), rooms_(ByRisingId(dungeon.rooms())), links_(ByRisingId(dungeon.links())) {
  int64_t tiles = 0;
  for (int i = 1; i < dungeon.owner_runs_size(); i += 2) {
    tiles += std::max(0, dungeon.owner_runs(i));
    run_ends_.push_back(tiles);
  }
}

bool DungeonMap::Contains(int x, int y) const {
  return x >= 0 && y >= 0 && y < dungeon_->rows_size() &&
         static_cast<size_t>(x) < dungeon_->rows(y).size();
}

char DungeonMap::TileAt(int x, int y) const { return Contains(x, y) ? dungeon_->rows(y)[x] : '#'; }

int DungeonMap::OwnerAt(int x, int y) const {
  if (!Contains(x, y)) return 0;
  const auto run = std::ranges::upper_bound(run_ends_, int64_t{y} * dungeon_->width() + x);
  if (run == run_ends_.end()) return 0;
  return dungeon_->owner_runs(2 * static_cast<int>(run - run_ends_.begin()));
}

const v1::Room* DungeonMap::RoomById(int id) const { return WithId(rooms_, id); }
const v1::Link* DungeonMap::LinkById(int id) const { return WithId(links_, id); }

}  // namespace undercroft
