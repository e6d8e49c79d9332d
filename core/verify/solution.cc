// The dungeon's solving order is true.

#include <algorithm>
#include <optional>
#include <vector>

#include "core/gates/proof.h"
#include "core/gates/tour.h"
#include "core/verify/checks.h"

namespace undercroft::verification {
namespace {

constexpr int kNone = -1;

// The step that opens a link of kept keys alone: the one that takes the last of them. kNone for
// any other link, since spent keys and switches leave a choice.
std::vector<int> FindOpeningSteps(const gates::RegionMap& map, absl::Span<const int> order) {
  const Puzzle& puzzle = map.puzzle;
  std::vector<int> step_of(puzzle.keys.size(), kEndless);
  for (int step = Count(order) - 1; step >= 0; --step) {
    step_of[puzzle.pickups[order[step]].key] = step;
  }
  std::vector<int> opened_at(puzzle.links.size(), kNone);
  for (const gates::Crossing& crossing : map.crossings) {
    const Gate& gate = map.GateOf(crossing);
    if (gate.price.any() || ((gate.needs | gate.shut_by) & map.switches).any()) continue;
    int& step = opened_at[crossing.link];
    ForEachKey(gate.needs, [&](int key) { step = std::max(step, step_of[key]); });
    if (gate.sealed) step = kEndless;
  }
  return opened_at;
}

void CheckOpenedLinks(const Dungeon& dungeon, const gates::RegionMap& map,
                      absl::Span<const int> order, FaultList& faults) {
  std::vector<int> opened_at = FindOpeningSteps(map, order);
  for (int step = 0; step < Count(order); ++step) {
    const int key = map.puzzle.pickups[order[step]].key;
    for (const OwnerId link : dungeon.solution[step].opens) {
      const int index = LinkIndexOf(dungeon, link);
      const Gate& gate = map.puzzle.links[index].gate;
      const bool bears_on_it = (gate.needs | gate.price | gate.shut_by)[key];
      if (opened_at[index] == step) {
        opened_at[index] = kEndless;
      } else if (opened_at[index] != kNone || !bears_on_it) {
        faults.Add("the solution says that the key %s opens %s, which it does not",
                   Quoted(dungeon.solution[step].key), Owner(dungeon, link));
      }
    }
  }
  for (int index = 0; index < Count(opened_at); ++index) {
    if (opened_at[index] == kNone || opened_at[index] == kEndless) continue;
    faults.Add("the solution omits that the key %s opens %s",
               Quoted(dungeon.solution[opened_at[index]].key),
               Owner(dungeon, dungeon.links[index].id));
  }
}

void FollowSolution(const Dungeon& dungeon, absl::Span<const int> order, gates::RegionWalk& walk,
                    WorkMeter& meter, FaultList& faults) {
  if (walk.map().only_gains() && FollowQuickly(order, walk, meter).works) return;
  std::vector<int> doors;
  for (const SolutionStep& step : dungeon.solution) {
    for (const OwnerId link : step.opens) doors.push_back(LinkIndexOf(dungeon, link));
  }
  const gates::Tour tour = TakeInOrder(walk.map(), order, doors, meter);
  if (tour.stops_made == Count(order) || meter.cancelled()) return;
  if (tour.too_large) return faults.Add("of the solution, %s", gates::ExplainTooLarge());
  const SolutionStep& step = dungeon.solution[tour.stops_made];
  faults.Add("the solution fetches the key %s at a point where %s cannot be reached",
             Quoted(step.key), Owner(dungeon, step.room));
}

}  // namespace

std::optional<std::vector<int>> ReadSolution(const Dungeon& dungeon, const gates::RegionMap& map,
                                             const KeySet& declared, FaultList& faults) {
  const Puzzle& puzzle = map.puzzle;
  std::vector<int> order;
  order.reserve(dungeon.solution.size());
  KeySet taken;  // By pickup.
  KeySet fetched;
  for (const SolutionStep& step : dungeon.solution) {
    const int key = puzzle.FindKey(step.key);
    if (key == kNoKey) {
      faults.Add("the solution fetches the key %s, which is nowhere", Quoted(step.key));
      return std::nullopt;
    }
    const absl::Span<const int> copies = map.pickups_of[key];
    const auto here = [&](int pickup) { return puzzle.pickups[pickup].room == step.room - 1; };
    const auto* copy =
        std::ranges::find_if(copies, [&](int pickup) { return here(pickup) && !taken[pickup]; });
    if (copy == copies.end()) {
      if (std::ranges::any_of(copies, here)) {
        faults.Add("the solution fetches the key %s, twice", Quoted(step.key));
      } else {
        faults.Add("the solution fetches the key %s from %s, but it is in %s", Quoted(step.key),
                   Owner(dungeon, step.room), Owner(dungeon, puzzle.pickups[copies[0]].room + 1));
      }
      return std::nullopt;
    }
    taken[*copy] = !map.switches[key];
    fetched.set(key);
    order.push_back(*copy);
  }
  // A declared key may lie down one of two drops, so that no play takes them all.
  for (int key = 0; key < Count(puzzle.keys); ++key) {
    if (fetched[key] || declared[key]) continue;
    faults.Add("the solution leaves out the key %s", Quoted(puzzle.keys[key].name));
    return std::nullopt;
  }
  return order;
}

void CheckSolution(const Dungeon& dungeon, absl::Span<const int> order, gates::RegionWalk& walk,
                   WorkMeter& meter, FaultList& faults) {
  FollowSolution(dungeon, order, walk, meter, faults);
  CheckOpenedLinks(dungeon, walk.map(), order, faults);
}

}  // namespace undercroft::verification
