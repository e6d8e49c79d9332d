#include "client/cli/play/view_tiles.h"

#include "core/base/vocabulary.h"
#include "core/base/walk.h"
#include "core/formats/messages/geometry.h"

namespace undercroft {
namespace {

// Its place in row order.
int TileIndex(const Rect& bounds, Point at) {
  return (at.y - bounds.y) * bounds.width + at.x - bounds.x;
}

}  // namespace

char GlyphAt(const v1::PlayerView& view, Point at) {
  const Rect bounds = FromMessage(view.bounds());
  return bounds.Contains(at) ? view.rows(at.y - bounds.y)[at.x - bounds.x] : tile::kUnknown;
}

int RoomAt(const v1::PlayerView& view, Point at) {
  const Rect bounds = FromMessage(view.bounds());
  if (!bounds.Contains(at)) return 0;
  int left = TileIndex(bounds, at);
  for (int run = 0; run + 1 < view.room_runs_size(); run += 2) {
    left -= view.room_runs(run + 1);
    if (left < 0) return view.room_runs(run);
  }
  return 0;
}

// Passages never touch, so at most one exit of the room is met.
const v1::ViewExit* ExitThrough(const v1::PlayerView& view, int room, Point at) {
  const Rect bounds = FromMessage(view.bounds());
  Walk<int> passage(bounds.area());
  const auto reach = [&](Point next) {
    if (tile::IsWalkable(GlyphAt(view, next)) && RoomAt(view, next) == 0) {
      passage.Reach(TileIndex(bounds, next));
    }
  };
  reach(at);
  passage.Run([&](int index) {
    const Point from = {bounds.x + index % bounds.width, bounds.y + index / bounds.width};
    for (const Side side : kSides) reach(from + Outward(side));
  });
  for (const v1::ViewExit& exit : view.exits()) {
    const Point mouth = FromMessage(exit.position());
    if (exit.room() == room && bounds.Contains(mouth) &&
        passage.Reached(TileIndex(bounds, mouth))) {
      return &exit;
    }
  }
  return nullptr;
}

}  // namespace undercroft
