// Dungeons to break, and matchers for what verification says of them.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "core/generate/generate.h"
#include "core/model/digest.h"
#include "core/verify/verify.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {

inline void PrintTo(const Fault& fault, std::ostream* out) {
  *out << fault.guarantee << ": " << fault.message;
}

inline auto HasFault(const std::string& guarantee, const std::string& words) {
  return testing::Contains(
      testing::AllOf(testing::Field(&Fault::guarantee, guarantee),
                     testing::Field(&Fault::message, testing::HasSubstr(words))));
}

// A few dungeons of every built-in recipe. They have no terrain, so that a changed tile is
// judged by the guarantee that it breaks, and not as a fault of form.
inline const std::vector<Dungeon>& Samples() {
  static const std::vector<Dungeon> samples = [] {
    std::vector<Dungeon> made;
    for (const char* name : {"crypt", "caverns", "ruins", "keep"}) {
      const Recipe recipe = TestRecipe(name);
      for (int seed = 1; seed <= 6; ++seed) {
        Dungeon& dungeon = made.emplace_back(OrFail(Generate(recipe, std::to_string(seed))));
        dungeon.terrains.clear();
        dungeon.terrain_runs.clear();
        dungeon.digest = ComputeDigests(dungeon).digest;
      }
    }
    return made;
  }();
  return samples;
}

inline std::vector<OwnerId> OwnersOf(const Dungeon& dungeon) {
  std::vector<OwnerId> owners;
  for (size_t i = 0; i < dungeon.owner_runs.size(); i += 2) {
    owners.insert(owners.end(), dungeon.owner_runs[i + 1], dungeon.owner_runs[i]);
  }
  return owners;
}

inline void SetOwners(Dungeon& dungeon, const std::vector<OwnerId>& owners) {
  std::vector<int32_t>& runs = dungeon.owner_runs;
  runs.clear();
  for (const OwnerId owner : owners) {
    if (runs.empty() || runs[runs.size() - 2] != owner) runs.insert(runs.end(), {owner, 0});
    ++runs.back();
  }
}

inline void SetTile(Dungeon& dungeon, Point at, char glyph, OwnerId owner) {
  std::vector<OwnerId> owners = OwnersOf(dungeon);
  owners[at.y * dungeon.width + at.x] = owner;
  dungeon.tiles[at.y * dungeon.width + at.x] = glyph;
  SetOwners(dungeon, owners);
}

// Rooms 1 to `rooms`, from an entry to an exit, on a map of solid rock. Only what is said of its
// graph means anything.
inline Dungeon BareGraph(int rooms) {
  Dungeon dungeon = {.width = 1, .height = 1, .tiles = "#", .owner_runs = {0, 1}};
  for (int id = 1; id <= rooms; ++id) {
    dungeon.rooms.push_back({.id = id, .role = "hall", .bounds = {0, 0, 1, 1}, .order = id - 1});
  }
  dungeon.rooms.front().role = "entry";
  dungeon.rooms.back().role = "exit";
  return dungeon;
}

inline Link& AddLink(Dungeon& dungeon, OwnerId from, OwnerId to,
                     LinkKind kind = LinkKind::kCorridor) {
  const auto id = static_cast<OwnerId>(dungeon.rooms.size() + dungeon.links.size() + 1);
  return dungeon.links.emplace_back(
      Link{.id = id, .from_room = from, .to_room = to, .kind = kind, .width = 1});
}

inline void AddKey(Dungeon& dungeon, const std::string& name, OwnerId room) {
  const int id = static_cast<int>(dungeon.entities.size()) + 1;
  dungeon.entities.push_back({.id = id, .category = Category::kKey, .name = name, .room = room});
}

}  // namespace undercroft
