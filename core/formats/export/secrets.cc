#include "core/formats/export/secrets.h"

#include "core/gates/puzzle.h"
#include "core/model/terrain_map.h"

namespace undercroft::picture {
namespace {

Point EntryOf(const Dungeon& dungeon) {
  if (dungeon.floor > 0) return dungeon.EntryPoint();  // The foot of the stairs.
  return dungeon.rooms[dungeon.critical_path.front() - 1].center;
}

}  // namespace

std::vector<bool> HiddenRooms(const Dungeon& dungeon) {
  std::vector<std::vector<OwnerId>> onward(dungeon.rooms.size() + 1);
  for (const Link& link : dungeon.links) {
    if (link.secret) continue;
    if (!IsWrongWay(dungeon, link.id)) onward[link.from_room].push_back(link.to_room);
    if (!IsWrongWay(dungeon, -link.id)) onward[link.to_room].push_back(link.from_room);
  }
  std::vector<bool> hidden(onward.size(), true);
  std::vector<OwnerId> pending = {dungeon.critical_path.front()};
  while (!pending.empty()) {
    const OwnerId room = pending.back();
    pending.pop_back();
    if (!hidden[room]) continue;
    hidden[room] = false;
    pending.insert(pending.end(), onward[room].begin(), onward[room].end());
  }
  return hidden;
}

Scenery WithSecretsWalledUp(const Dungeon& dungeon, WorkMeter& meter) {
  const Owners owners(dungeon);
  const std::vector<bool> hidden = HiddenRooms(dungeon);
  std::vector<bool> plugged(dungeon.rooms.size() + dungeon.links.size() + 1);
  for (const Link& link : dungeon.links) {
    // A drop or a barred door out of a hidden room would give it away too.
    plugged[link.id] = link.secret || hidden[link.from_room] != hidden[link.to_room];
  }
  const auto touches_room = [&](Point at) {
    bool touches = false;
    ForEachTile(RectOf(at).Grown(1), [&](Point near) {
      touches |= owners.At(near) > 0 && owners.At(near) <= Count(dungeon.rooms);
    });
    return touches;
  };

  const TerrainMap terrain(dungeon);
  Scenery scenery = SceneryOf(dungeon, owners, meter);
  ForEachTile(scenery.area(), meter, [&](Point at) {
    Scenery::Tile& here = scenery.tiles[scenery.IndexOf(at)];
    here.tint = kFloor;
    if (here.glyph == tile::kLockedDoor) here.glyph = tile::kDoor;
    if (!plugged[owners.At(at)] || !(tile::IsGate(here.glyph) || touches_room(at))) return;
    const auto in_passage = [&](Point near) {
      return scenery.area().Contains(near) && owners.At(near) == owners.At(at);
    };
    here = {.terrain = static_cast<uint8_t>(terrain.Disguised(at, in_passage))};
  });
  std::erase_if(scenery.gates, [&](const Gate& gate) -> bool { return plugged[gate.link->id]; });
  for (Gate& gate : scenery.gates) {
    if (gate.glyph == tile::kLockedDoor) gate.glyph = tile::kDoor;
  }
  return scenery;
}

Scenery WithoutSecrets(const Dungeon& dungeon, WorkMeter& meter) {
  const Scenery walled_up = WithSecretsWalledUp(dungeon, meter);
  Scenery known = {walled_up.width,
                   walled_up.height,
                   std::vector<Scenery::Tile>(walled_up.tiles.size()),
                   {},
                   walled_up.terrains};
  // Pillars and chasms have no owner, so the tiles are flooded and not the graph.
  std::vector<Point> pending = {EntryOf(dungeon)};
  while (!pending.empty() && meter.Spend()) {
    const Point at = pending.back();
    pending.pop_back();
    if (walled_up.GlyphAt(at) == tile::kRock || known.GlyphAt(at) != tile::kRock) continue;
    known.tiles[known.IndexOf(at)] = walled_up.At(at);
    for (const Side side : kSides) pending.push_back(at + Outward(side));
    // Only a wall's face shows what it is made of.
    ForEachTile(Intersection(RectOf(at).Grown(1), known.area()), [&](Point near) {
      if (walled_up.GlyphAt(near) != tile::kRock) return;
      known.tiles[known.IndexOf(near)].terrain = walled_up.At(near).terrain;
    });
  }
  for (const Gate& gate : walled_up.gates) {
    if (known.GlyphAt(gate.tiles.center()) != tile::kRock) known.gates.push_back(gate);
  }
  return known;
}

Handout HandoutOf(const Dungeon& dungeon, WorkMeter& meter) {
  const Scenery known = WithoutSecrets(dungeon, meter);
  const Rect used = UsedArea(known, meter);
  return {Cropped(known, used, meter), EntryOf(dungeon) - Point{used.x, used.y}};
}

}  // namespace undercroft::picture
