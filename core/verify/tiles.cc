// Guarantee 1: the border blocks, and each owner's tiles are 4-connected.

#include <optional>
#include <utility>
#include <vector>

#include "core/base/disjoint_sets.h"
#include "core/verify/checks.h"

namespace undercroft::verification {
namespace {

// A tile of `span` that `rect` does not hold, if there is one.
std::optional<Point> TileOutside(const Span& span, const Rect& rect) {
  for (const Point at : {span.start(), Point{span.end - 1, span.y}}) {
    if (!rect.Contains(at)) return at;
  }
  return std::nullopt;
}

void CheckExtents(const Dungeon& dungeon, const TileMap& map, WorkMeter& meter, FaultList& faults) {
  const Rect inner = Rect{0, 0, dungeon.width, dungeon.height}.Grown(-1);
  std::vector<Rect> allowed(dungeon.rooms.size() + dungeon.links.size() + 1, inner);
  for (const Room& room : dungeon.rooms) allowed[room.id] = Intersection(room.bounds, inner);
  for (const Span& span : Metered(map.spans(), meter)) {
    if (allowed[span.owner].Contains(Rect{span.x, span.y, span.end - span.x, 1})) continue;
    if (faults.full()) return;
    if (const std::optional<Point> border = TileOutside(span, inner)) {
      faults.Add("the border is walkable at %s", Where(*border));
    } else {
      // Once for each room is enough.
      const Rect bounds = std::exchange(allowed[span.owner], inner);
      faults.Add("%s has a tile outside its bounds, at %s", Owner(dungeon, span.owner),
                 Where(*TileOutside(span, bounds)));
    }
  }
}

void CheckConnected(const Dungeon& dungeon, const TileMap& map, WorkMeter& meter,
                    FaultList& faults) {
  const std::vector<const Span*>& pieces = map.pieces();
  DisjointSets parts(pieces.size());
  for (const Contact& contact : Metered(map.contacts(), meter)) {
    const Span& a = map.spans()[contact.a];
    const Span& b = map.spans()[contact.b];
    if (a.owner == b.owner && !contact.diagonal) parts.Join(a.piece, b.piece);
  }
  constexpr int kUnseen = -1;
  constexpr int kReported = -2;
  std::vector<int> first_part(dungeon.rooms.size() + dungeon.links.size() + 1, kUnseen);
  for (const Span* span : Metered(pieces, meter)) {
    if (parts.Earlier(span->piece) != span->piece) continue;
    int& first = first_part[span->owner];
    if (first >= 0) {
      faults.Add("the tiles of %s are not connected: %s is cut off from %s",
                 Owner(dungeon, span->owner), Where(span->start()), Where(pieces[first]->start()));
    }
    first = first == kUnseen ? span->piece : kReported;
  }
}

}  // namespace

void CheckTiles(const Dungeon& dungeon, const TileMap& map, WorkMeter& meter, FaultList faults) {
  CheckExtents(dungeon, map, meter, faults);
  CheckConnected(dungeon, map, meter, faults);
  for (const Room& room : dungeon.rooms) {
    if (map.OwnerAt(room.center) != room.id) {
      faults.Add("the center of %s, %s, is not one of its tiles", Owner(dungeon, room.id),
                 Where(room.center));
    }
  }
}

}  // namespace undercroft::verification
