// A dungeon's tiles as the tests of features read them, and a recipe to try features on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "core/model/dungeon.h"

namespace undercroft {

// It inherits nothing, and has locks, secrets, drops and loops. Its rooms have no water or chasm.
inline constexpr absl::string_view kDryPlace = R"(
extends: []
roles: {entry: {}, exit: {}, room: {}, den: {}}
productions:
  onward: {only: {rooms: [room]}}
  aside: {plain: {weight: 3, rooms: [room]}, hidden: {rooms: [den, den], link: secret}}
arc: {whole: {production: onward}}
path: {steps: 12}
branches: {rooms: 16, production: aside, loops: 2, drop_chance: 30, secret_chance: 30}
locks: {count: 2, keys: [brass_key, iron_key]}
terrains:
  deep: {tile: chasm}
  fire: {tile: chasm}
  reeds: {tile: water}
  sand: {tile: floor}
  planks: {tile: floor}
  stones: {tile: water}
  masonry: {tile: rock}
)";

// Overrides that make a flow the whole of it.
inline std::vector<std::string> DrawnFlow() {
  const std::string links =
      "flows.all.links=[{from: a, to: b, through: {rooms: 3, production: onward}}, "
      "{from: b, to: c, through: {rooms: 3, production: onward}}, "
      "{from: c, to: a, through: {rooms: 5, production: onward}}, "
      "{from: b, to: d, secret: true}, [c, e]]";
  return {"flows.all.rooms={a: entry, b: room, c: room, d: den, e: exit}", links,
          "path={flow: all, steps: null}", "branches={rooms: 6, loops: 0}", "locks.count=0"};
}

// Tiles of one glyph that share edges.
struct Body {
  std::vector<Point> tiles;
  Rect bounds;
  std::set<OwnerId> rooms;  // Those that share an edge with it.
};

class TileReader {
 public:
  explicit TileReader(const Dungeon& dungeon)
      : dungeon_(dungeon),
        owners_(Unrolled(dungeon.owner_runs)),
        terrains_(Unrolled(dungeon.terrain_runs)) {}

  Rect map() const { return {0, 0, dungeon_.width, dungeon_.height}; }
  OwnerId OwnerAt(Point at) const { return map().Contains(at) ? owners_[IndexOf(at)] : 0; }
  bool IsRoom(OwnerId owner) const { return owner > 0 && owner <= Count(dungeon_.rooms); }
  std::string TerrainAt(Point at) const {
    const int number = terrains_.empty() || !map().Contains(at) ? 0 : terrains_[IndexOf(at)];
    return number == 0 ? "" : dungeon_.terrains[number - 1].name;
  }

  template <typename Test>
  std::vector<Point> Where(Test test) const {
    std::vector<Point> found;
    for (int i = 0; i < map().area(); ++i) {
      const Point at = {i % dungeon_.width, i / dungeon_.width};
      if (test(at)) found.push_back(at);
    }
    return found;
  }
  std::vector<Point> TilesOf(absl::string_view terrain) const {
    return Where([&](Point at) { return TerrainAt(at) == terrain; });
  }

  std::vector<Body> BodiesOf(char glyph) const {
    std::vector<Body> bodies;
    std::vector<bool> met(map().area());
    const auto take = [&](Point at) {
      if (!map().Contains(at) || dungeon_.TileAt(at) != glyph || met[IndexOf(at)]) return false;
      met[IndexOf(at)] = true;
      return true;
    };
    for (const Point first : Where([&](Point at) { return dungeon_.TileAt(at) == glyph; })) {
      if (!take(first)) continue;
      Body& body = bodies.emplace_back(Body{{first}, Brush(first, 1)});
      for (size_t next = 0; next < body.tiles.size(); ++next) {
        body.bounds = Hull(body.bounds, Brush(body.tiles[next], 1));
        for (const Side side : kSides) {
          const Point at = body.tiles[next] + Outward(side);
          if (IsRoom(OwnerAt(at))) body.rooms.insert(OwnerAt(at));
          if (take(at)) body.tiles.push_back(at);
        }
      }
    }
    return bodies;
  }

 private:
  static std::vector<int> Unrolled(const std::vector<int32_t>& runs) {
    std::vector<int> values;
    for (size_t i = 0; i < runs.size(); i += 2) values.insert(values.end(), runs[i + 1], runs[i]);
    return values;
  }
  size_t IndexOf(Point at) const { return static_cast<size_t>(at.y) * dungeon_.width + at.x; }

  const Dungeon& dungeon_;
  std::vector<int> owners_;
  std::vector<int> terrains_;
};

// The rooms and links that only a secret leads to.
inline std::set<OwnerId> HiddenIn(const Dungeon& dungeon) {
  std::set<OwnerId> hidden;
  for (const Room& room : dungeon.rooms) hidden.insert(room.id);
  for (const Link& link : dungeon.links) hidden.insert(link.id);
  hidden.erase(dungeon.critical_path[0]);
  for (size_t before = 0; before != hidden.size();) {
    before = hidden.size();
    for (const Link& link : dungeon.links) {
      const bool up = link.kind != LinkKind::kDrop && !hidden.contains(link.to_room);
      if (link.secret || (hidden.contains(link.from_room) && !up)) continue;
      for (const OwnerId owner : {link.id, link.from_room, link.to_room}) hidden.erase(owner);
    }
  }
  return hidden;
}

inline Rect HullOf(const std::vector<Point>& tiles) {
  Rect hull = tiles.empty() ? Rect() : Brush(tiles[0], 1);
  for (const Point at : tiles) hull = Hull(hull, Brush(at, 1));
  return hull;
}

}  // namespace undercroft
