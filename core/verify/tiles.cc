// Guarantee 1: the border blocks, and each owner's tiles are 4-connected.

#include <vector>

#include "core/verify/checks.h"
#include "core/verify/disjoint_sets.h"

namespace undercroft::verification {
namespace {

void CheckExtents(const Dungeon& dungeon, const TileMap& map, FaultList& faults) {
  const Rect inner = Rect{0, 0, dungeon.width, dungeon.height}.Grown(-1);
  std::vector<bool> strays(dungeon.rooms.size() + 1);
  for (const Span& span : map.spans()) {
    const Rect tiles = {span.x, span.y, span.end - span.x, 1};
    const auto outside = [&](const Rect& rect) {
      return Where({rect.Contains(span.start()) ? span.end - 1 : span.x, span.y});
    };
    if (!inner.Contains(tiles)) faults.Add("the border is walkable at %s", outside(inner));
    if (span.owner > static_cast<int>(dungeon.rooms.size())) continue;
    const Rect& bounds = dungeon.rooms[span.owner - 1].bounds;
    if (!bounds.Contains(tiles) && !strays[span.owner]) {
      strays[span.owner] = true;
      faults.Add("%s has a tile outside its bounds, at %s", Owner(dungeon, span.owner),
                 outside(bounds));
    }
  }
}

void CheckConnected(const Dungeon& dungeon, const TileMap& map, FaultList& faults) {
  const std::vector<Span>& spans = map.spans();
  DisjointSets parts(spans.size());
  for (const Contact& contact : map.contacts()) {
    const Span& a = spans[contact.a];
    const Span& b = spans[contact.b];
    if (a.owner == b.owner && !contact.diagonal) parts.Join(a.piece, b.piece);
  }
  constexpr int kUnseen = -1;
  constexpr int kReported = -2;
  std::vector<int> first_part(dungeon.rooms.size() + dungeon.links.size() + 1, kUnseen);
  for (int index = 0; index < static_cast<int>(spans.size()); ++index) {
    const Span& span = spans[index];
    if (span.piece != index || parts.Find(index) != index) continue;
    int& first = first_part[span.owner];
    if (first >= 0) {
      faults.Add("the tiles of %s are not connected: %s is cut off from %s",
                 Owner(dungeon, span.owner), Where(span.start()), Where(spans[first].start()));
    }
    first = first == kUnseen ? index : kReported;
  }
}

}  // namespace

void CheckTiles(const Dungeon& dungeon, const TileMap& map, FaultList faults) {
  CheckExtents(dungeon, map, faults);
  CheckConnected(dungeon, map, faults);
  for (const Room& room : dungeon.rooms) {
    if (map.OwnerAt(room.center) != room.id) {
      faults.Add("the center of %s, %s, is not one of its tiles", Owner(dungeon, room.id),
                 Where(room.center));
    }
  }
}

}  // namespace undercroft::verification
