// What an analysis reads from one seed.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "core/base/work_meter.h"
#include "core/model/dungeon.h"
#include "core/model/effort.h"
#include "core/recipe/recipe.h"

namespace undercroft {

enum class Metric : uint8_t {
  kRooms,
  kSteps,
  kLinearity,
  kBranching,
  kLoops,
  kShortestLoop,
  kLongestLoop,
  kDeadEnds,
  kBareDeadEnds,
  kKeyBacktracking,
  kLockSeenFirst,
  kUnguardedKeys,
  kBends,
  kWalkToNearby,
  kFloor,
  kEnemies,
  kAttempts,
  kBacktracks,
};

struct MetricName {
  Metric metric;
  absl::string_view name;
  absl::string_view description;
  bool of_search = false;  // It measures the effort of generating, and not the dungeon.
};
inline constexpr std::array<MetricName, 18> kMetrics = {{
    {Metric::kRooms, "rooms", "rooms in the dungeon"},
    {Metric::kSteps, "steps", "links from the entry to the exit"},
    {Metric::kLinearity, "linearity", "percent of the rooms that are on the critical path"},
    {Metric::kBranching, "branching", "percent of the rooms that have three or more links"},
    {Metric::kLoops, "loops", "links beyond those of a tree"},
    {Metric::kShortestLoop, "shortest_loop", "rooms in the shortest loop"},
    {Metric::kLongestLoop, "longest_loop",
     "rooms in the longest loop that is some link's shortest"},
    {Metric::kDeadEnds, "dead_ends", "rooms with one link, other than the entry and the exit"},
    {Metric::kBareDeadEnds, "bare_dead_ends",
     "percent of the dead ends with no pickup, key or quest's thing, and not tagged safe"},
    {Metric::kKeyBacktracking, "key_backtracking",
     "extra links walked to fetch every key in solving order"},
    {Metric::kLockSeenFirst, "lock_seen_first",
     "percent of the keys whose lock is passed on the way to them"},
    {Metric::kUnguardedKeys, "unguarded_keys", "percent of the keys whose room has no enemy"},
    {Metric::kBends, "bends", "the most bends over 45 degrees in 12 tiles of a corridor"},
    {Metric::kWalkToNearby, "walk_to_nearby",
     "the most links between two rooms that are within 16 tiles"},
    {Metric::kFloor, "floor", "percent of the map that can be walked on"},
    {Metric::kEnemies, "enemies", "enemies in the dungeon"},
    {Metric::kAttempts, "attempts", "plans that the search began", true},
    {Metric::kBacktracks, "backtracks", "moves that the search took back", true},
}};
constexpr size_t IndexOf(Metric metric) { return static_cast<size_t>(metric); }
static_assert(std::ranges::all_of(kMetrics,
                                  [](const MetricName& info) {
                                    return &info == &kMetrics[IndexOf(info.metric)];
                                  }),
              "kMetrics must list the metrics in the order of the enum");

inline constexpr int kTensionPoints = 11;  // At 0, 10, ... 100 percent of the path.

struct Sample {
  absl::Status status;
  Effort effort;
  // The rest is set only where `status` is OK.
  std::array<int, kMetrics.size()> values = {};
  std::array<int, kTensionPoints> tension = {};
  uint64_t graph = 0;
  std::vector<uint64_t> motifs;
  RuleSet selecting = 0;  // Rules that selected a room, in this dungeon or one just before.
};

// Fills in what the dungeon shows. The rules are not read again if `selecting` has them all.
void ReadDungeon(const Recipe& recipe, const Dungeon& dungeon, WorkMeter& meter, Sample& sample);

}  // namespace undercroft
