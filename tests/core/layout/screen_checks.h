// What every dungeon in the screens layout looks like.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "core/model/dungeon.h"

namespace undercroft {

inline void ExpectScreens(const Dungeon& dungeon, int width, int height) {
  SCOPED_TRACE("seed " + dungeon.seed);
  for (const Room& room : dungeon.rooms) {
    const Point cell = {room.bounds.x / (width + 1), room.bounds.y / (height + 1)};
    ASSERT_TRUE(room.bounds ==
                (Rect{1 + cell.x * (width + 1), 1 + cell.y * (height + 1), width, height}));
  }
  for (const Link& link : dungeon.links) {
    const Rect& from = dungeon.rooms[link.from_room - 1].bounds;
    const Rect& to = dungeon.rooms[link.to_room - 1].bounds;
    const Point first = {std::min(from.x, to.x), std::min(from.y, to.y)};
    const Point gate =
        first + (from.y == to.y ? Point{width, height / 2} : Point{width / 2, height});
    ASSERT_EQ(link.gates.size(), 1U);
    ASSERT_TRUE(link.gates[0] == gate);
    ASSERT_TRUE(link.kind == LinkKind::kDoor || link.kind == LinkKind::kDrop);
  }
  int openings = 0;
  for (int y = 0; y < dungeon.height; ++y) {
    for (int x = 0; x < dungeon.width; ++x) {
      const bool wall = x % (width + 1) == 0 || y % (height + 1) == 0;
      openings += wall && dungeon.TileAt({x, y}) != tile::kRock ? 1 : 0;
    }
  }
  EXPECT_EQ(openings, Count(dungeon.links));
}

inline void ExpectCropped(const Dungeon& dungeon) {
  Rect used = dungeon.rooms.front().bounds;
  for (const Room& room : dungeon.rooms) used = Hull(used, room.bounds);
  EXPECT_TRUE(used.Grown(1) == (Rect{0, 0, dungeon.width, dungeon.height})) << dungeon.seed;
}

}  // namespace undercroft
