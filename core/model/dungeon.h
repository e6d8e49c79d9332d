// A finished dungeon: all that playing, drawing and exporting it need, with no recipe. It mirrors
// the message undercroft.v1.Dungeon, whose comments are the reference for each field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/polyline.h"
#include "core/base/vocabulary.h"
#include "core/model/gameplay.h"
#include "core/model/ids.h"
#include "core/model/terrain.h"

namespace undercroft {

struct Room {
  OwnerId id = 0;
  std::string role;
  std::vector<std::string> tags;
  Rect bounds;
  Point center;
  int order = 0;
  int tension = 0;
  int cluster = 0;
  int super_room = 0;
  std::string shape;
  std::string prefab;
  int quarter_turns = 0;
  bool mirrored = false;
  Encounter encounter;
  Properties properties;
  std::optional<bool> bars_way;  // Unset: as DefaultTraits says of its role.
  std::string flow;
  std::string name;
};

struct Link {
  OwnerId id = 0;
  OwnerId from_room = 0;
  OwnerId to_room = 0;
  LinkKind kind = LinkKind::kCorridor;
  bool secret = false;
  std::vector<std::string> keys;
  Polyline gates;
  Polyline path;
  int width = 0;
  std::vector<std::string> shut_by;
  OwnerId opens_from = 0;

  // Whether it has a gate `L`. core/gates says who may pass.
  bool locked() const { return !keys.empty() || !shut_by.empty() || opens_from != 0; }
};

struct Cluster {
  int id = 0;
  std::string kind;
  Rect bounds;
  int margin = 0;
  Rect fog;
  Properties properties;
};

struct Entity {
  int id = 0;
  Category category = Category::kProp;
  std::string name;
  OwnerId room = 0;
  Point position;
  int group = 0;
  Properties properties;
};

struct DeclaredKey {
  std::string name;
  KeyKind kind = KeyKind::kKept;
};

// Take `key`, or throw it, in `room`; with the keys before it, it opens `opens`.
struct SolutionStep {
  std::string key;
  OwnerId room = 0;
  std::vector<OwnerId> opens;
};

struct Dungeon {
  std::string seed;
  std::string recipe;
  std::vector<std::string> overrides;
  int generator_version = 0;
  std::string fingerprint;
  std::string digest;
  std::string layout_digest;

  int width = 0;
  int height = 0;
  std::string tiles;                // The rows, joined: width * height glyphs.
  std::vector<int32_t> owner_runs;  // Owner, length, owner, length, ... in row order.
  std::vector<Room> rooms;
  std::vector<Link> links;
  std::vector<OwnerId> critical_path;
  std::vector<Cluster> clusters;
  std::vector<Entity> entities;
  std::vector<Point> spawn_tiles;
  Point exit_point;
  std::vector<SolutionStep> solution;
  Gameplay gameplay;
  std::vector<DeclaredKey> keys;      // By name.
  std::vector<Terrain> terrains;      // By name.
  std::vector<int32_t> terrain_runs;  // As `owner_runs`: a terrain's number from 1, or 0.
  std::optional<Point> entry_point;   // Unset in a dungeon of version 1; see EntryPoint.
  int floor = 0;                      // From 1. These three are 0 unless it is a floor of a run.
  int floors = 0;
  Point origin;

  // Where a party comes in. The dungeon must have a spawn tile.
  Point EntryPoint() const { return entry_point ? *entry_point : spawn_tiles.front(); }
  char TileAt(Point at) const { return tiles[static_cast<size_t>(at.y) * width + at.x]; }
};

}  // namespace undercroft
