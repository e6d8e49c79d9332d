#include "core/formats/export/gates.h"

#include <set>
#include <utility>

namespace undercroft::picture {
namespace {

// Whether stepping through the gate leads on to the link's `to_room`.
bool LeadsOnward(const Gate& gate, const Owners& owners) {
  std::vector<Point> pending = {Point{gate.tiles.x, gate.tiles.y} + gate.through};
  std::set<std::pair<int, int>> seen;
  while (!pending.empty()) {
    const Point at = pending.back();
    pending.pop_back();
    if (gate.tiles.Contains(at)) continue;
    if (owners.At(at) == gate.link->to_room) return true;
    if (owners.At(at) != gate.link->id || !seen.emplace(at.x, at.y).second) continue;
    for (const Side side : kSides) pending.push_back(at + Outward(side));
  }
  return false;
}

}  // namespace

Owners::Owners(const Dungeon& dungeon) : width_(dungeon.width) {
  owners_.reserve(dungeon.tiles.size());
  for (size_t i = 0; i < dungeon.owner_runs.size(); i += 2) {
    owners_.insert(owners_.end(), dungeon.owner_runs[i + 1],
                   static_cast<uint16_t>(dungeon.owner_runs[i]));
  }
}

std::vector<Gate> FindGates(const Dungeon& dungeon, const Owners& owners) {
  std::vector<Gate> gates;
  for (const Link& link : dungeon.links) {
    for (const Point first : link.gates) {
      const bool level = tile::IsGround(dungeon.TileAt(first + Point{0, -1})) &&
                         tile::IsGround(dungeon.TileAt(first + Point{0, 1}));
      const Point along = level ? Point{1, 0} : Point{0, 1};
      const char glyph = dungeon.TileAt(first);
      if (dungeon.TileAt(first - along) == glyph) continue;
      Point last = first;
      while (dungeon.TileAt(last + along) == glyph) last = last + along;
      Gate gate = {&link, glyph, Rect::Spanning(first, last), {along.y, along.x}};
      const bool barred = glyph == tile::kLockedDoor && link.opens_from != 0;
      const bool onward = !barred || link.opens_from == link.from_room;
      if ((barred || glyph == tile::kDrop) && LeadsOnward(gate, owners) != onward) {
        gate.through = gate.through * -1;
      }
      gates.push_back(gate);
    }
  }
  return gates;
}

}  // namespace undercroft::picture
