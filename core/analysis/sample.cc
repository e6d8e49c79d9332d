#include "core/analysis/sample.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "core/analysis/graph_metrics.h"
#include "core/analysis/playthrough.h"
#include "core/model/holdings.h"
#include "core/rules/measure.h"
#include "core/verify/rules.h"

namespace undercroft {
namespace {

// In tiles. They define two metrics, and kMetrics quotes them.
constexpr int kBendWindow = 12;
constexpr int kNearbyRadius = 16;

// Rounded to the nearest.
int Percent(int part, int whole) { return (200 * part + whole) / (2 * whole); }

int MostBendsOfAny(const Dungeon& dungeon) {
  int most = 0;
  for (const Link& link : dungeon.links) most = std::max(most, MostBends(link.path, kBendWindow));
  return most;
}

int LongestWalkToNearby(const Recipe& recipe, const Dungeon& dungeon, WorkMeter& meter) {
  const Rule rule = {.measure = FindMeasure("walk_to_nearby"), .tiles = kNearbyRadius};
  int longest = 0;
  for (const int links : ReadRule(recipe, rule, dungeon, meter)) longest = std::max(longest, links);
  return longest;
}

int WalkableTiles(const Dungeon& dungeon) {
  int tiles = 0;
  for (size_t i = 0; i < dungeon.owner_runs.size(); i += 2) {
    if (dungeon.owner_runs[i] != 0) tiles += dungeon.owner_runs[i + 1];
  }
  return tiles;
}

struct Rewards {
  int dead_ends = 0;
  int bare_dead_ends = 0;
  int keys = 0;
  int unguarded_keys = 0;
};

Rewards RewardsOf(const Dungeon& dungeon) {
  const std::vector<RoomHoldings> holdings = HoldingsOf(dungeon);
  Rewards rewards;
  for (const Room& room : dungeon.rooms) {
    const ByCategory<int>& held = holdings[room.id].entities;
    rewards.keys += held[Category::kKey];
    if (held[Category::kEnemy] == 0) rewards.unguarded_keys += held[Category::kKey];
    if (!holdings[room.id].dead_end) continue;
    ++rewards.dead_ends;
    const int prizes = held[Category::kPickup] + held[Category::kKey] + held[Category::kQuest];
    if (prizes == 0 && std::ranges::count(room.tags, "safe") == 0) ++rewards.bare_dead_ends;
  }
  return rewards;
}

}  // namespace

void ReadDungeon(const Recipe& recipe, const Dungeon& dungeon, WorkMeter& meter, Sample& sample) {
  const GraphMetrics graph(dungeon);
  const int rooms = Count(dungeon.rooms);
  const int steps = Count(dungeon.critical_path) - 1;
  int forks = 0;
  for (const Room& room : dungeon.rooms) forks += graph.Exits(room.id) >= 3 ? 1 : 0;
  const Rewards rewards = RewardsOf(dungeon);
  const auto set = [&](Metric metric, int64_t value) {
    sample.values[IndexOf(metric)] = static_cast<int>(value);
  };
  set(Metric::kRooms, rooms);
  set(Metric::kSteps, steps);
  set(Metric::kLinearity, Percent(steps + 1, rooms));
  set(Metric::kBranching, Percent(forks, rooms));
  set(Metric::kLoops, Count(dungeon.links) - rooms + 1);
  set(Metric::kDeadEnds, rewards.dead_ends);
  set(Metric::kBareDeadEnds, Percent(rewards.bare_dead_ends, std::max(rewards.dead_ends, 1)));
  set(Metric::kUnguardedKeys, Percent(rewards.unguarded_keys, std::max(rewards.keys, 1)));
  const Bounds loops = graph.LoopLengths(meter);
  set(Metric::kShortestLoop, loops.min);
  set(Metric::kLongestLoop, loops.max);
  const SolutionPlayed play = PlaySolution(dungeon, meter);
  // A secret shortcut can make the whole walk shorter than the path.
  set(Metric::kKeyBacktracking, std::max(0, play.links_walked - steps));
  set(Metric::kLockSeenFirst, Percent(play.locks_seen_first, std::max(play.keys, 1)));
  set(Metric::kBends, MostBendsOfAny(dungeon));
  set(Metric::kWalkToNearby, LongestWalkToNearby(recipe, dungeon, meter));
  set(Metric::kFloor, Percent(WalkableTiles(dungeon), dungeon.width * dungeon.height));
  set(Metric::kEnemies, std::ranges::count(dungeon.entities, Category::kEnemy, &Entity::category));
  set(Metric::kAttempts, sample.effort.attempts);
  set(Metric::kBacktracks, sample.effort.backtracks);

  constexpr int kIntervals = kTensionPoints - 1;
  for (int point = 0; point < kTensionPoints; ++point) {
    const int step = (point * steps + kIntervals / 2) / kIntervals;
    sample.tension[point] = dungeon.rooms[dungeon.critical_path[step] - 1].tension;
  }
  sample.graph = graph.Hash();
  sample.motifs = graph.LinkMotifs();

  if (std::popcount(sample.selecting) == Count(recipe.rules)) return;
  const std::vector<RuleReport> reports = MeasureRules(recipe, dungeon, meter);
  for (int rule = 0; rule < Count(reports); ++rule) {
    if (reports[rule].selected > 0) sample.selecting |= RuleBit(rule);
  }
}

}  // namespace undercroft
