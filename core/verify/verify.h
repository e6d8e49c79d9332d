// Proves a dungeon's guarantees from its tiles. Each function takes any dungeon, however broken,
// and its cost is about linear in the dungeon's size, but for the searches that core/gates limits.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "core/base/work_meter.h"
#include "core/model/dungeon.h"
#include "core/model/fault.h"

namespace undercroft {

// More would not be read, and a broken map can have one for each tile.
inline constexpr int kMaxFaults = 100;

// The lengths of a dungeon's lists, so that a huge one can be refused before it is copied.
struct DungeonCounts {
  int width = 0;
  int height = 0;
  int64_t rooms = 0;
  int64_t links = 0;
  int64_t clusters = 0;
  int64_t entities = 0;
  int64_t solution_steps = 0;
  int64_t declared_keys = 0;
  int64_t terrains = 0;
};

// INVALID_ARGUMENT, naming the limit, for a dungeon that is larger than any that can be generated.
absl::Status CheckLimits(const DungeonCounts& counts);
absl::Status CheckLimits(const Dungeon& dungeon);

// INVALID_ARGUMENT unless the dungeon is within the limits and safe to index:
//  - `tiles` holds width * height known glyphs, and the owner runs cover exactly those;
//  - rooms[i].id is i + 1, links[i].id is rooms.size() + i + 1, clusters[i].id is i + 1, and
//    entity ids rise;
//  - every id that is referred to exists, and every point and rectangle is on the map.
absl::Status CheckForm(const Dungeon& dungeon);

// The ways in which the dungeon breaks its form or guarantees 1 to 7 of docs/api.md, or misstates
// its solving order, spawn tiles, exit point or quests: at most kMaxFaults. CheckRules proves
// guarantee 8, once this finds nothing.
std::vector<Fault> CheckGuarantees(const Dungeon& dungeon);

// The same, but it leaves early once `meter` is cancelled. It then gives the one fault "cancelled",
// so that a dungeon that was not proved never looks sound.
std::vector<Fault> CheckGuarantees(const Dungeon& dungeon, WorkMeter& meter);

}  // namespace undercroft
