// What a player view says of one tile.
#pragma once

#include "core/base/geometry.h"
#include "undercroft/v1/play.pb.h"

namespace undercroft {

// A space for the unknown.
char GlyphAt(const v1::PlayerView& view, Point at);

// 0 outside the known rooms.
int RoomAt(const v1::PlayerView& view, Point at);

// The exit of `room` whose passage holds the tile, or null.
const v1::ViewExit* ExitThrough(const v1::PlayerView& view, int room, Point at);

}  // namespace undercroft
