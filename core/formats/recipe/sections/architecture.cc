// Room sizes, shapes, prefabs and super-rooms.
#include "core/formats/recipe/sections/sections.h"

namespace undercroft {

void ReadArchitecture(Fields& top, Recipe& recipe) {
  top.Roles([](Role& role, Fields& fields) {
    fields.OpenRange("size", role.architecture.size, {3, kMaxRoomSide}, "Tiles of floor across.");
    fields.Flag("merges", role.architecture.merges, "May join a super-room.");
  });
  SuperRoomSpec& spec = recipe.architecture.super_rooms;
  top.Group("super_rooms", "Neighbours merged into one carved space.", [&](Fields& fields) {
    fields.Int("share", spec.share, kPercent, "Percent of the links that could merge that do.");
    fields.Range("rooms", spec.rooms, {2, 12}, "Members of one super-room.");
  });
}

}  // namespace undercroft
