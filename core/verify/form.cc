// Whether a dungeon's fields fit together well enough to be indexed.

#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/verify/checks.h"

namespace undercroft {
namespace verification {
namespace {

template <typename... Args>
[[gnu::cold, gnu::noinline]] absl::Status Malformed(const absl::FormatSpec<Args...>& format,
                                                    const Args&... args) {
  return absl::InvalidArgumentError(absl::StrFormat(format, args...));
}

bool OnMap(const Dungeon& dungeon, Point at) {
  return Rect{0, 0, dungeon.width, dungeon.height}.Contains(at);
}

bool OnMap(const Dungeon& dungeon, const Rect& rect) {
  return OnMap(dungeon, Point{rect.x, rect.y}) && !rect.empty() &&
         rect.width <= dungeon.width - rect.x && rect.height <= dungeon.height - rect.y;
}

bool IsRoom(const Dungeon& dungeon, OwnerId id) {
  return id >= 1 && id <= std::ssize(dungeon.rooms);
}

int CountOwners(const Dungeon& dungeon) {
  return static_cast<int>(dungeon.rooms.size() + dungeon.links.size());
}

absl::Status CheckRoomFields(const Dungeon& dungeon) {
  OwnerId expected = 0;
  for (const Room& room : dungeon.rooms) {
    if (room.id != ++expected) {
      return Malformed("room %d stands where room %d should: ids go up from 1, with no gaps",
                       room.id, expected);
    }
    if (!OnMap(dungeon, room.bounds) || !OnMap(dungeon, room.center)) {
      return Malformed("the bounds or the center of room %d are empty or off the map", room.id);
    }
    if (room.cluster < 0 || room.cluster > std::ssize(dungeon.clusters)) {
      return Malformed("room %d is in cluster %d, which is not listed", room.id, room.cluster);
    }
    if (room.super_room < 0 || room.super_room > kMaxRooms || room.quarter_turns < 0 ||
        room.quarter_turns > 3) {
      return Malformed("room %d must have a superRoom of 0 to %d and quarterTurns of 0 to 3",
                       room.id, kMaxRooms);
    }
  }
  return absl::OkStatus();
}

absl::Status CheckLinkFields(const Dungeon& dungeon) {
  auto expected = static_cast<OwnerId>(dungeon.rooms.size());
  for (const Link& link : dungeon.links) {
    if (link.id != ++expected) {
      return Malformed(
          "link %d is missing: link %d stands in its place, but the links' ids must follow the "
          "rooms' with no gaps",
          expected, link.id);
    }
    if (!IsRoom(dungeon, link.from_room) || !IsRoom(dungeon, link.to_room) ||
        link.from_room == link.to_room) {
      return Malformed("link %d joins %d and %d, which are not two rooms", link.id, link.from_room,
                       link.to_room);
    }
    if (link.opens_from != 0 && link.opens_from != link.from_room &&
        link.opens_from != link.to_room) {
      return Malformed("link %d opens from %d, which is not one of its rooms", link.id,
                       link.opens_from);
    }
    const int least_width = link.kind == LinkKind::kOpen ? 0 : 1;
    if (link.width < least_width || link.width > kMaxRoomSide) {
      return Malformed("link %d has width %d, outside %d to %d", link.id, link.width, least_width,
                       kMaxRoomSide);
    }
    for (const Polyline* points : {&link.gates, &link.path}) {
      for (const Point at : *points) {
        if (OnMap(dungeon, at)) continue;
        return Malformed("link %d has a point off the map: %s", link.id, Where(at));
      }
    }
  }
  return absl::OkStatus();
}

absl::Status CheckOwnerRuns(const Dungeon& dungeon) {
  const std::vector<int32_t>& runs = dungeon.owner_runs;
  if (runs.size() % 2 != 0) return Malformed("ownerRuns has an owner with no length");
  const int owners = CountOwners(dungeon);
  const int64_t tiles = std::ssize(dungeon.tiles);
  // With no branches, as most dungeons are sound.
  int64_t covered = 0;
  int32_t signs = 0;
  for (size_t i = 0; i < runs.size(); i += 2) {
    signs |=
        runs[i] | (owners - (runs[i] & INT32_MAX)) | runs[i + 1] | ((runs[i + 1] & INT32_MAX) - 1);
    covered += runs[i + 1];
  }
  if (signs >= 0 && covered == tiles) return absl::OkStatus();
  covered = 0;
  for (size_t i = 0; i < runs.size(); i += 2) {
    if (runs[i + 1] < 1) return Malformed("ownerRuns[%d], a length, is %d", i + 1, runs[i + 1]);
    if ((runs[i] < 0 || runs[i] > owners) && covered < tiles) {
      return Malformed("the tile at (%d, %d) belongs to %d, which is missing from rooms and links",
                       covered % dungeon.width, covered / dungeon.width, runs[i]);
    }
    covered += runs[i + 1];
  }
  return Malformed("ownerRuns covers %d tiles, not %d", covered, tiles);
}

absl::Status CheckTerrainFields(const Dungeon& dungeon) {
  for (const Terrain& terrain : dungeon.terrains) {
    if (terrain.name.empty() ||
        std::ranges::count(dungeon.terrains, terrain.name, &Terrain::name) > 1) {
      return Malformed("the terrain %s needs a name of its own", Quoted(terrain.name));
    }
    if (NameIn(kTerrainTiles, terrain.tile).empty()) {
      return Malformed("the tile of the terrain %s must be one of . ~ : O #", Quoted(terrain.name));
    }
    if (!terrain.color.empty() && !IsColor(terrain.color)) {
      return Malformed("the color of the terrain %s is not # and six hex digits",
                       Quoted(terrain.name));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckTerrainRuns(const Dungeon& dungeon) {
  const std::vector<int32_t>& runs = dungeon.terrain_runs;
  if (runs.empty() && dungeon.terrains.empty()) return absl::OkStatus();
  if (runs.size() % 2 != 0) return Malformed("terrainRuns has a terrain with no length");
  const absl::string_view tiles = dungeon.tiles;
  size_t covered = 0;
  for (size_t i = 0; i < runs.size(); covered += runs[i + 1], i += 2) {
    if (runs[i + 1] < 1) return Malformed("terrainRuns[%d], a length, is %d", i + 1, runs[i + 1]);
    if (runs[i] < 0 || runs[i] > std::ssize(dungeon.terrains)) {
      return Malformed("terrainRuns[%d] is terrain %d, which is not listed", i, runs[i]);
    }
    if (runs[i] == 0 || covered >= tiles.size()) continue;
    const Terrain& terrain = dungeon.terrains[runs[i] - 1];
    const absl::string_view run = tiles.substr(covered, runs[i + 1]);
    // Each tile is compared with the next, which is done many at a time.
    if (run[0] == terrain.tile && std::equal(run.begin() + 1, run.end(), run.begin())) continue;
    const size_t other = run.find_first_not_of(terrain.tile);
    return Malformed("the terrain %s lies at (%d, %d), where the tile is not '%c'",
                     Quoted(terrain.name), (covered + other) % dungeon.width,
                     (covered + other) / dungeon.width, terrain.tile);
  }
  if (covered == tiles.size()) return absl::OkStatus();
  return Malformed("terrainRuns covers %d tiles, not %d", covered, tiles.size());
}

absl::Status CheckClusterFields(const Dungeon& dungeon) {
  int expected = 0;
  for (const Cluster& cluster : dungeon.clusters) {
    if (cluster.id != ++expected) {
      return Malformed("cluster %d stands where cluster %d should: ids go up from 1, with no gaps",
                       cluster.id, expected);
    }
    if (!OnMap(dungeon, cluster.bounds)) {
      return Malformed("the bounds of cluster %d are empty or off the map", cluster.id);
    }
    if (!OnMap(dungeon, cluster.fog)) {
      return Malformed("the fog of cluster %d is empty or not clipped to the map", cluster.id);
    }
    if (cluster.margin < 0 || cluster.margin > kMaxMapSide) {
      return Malformed("cluster %d has margin %d, outside 0 to %d", cluster.id, cluster.margin,
                       kMaxMapSide);
    }
  }
  return absl::OkStatus();
}

absl::Status CheckEntityFields(const Dungeon& dungeon) {
  int last_id = 0;
  for (const Entity& entity : dungeon.entities) {
    if (entity.id <= last_id) {
      return Malformed("entity %d is out of order: ids must rise from 1", entity.id);
    }
    last_id = entity.id;
    if (!IsRoom(dungeon, entity.room)) {
      return Malformed("entity %d is in %d, which is not a room", entity.id, entity.room);
    }
    if (!OnMap(dungeon, entity.position)) {
      return Malformed("entity %d is off the map, at %s", entity.id, Where(entity.position));
    }
  }
  for (const Point at : dungeon.spawn_tiles) {
    if (!OnMap(dungeon, at)) return Malformed("a spawn tile is off the map, at %s", Where(at));
  }
  if (!OnMap(dungeon, dungeon.exit_point)) {
    return Malformed("the exit point is off the map, at %s", Where(dungeon.exit_point));
  }
  if (dungeon.entry_point && !OnMap(dungeon, *dungeon.entry_point)) {
    return Malformed("the entry point is off the map, at %s", Where(*dungeon.entry_point));
  }
  return absl::OkStatus();
}

absl::Status CheckPlaceInRun(const Dungeon& dungeon) {
  if (dungeon.floor == 0 && dungeon.floors == 0 && dungeon.origin == Point()) {
    return absl::OkStatus();
  }
  if (dungeon.floor < 1 || dungeon.floor > dungeon.floors || dungeon.floors > kMaxFloors) {
    return Malformed("it is floor %d of %d, and a run has floors from 1 to at most %d",
                     dungeon.floor, dungeon.floors, kMaxFloors);
  }
  constexpr Bounds kReach = {-kMaxFloors * kMaxMapSide, kMaxFloors * kMaxMapSide};
  if (!kReach.Contains(dungeon.origin.x) || !kReach.Contains(dungeon.origin.y)) {
    return Malformed("its origin, %s, is farther than any stairs lead", Where(dungeon.origin));
  }
  if (!dungeon.entry_point) return Malformed("it is a floor of a run, but has no entry point");
  return absl::OkStatus();
}

absl::Status CheckProgressionFields(const Dungeon& dungeon) {
  for (const OwnerId room : dungeon.critical_path) {
    if (!IsRoom(dungeon, room)) return Malformed("criticalPath has %d, which is not a room", room);
  }
  for (size_t i = 1; i < dungeon.keys.size(); ++i) {
    for (size_t earlier = 0; earlier < i; ++earlier) {
      if (dungeon.keys[earlier].name != dungeon.keys[i].name) continue;
      return Malformed("the key %s is declared twice", Quoted(dungeon.keys[i].name));
    }
  }
  for (const SolutionStep& step : dungeon.solution) {
    if (!IsRoom(dungeon, step.room)) {
      return Malformed("the solution fetches a key from %d, which is not a room", step.room);
    }
    for (const OwnerId link : step.opens) {
      if (link > std::ssize(dungeon.rooms) && link <= CountOwners(dungeon)) continue;
      return Malformed("the solution opens %d, which is not a link", link);
    }
  }
  return absl::OkStatus();
}

absl::Status CheckGameplayFields(const Dungeon& dungeon) {
  for (const Quest& quest : dungeon.gameplay.quests) {
    if (quest.steps < 1) return Malformed("the quest %s has no steps", Quoted(quest.name));
  }
  for (const Skill& skill : dungeon.gameplay.skills) {
    if (skill.charges < 0) return Malformed("the skill %s has charges below 0", Quoted(skill.name));
  }
  OwnerId last_room = 0;
  for (const Interaction& interaction : dungeon.gameplay.interactions) {
    if (!IsRoom(dungeon, interaction.room) || interaction.room <= last_room) {
      return Malformed("an interaction is in %d, but they must be in rooms of rising id",
                       interaction.room);
    }
    last_room = interaction.room;
    const auto entity =
        std::partition_point(dungeon.entities.begin(), dungeon.entities.end(),
                             [&](const Entity& each) { return each.id < interaction.entity; });
    if (entity == dungeon.entities.end() || entity->id != interaction.entity) {
      return Malformed("the interaction of room %d names entity %d, which is not listed",
                       interaction.room, interaction.entity);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckStructure(const Dungeon& dungeon) {
  UC_RETURN_IF_ERROR(CheckLimits(dungeon));
  if (dungeon.width < 1 || dungeon.height < 1 ||
      std::ssize(dungeon.tiles) != dungeon.width * dungeon.height) {
    return Malformed("a map of %d x %d cannot be made of %d tiles", dungeon.width, dungeon.height,
                     dungeon.tiles.size());
  }
  if (dungeon.rooms.empty()) return Malformed("the dungeon has no rooms");
  for (const auto check : {CheckRoomFields, CheckLinkFields, CheckOwnerRuns, CheckTerrainFields,
                           CheckTerrainRuns, CheckClusterFields, CheckEntityFields,
                           CheckProgressionFields, CheckGameplayFields, CheckPlaceInRun}) {
    UC_RETURN_IF_ERROR(check(dungeon));
  }
  return absl::OkStatus();
}

}  // namespace verification

absl::Status CheckForm(const Dungeon& dungeon) {
  UC_RETURN_IF_ERROR(verification::CheckStructure(dungeon));
  for (int index = 0; index < std::ssize(dungeon.tiles); ++index) {
    const char glyph = dungeon.tiles[index];
    if (tile::IsWalkable(glyph) || glyph == tile::kRock || glyph == tile::kPillar ||
        glyph == tile::kChasm) {
      continue;
    }
    return verification::Malformed("'%s' at (%d, %d) is not a tile", absl::CEscape({&glyph, 1}),
                                   index % dungeon.width, index / dungeon.width);
  }
  return absl::OkStatus();
}

}  // namespace undercroft
