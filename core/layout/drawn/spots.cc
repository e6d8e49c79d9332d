#include "core/layout/drawn/spots.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "core/layout/axes.h"
#include "core/layout/room_edges.h"

namespace undercroft {
namespace {

constexpr int kNudge = 3;       // Tiles from the old place.
constexpr int kMostResize = 4;  // Tiles by which a side may differ from what was rolled.
constexpr int kMostExtra = 14;  // Tiles of link beyond the least: enough to pass another room.

class Guesser {
 public:
  Guesser(const Brief& brief, int room, const Stand& old, Random& random)
      : brief_(brief), room_(brief.rooms[room]), stand_(old), random_(random) {}

  Stand Guess(absl::Span<const Neighbour> neighbours) {
    const int first = random_.Below(Count(neighbours));
    const Neighbour& neighbour = neighbours[first];
    const int kind = random_.Below(10);
    if (kind == 0) {
      stand_.box.x += random_.Between(-kNudge, kNudge);
      stand_.box.y += random_.Between(-kNudge, kNudge);
      return stand_;
    }
    Reshape();
    if (kind <= 2 && neighbour.old_route->size() > 2) {
      StandOn(*neighbour.old_route);
      return stand_;
    }
    const Side side =
        random_.Chance(50) ? SideFacing(neighbour.stand.box) : kSides[random_.Below(4)];
    const int extra = random_.Chance(25) ? random_.Between(1, kMostExtra) : 0;
    StandBeside(neighbour, side, extra);
    LineUp(neighbour, side);
    if (neighbours.size() > 1 && random_.Chance(70)) {
      const int step = random_.Between(1, Count(neighbours) - 1);
      MeetToo(neighbours[(first + step) % Count(neighbours)], side);
    }
    return stand_;
  }

 private:
  // The box's place and length along the way through a side.
  int& Place(Side side) { return IsHorizontal(side) ? stand_.box.x : stand_.box.y; }
  int& Length(Side side) { return IsHorizontal(side) ? stand_.box.width : stand_.box.height; }
  static bool Rises(Side side) { return side == Side::kEast || side == Side::kSouth; }

  void Reshape() {
    BoxSize size = room_.size;
    if (!room_.poses.empty()) {
      stand_.exact = &room_.poses[random_.Below(Count(room_.poses))];
      size = {stand_.exact->pose->width, stand_.exact->pose->height};
    }
    stand_.box.width = size.width;
    stand_.box.height = size.height;
  }

  // The side of `other` towards the box.
  Side SideFacing(const Rect& other) const {
    const Point way = stand_.box.center() - other.center();
    if (std::abs(way.x) > std::abs(way.y)) return way.x > 0 ? Side::kEast : Side::kWest;
    return way.y > 0 ? Side::kSouth : Side::kNorth;
  }

  void StandOn(const Polyline& route) {
    const int run = random_.Below(Count(route) - 1);
    const Point along = route[run + 1] - route[run];
    const int tiles = random_.Chance(50) ? 0 : random_.Below(Manhattan(along, {}));
    const Point at = route[run] + Sign(along) * tiles;
    stand_.box.x = at.x - random_.Below(stand_.box.width);
    stand_.box.y = at.y - random_.Below(stand_.box.height);
  }

  // The row or column next to the box, where it stands off that side of the neighbour.
  int EdgeBeside(const Neighbour& neighbour, Side side, int extra) const {
    const Rect kept_clear = neighbour.stand.box.Grown(brief_.links[neighbour.link].apart + extra);
    const Rect seen = TransposedIf(!IsHorizontal(side), kept_clear);
    return Rises(side) ? seen.right() : seen.x;
  }

  void StandBeside(const Neighbour& neighbour, Side side, int extra) {
    Place(side) = EdgeBeside(neighbour, side, extra) - (Rises(side) ? 0 : Length(side));
  }

  int PickPort(const Stand& stand, Side side, int width) {
    const int wall = IsHorizontal(side) ? stand.box.height : stand.box.width;
    const int wanted = random_.Chance(50) ? (wall - 1) / 2 : random_.Below(wall);
    const uint64_t ports = PortsOf(stand, side, width);
    return ports == 0 ? wanted : NearestPort(ports, wanted);
  }

  // Moves along that side of the neighbour, until a straight link could join them.
  void LineUp(const Neighbour& neighbour, Side side) {
    const int width = brief_.links[neighbour.link].width;
    const int theirs = PickPort(neighbour.stand, side, width);
    const int shift = theirs - PickPort(stand_, Opposite(side), width);
    if (IsHorizontal(side)) {
      stand_.box.y = neighbour.stand.box.y + shift;
    } else {
      stand_.box.x = neighbour.stand.box.x + shift;
    }
  }

  // The box stands off side `held` of another neighbour.
  void MeetToo(const Neighbour& neighbour, Side held) {
    const Side side = SideFacing(neighbour.stand.box);
    if (side == held) return;
    if (side == Opposite(held) || random_.Chance(25)) {
      StretchTo(neighbour, side);
    } else if (random_.Chance(70)) {
      StandBeside(neighbour, side, 0);
    } else {
      LineUp(neighbour, side);
    }
  }

  void StretchTo(const Neighbour& neighbour, Side side) {
    const int edge = EdgeBeside(neighbour, side, 0);
    const int length = Rises(side) ? Place(side) + Length(side) - edge : edge - Place(side);
    const auto of = [&](BoxSize size) { return IsHorizontal(side) ? size.width : size.height; };
    if (stand_.exact != nullptr || length < of(room_.least) || length > of(room_.most)) return;
    const bool needed = brief_.links[neighbour.link].join == DrawnJoin::kDoor;
    if (!needed && std::abs(length - of(room_.size)) > kMostResize) return;
    Length(side) = length;
    StandBeside(neighbour, side, 0);
  }

  const Brief& brief_;
  const RoomBrief& room_;
  Stand stand_;
  Random& random_;
};

}  // namespace

Stand GuessSpot(const Brief& brief, int room, const Stand& old,
                absl::Span<const Neighbour> neighbours, Random& random) {
  return Guesser(brief, room, old, random).Guess(neighbours);
}

}  // namespace undercroft
