// The recipes on which the keys of rooms and content are tried.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "core/generate/generate.h"
#include "tests/core/keys/settings.h"
#include "tests/support/recipes.h"

namespace undercroft::key_tests {

using Settings = std::vector<std::string>;

inline Settings operator+(Settings settings, const Settings& more) {
  settings.insert(settings.end(), more.begin(), more.end());
  return settings;
}

inline constexpr absl::string_view kBare = R"(
extends: []
tags: {dense: {}}
roles: {entry: {}, exit: {}, chamber: {}, hall: {tags: [dense]}}
productions: {onward: {small: {weight: 2, rooms: [chamber]}, large: {rooms: [hall]}}}
arc: {whole: {production: onward, tension: {from: 0, to: 100}}}
path: {steps: 9}
branches: {rooms: 7, production: onward}
bestiary: {rat: {cost: 1}}
hazards: {spikes: {}}
loot: {coin: {}}
props: {stool: {}}
)";

// `keep` has few chambers of its own.
inline constexpr absl::string_view kKeep = R"(
extends: keep
productions: {chambers: {only: {rooms: [chamber]}}}
clusters: {bailey: {path_production: chambers, branch_production: chambers}}
)";

// The parameter is a recipe. Each has the roles `chamber` and `hall`.
class OnEachBase : public testing::TestWithParam<absl::string_view> {
 protected:
  static constexpr int kSeeds = 5;

  static std::vector<Dungeon> With(const Settings& settings, int seeds = kSeeds) {
    return DungeonsOf(GetParam(), settings, seeds);
  }

  // Calls `visit(dungeon, room)` for the rooms of a role, of which there must be some.
  template <typename Visit>
  static void ForEach(absl::string_view role, const Settings& settings, Visit visit,
                      int seeds = kSeeds) {
    SCOPED_TRACE(testing::PrintToString(settings));
    int rooms = 0;
    for (const Dungeon& dungeon : With(settings, seeds)) {
      for (const Room& room : dungeon.rooms) {
        if (room.role != role) continue;
        SCOPED_TRACE(absl::StrCat("seed ", dungeon.seed, ", room ", room.id));
        visit(dungeon, room);
        ++rooms;
      }
    }
    EXPECT_GT(rooms, 0);
  }

  // The percent of the chambers for which `holds(dungeon, room)`.
  template <typename Holds>
  static int PercentOfChambers(const Settings& settings, Holds holds, int seeds = kSeeds) {
    int rooms = 0;
    int held = 0;
    const auto count = [&](const Dungeon& dungeon, const Room& room) {
      ++rooms;
      held += holds(dungeon, room) ? 1 : 0;
    };
    ForEach("chamber", settings, count, seeds);
    // Only none is 0, and only all is 100.
    return held == 0 ? 0 : held == rooms ? 100 : std::clamp(100 * held / rooms, 1, 99);
  }

  // `key` is for people only.
  static void ExpectChangesNothing(const Settings& settings, const std::string& key) {
    EXPECT_EQ(With(settings + Settings{Set(key, "A note.")}, 1).at(0).digest,
              With(settings, 1).at(0).digest);
  }
};

inline std::string BaseName(const testing::TestParamInfo<absl::string_view>& base) {
  return base.param == kBare ? "bare" : base.param == kKeep ? "keep" : std::string(base.param);
}

// One that inherits nothing, and a built-in one of each layout.
inline auto Bases() { return testing::Values(kBare, "crypt", kKeep); }

}  // namespace undercroft::key_tests
