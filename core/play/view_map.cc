#include "core/play/view_map.h"

#include <algorithm>
#include <string>
#include <vector>

namespace undercroft {
namespace {

// Its floods use the picture as their record of what they have met. A Walk would add memory for
// every tile of the map to each view, however little of it is known.
class ViewPainter {
 public:
  ViewPainter(const Playable& playable, const Progress& progress, const ViewIds& ids)
      : playable_(playable),
        dungeon_(playable.dungeon()),
        progress_(progress),
        ids_(ids),
        known_(dungeon_.tiles.size(), tile::kUnknown),
        hull_(Rect::Spanning(playable.origin(), playable.origin())) {}

  void DrawRoom(const Room& room) {
    for (int y = room.bounds.y; y < room.bounds.bottom(); ++y) {
      for (int x = room.bounds.x; x < room.bounds.right(); ++x) {
        if (playable_.OwnerAt({x, y}) != room.id) continue;
        Draw({x, y});
        DrawWallsRound({x, y});
      }
    }
    // One can see across a chasm, but only as far as the room goes.
    while (!chasms_.empty()) {
      const Point from = chasms_.back();
      chasms_.pop_back();
      for (const Side side : kSides) {
        const Point at = from + Outward(side);
        if (room.bounds.Contains(at) && dungeon_.TileAt(at) == tile::kChasm) DrawWall(at);
      }
    }
  }

  void DrawExit(ExitId exit) {
    const Link& link = playable_.LinkOf(exit);
    if (link.kind == LinkKind::kOpen) return;
    const bool through = SeenThrough(playable_, progress_, exit);
    std::vector<Point> open = {playable_.ThresholdOf(exit).outside};
    Draw(open.back());
    while (!open.empty()) {
      const Point from = open.back();
      open.pop_back();
      const char glyph = dungeon_.TileAt(from);
      const bool stops_sight = !through && (glyph == tile::kLockedDoor || glyph == tile::kDrop);
      bool faces_unknown = stops_sight;
      for (const Side side : kSides) {
        const Point at = from + Outward(side);
        const OwnerId owner = playable_.OwnerAt(at);
        faces_unknown |= playable_.IsRoom(owner) && ids_.OfRoom(owner) == 0;
        if (owner != link.id || KnownAt(at) != tile::kUnknown) continue;
        if (stops_sight && dungeon_.TileAt(at) != glyph) continue;
        Draw(at);
        open.push_back(at);
      }
      // The row before gives such a tile its side walls; the walls ahead would tell what is there.
      if (!faces_unknown) DrawWallsRound(from);
    }
  }

  ViewMap Finish() const {
    const Point corner = Point{hull_.x, hull_.y} - playable_.origin();
    ViewMap map = {.bounds = {corner.x, corner.y, hull_.width, hull_.height}};
    map.tiles.reserve(hull_.area());
    for (int y = hull_.y; y < hull_.bottom(); ++y) {
      map.tiles.append(known_, IndexOf({hull_.x, y}), hull_.width);
      for (int x = hull_.x; x < hull_.right(); ++x) {
        const OwnerId owner = playable_.OwnerAt({x, y});
        const int room = playable_.IsRoom(owner) ? ids_.OfRoom(owner) : 0;
        if (map.room_runs.empty() || map.room_runs.end()[-2] != room) {
          map.room_runs.insert(map.room_runs.end(), {room, 0});
        }
        ++map.room_runs.back();
      }
    }
    return map;
  }

 private:
  size_t IndexOf(Point at) const { return static_cast<size_t>(at.y) * dungeon_.width + at.x; }
  char KnownAt(Point at) const { return known_[IndexOf(at)]; }

  void Draw(Point at) { Draw(at, dungeon_.TileAt(at)); }
  void Draw(Point at, char glyph) {
    known_[IndexOf(at)] = glyph;
    if (!hull_.Contains(at)) hull_ = Hull(hull_, {at.x, at.y, 1, 1});
  }

  // Draws the tile if it blocks, or passes for rock.
  void DrawWall(Point at) {
    if (KnownAt(at) != tile::kUnknown) return;
    const OwnerId owner = playable_.OwnerAt(at);
    if (owner == 0) {
      Draw(at);
      if (KnownAt(at) == tile::kChasm) chasms_.push_back(at);
    } else if (playable_.IsLink(owner) && !Shows(playable_, progress_, owner)) {
      Draw(at, tile::kRock);
    }
  }

  void DrawWallsRound(Point at) {
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) DrawWall(at + Point{dx, dy});
    }
  }

  const Playable& playable_;
  const Dungeon& dungeon_;
  const Progress& progress_;
  const ViewIds& ids_;
  std::string known_;  // The whole map.
  Rect hull_;
  std::vector<Point> chasms_;  // Drawn, and not yet looked across.
};

}  // namespace

ViewMap DrawKnownTiles(const Playable& playable, const Progress& progress, const ViewIds& ids) {
  if (progress.seen_rooms.empty()) return {};
  ViewPainter painter(playable, progress, ids);
  for (const OwnerId room : progress.seen_rooms) painter.DrawRoom(playable.RoomOf(room));
  for (const ExitId exit : progress.seen_exits) painter.DrawExit(exit);
  return painter.Finish();
}

}  // namespace undercroft
