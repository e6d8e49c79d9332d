// Guarantee 6: entities, spawn tiles and the exit point each have ground of their own.

#include <algorithm>
#include <string>

#include "absl/strings/str_format.h"
#include "core/base/bit_grid.h"
#include "core/verify/checks.h"

namespace undercroft::verification {

void CheckEntities(const Dungeon& dungeon, const TileMap& map, Ends ends, FaultList faults) {
  BitGrid taken(dungeon.width, dungeon.height);
  const auto stand = [&](Point at, OwnerId room, const auto& describe) {
    if (!tile::IsGround(dungeon.TileAt(at)) || map.OwnerAt(at) != room) {
      faults.Add("%s, at %s, is not on floor or water of %s", describe(), Where(at),
                 Owner(dungeon, room));
    } else if (taken.Has(at)) {
      faults.Add("%s, at %s, is on a tile that is already taken", describe(), Where(at));
    }
    taken.Add(at);
  };
  for (const Entity& entity : dungeon.entities) {
    stand(entity.position, entity.room,
          [&] { return absl::StrFormat("entity %d %s", entity.id, Quoted(entity.name)); });
  }
  if (ends.entry == 0 || ends.exit == 0) return;
  if (dungeon.spawn_tiles.empty()) faults.Add("there is no spawn tile");
  for (const Point at : dungeon.spawn_tiles) {
    stand(at, ends.entry, [] { return std::string("a spawn tile"); });
  }
  if (dungeon.entry_point && std::ranges::count(dungeon.spawn_tiles, *dungeon.entry_point) == 0) {
    stand(*dungeon.entry_point, ends.entry, [] { return std::string("the entry point"); });
  }
  stand(dungeon.exit_point, ends.exit, [] { return std::string("the exit point"); });
}

}  // namespace undercroft::verification
