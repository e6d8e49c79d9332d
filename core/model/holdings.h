// What each room of a finished dungeon holds.
#pragma once

#include <vector>

#include "core/base/vocabulary.h"
#include "core/model/dungeon.h"

namespace undercroft {

struct RoomHoldings {
  ByCategory<int> entities;
  bool dead_end = false;  // It has one link, and is neither the entry nor the exit.
};

// By room id.
inline std::vector<RoomHoldings> HoldingsOf(const Dungeon& dungeon) {
  std::vector<RoomHoldings> rooms(dungeon.rooms.size() + 1);
  for (const Entity& entity : dungeon.entities) ++rooms[entity.room].entities[entity.category];
  std::vector<int> links(rooms.size());
  for (const Link& link : dungeon.links) {
    ++links[link.from_room];
    ++links[link.to_room];
  }
  for (const Room& room : dungeon.rooms) {
    rooms[room.id].dead_end = links[room.id] == 1 && room.id != dungeon.critical_path.front() &&
                              room.id != dungeon.critical_path.back();
  }
  return rooms;
}

}  // namespace undercroft
