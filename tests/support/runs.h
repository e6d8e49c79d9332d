// Runs for tests.
#pragma once

#include <algorithm>
#include <vector>

#include "absl/strings/string_view.h"
#include "core/generate/floors.h"
#include "core/model/dungeon.h"
#include "tests/support/status.h"

namespace undercroft {

// A small recipe that inherits nothing, for a test to add `run` to.
inline constexpr absl::string_view kSmallFloor = R"(
extends: []
roles: {entry: {}, exit: {}, room: {loot: {chance: 100}}, shop: {}}
productions: {any: {plain: {weight: 5, rooms: room}, trade: {weight: 1, rooms: shop}}}
arc: {all: {production: any}}
path: {steps: 6}
branches: {rooms: 5, production: any}
bestiary: {rat: {cost: 1}}
loot: {coin: {}, amulet: {}}
)";

inline std::vector<Dungeon> FloorsOf(const Recipe& recipe, absl::string_view seed) {
  return OrFail(GenerateRun(recipe, seed));
}

inline int CountNamed(const Dungeon& floor, absl::string_view name) {
  return static_cast<int>(std::ranges::count(floor.entities, name, &Entity::name));
}

inline int CountRole(const Dungeon& floor, absl::string_view role) {
  return static_cast<int>(std::ranges::count(floor.rooms, role, &Room::role));
}

}  // namespace undercroft
