// The proof against a plain search of every order of play, which shares no code with it.

#include "core/gates/proof.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/gates/roaming.h"
#include "core/gates/tour.h"

namespace undercroft::gates {
namespace {

using Kind = Finding::Kind;

// The sets are bits: pickups, switches by key, and links that have been passed.
struct State {
  int room = 0;
  unsigned taken = 0;
  unsigned on = 0;
  unsigned passed = 0;
  friend auto operator<=>(const State&, const State&) = default;
};

bool Has(unsigned set, int bit) { return (set >> bit & 1U) != 0; }

int InHand(const Puzzle& puzzle, const State& state, int key) {
  int copies = Has(state.on, key) ? 1 : 0;
  for (int i = 0; i < Count(puzzle.pickups); ++i) {
    if (puzzle.pickups[i].key == key && Has(state.taken, i)) ++copies;
  }
  for (int i = 0; i < Count(puzzle.links); ++i) {
    if (puzzle.links[i].gate.price[key] && Has(state.passed, i)) --copies;
  }
  return copies;
}

std::vector<State> Moves(const Puzzle& puzzle, const State& state, bool finds_secrets) {
  std::vector<State> next;
  for (int i = 0; i < Count(puzzle.pickups); ++i) {
    const auto [key, room] = puzzle.pickups[i];
    if (room != state.room) continue;
    next.push_back(state);
    if (puzzle.keys[key].kind == KeyKind::kSwitch) {
      next.back().on ^= 1U << key;
    } else {
      next.back().taken |= 1U << i;
    }
  }
  for (int i = 0; i < Count(puzzle.links); ++i) {
    const auto& [from, to, gate] = puzzle.links[i];
    const bool forward = from == state.room;
    if (!forward && (to != state.room || gate.drop)) continue;
    const bool first = !Has(state.passed, i);
    bool open = !(first && gate.secret && !finds_secrets) &&
                !(first && gate.barred && forward != (gate.opens == Heading::kForward));
    for (int key = 0; key < Count(puzzle.keys); ++key) {
      if (gate.needs[key] || (first && gate.price[key])) open &= InHand(puzzle, state, key) > 0;
      if (gate.shut_by[key]) open &= !Has(state.on, key);
    }
    const unsigned mark = gate.secret || gate.barred || gate.price.any() ? 1U << i : 0;
    if (open) next.push_back({forward ? to : from, state.taken, state.on, state.passed | mark});
  }
  return next;
}

std::set<State> Play(const Puzzle& puzzle, std::set<State> seen, bool finds_secrets) {
  std::vector<State> pending(seen.begin(), seen.end());
  while (!pending.empty()) {
    const State state = pending.back();
    pending.pop_back();
    for (const State& next : Moves(puzzle, state, finds_secrets)) {
      if (seen.insert(next).second) pending.push_back(next);
    }
  }
  return seen;
}

bool AllCanLeave(const Puzzle& puzzle, const std::set<State>& states, bool finds_secrets) {
  std::multimap<State, State> before;
  std::set<State> safe;
  for (const State& state : states) {
    for (const State& next : Moves(puzzle, state, finds_secrets)) before.emplace(next, state);
    if (state.room == puzzle.exit) safe.insert(state);
  }
  for (std::vector<State> pending(safe.begin(), safe.end()); !pending.empty();) {
    auto [earlier, end] = before.equal_range(pending.back());
    for (pending.pop_back(); earlier != end; ++earlier) {
      if (safe.insert(earlier->second).second) pending.push_back(earlier->second);
    }
  }
  return safe.size() == states.size();
}

Kind BruteForce(const Puzzle& puzzle) {
  const std::set<State> states = Play(puzzle, {{}}, true);
  std::set<int> rooms;
  for (const State& state : states) rooms.insert(state.room);
  if (Count(rooms) < puzzle.rooms) return Kind::kUnreached;
  const bool can_lose =
      std::ranges::count(puzzle.keys, KeyKind::kSwitch, &PuzzleKey::kind) > 0 ||
      std::ranges::any_of(puzzle.links, [](const auto& link) { return link.gate.price.any(); });
  const bool safe = can_lose ? AllCanLeave(puzzle, states, true) &&
                                   AllCanLeave(puzzle, Play(puzzle, {{}}, false), false)
                             : AllCanLeave(puzzle, states, false);
  return safe ? Kind::kSound : Kind::kStuck;
}

Puzzle RandomPuzzle(Random& random) {
  Puzzle puzzle = {.rooms = random.Between(3, 7)};
  puzzle.exit = random.Between(1, puzzle.rooms - 1);
  for (int key = 0, keys = random.Between(0, 3); key < keys; ++key) {
    puzzle.keys.push_back({std::string(1, 'a' + key), kKeyKinds[random.Below(3)].value});
    for (int copies = random.Between(1, 2); copies > 0; --copies) {
      const int bound = random.Between(1, puzzle.rooms);
      puzzle.pickups.push_back({key, random.Below(bound)});
    }
  }
  for (int next = 1, links = puzzle.rooms + random.Between(0, 3); next < links; ++next) {
    const int to = next < puzzle.rooms ? next : random.Below(puzzle.rooms);
    const int from = random.Below(std::min(next, puzzle.rooms));
    if (from == to) continue;
    Gate gate;
    gate.drop = random.Chance(15);
    gate.secret = random.Chance(8);
    gate.barred = random.Chance(12);
    gate.opens = random.Chance(50) ? Heading::kForward : Heading::kBack;
    for (int key = 0; key < Count(puzzle.keys); ++key) {
      if (!random.Chance(25)) continue;
      if (puzzle.keys[key].kind == KeyKind::kSwitch && random.Chance(50)) {
        gate.shut_by.set(key);
      } else {
        puzzle.Require(key, gate);
      }
    }
    puzzle.links.push_back({from, to, gate});
  }
  return puzzle;
}

Finding Proved(const Puzzle& puzzle) {
  WorkMeter meter;
  return Prove(RegionMap(puzzle), meter);
}

TEST(Proof, AgreesWithBruteForceOnRandomPuzzles) {
  Random random(1);
  std::map<Kind, int> verdicts;
  int sound_by_search = 0;
  for (int trial = 0; trial < 6000; ++trial) {
    const Puzzle puzzle = RandomPuzzle(random);
    const Finding finding = Proved(puzzle);
    ASSERT_EQ(finding.kind, BruteForce(puzzle)) << "trial " << trial;
    ++verdicts[finding.kind];
    if (finding.kind == Kind::kSound && finding.states > 0) ++sound_by_search;
  }
  for (const Kind kind : {Kind::kSound, Kind::kUnreached, Kind::kStuck}) {
    EXPECT_GT(verdicts[kind], 600);
  }
  EXPECT_GT(sound_by_search, 600);
}

TEST(Tour, AgreesWithBruteForceOnRandomPuzzles) {
  Random random(2);
  std::map<int, int> outcomes;
  for (int trial = 0; trial < 2000; ++trial) {
    const Puzzle puzzle = RandomPuzzle(random);
    std::vector<Visit> visits;
    std::set<State> states = {{}};
    int made = 0;
    for (int stop = 0; stop < 3; ++stop) {
      visits.push_back({random.Below(puzzle.rooms)});
      states = Play(puzzle, states, true);
      std::erase_if(states, [&](const State& state) { return state.room != visits.back().room; });
      made += states.empty() ? 0 : 1;
    }
    WorkMeter meter;
    ASSERT_EQ(VisitInOrder(RegionMap(puzzle), visits, meter).stops_made, made) << "trial " << trial;
    ++outcomes[made];
  }
  for (int made = 0; made <= 3; ++made) EXPECT_GT(outcomes[made], 50);
}

std::string Explained(const Puzzle& puzzle) {
  const auto room = [](int index) { return "r" + std::to_string(index); };
  const auto link = [&](int index) {
    return room(puzzle.links[index].from) + "-" + room(puzzle.links[index].to);
  };
  const auto key = [&](int index) { return puzzle.keys[index].name; };
  return Explain(puzzle, Proved(puzzle), {room, link, key}).at(0);
}

TEST(Proof, ShowsTheLeverThatWasLeftTheWrongWay) {
  const Puzzle puzzle = {.rooms = 3,
                         .exit = 2,
                         .keys = {{"crystal", KeyKind::kSwitch}},
                         .links = {{0, 1, {.drop = true}}, {1, 2, {.shut_by = 1}}},
                         .pickups = {{0, 0}}};
  EXPECT_EQ(Explained(puzzle),
            "a party can be cut off from the exit: throw crystal; then take the drop of r0-r1; "
            "then no way leads out");
}

// Every door of the hub can be paid for, in any order.
Puzzle Hub(int doors) {
  Puzzle puzzle = {.rooms = doors + 1, .exit = doors, .keys = {{"small", KeyKind::kSpent}}};
  for (int door = 1; door <= doors; ++door) {
    puzzle.links.push_back({0, door, {.price = 1}});
    puzzle.pickups.push_back({0, 0});
  }
  return puzzle;
}

TEST(Proof, SaysSoWhenAPuzzleIsPastItsLimit) {
  EXPECT_EQ(Proved(Hub(8)).kind, Kind::kSound);
  Puzzle puzzle = Hub(200);
  const Finding finding = Proved(puzzle);
  EXPECT_EQ(finding.kind, Kind::kTooLarge);
  EXPECT_LT(finding.states, 2 * kMaxStates);
  puzzle.keys.resize(kMaxSwitches + 2, {"lever", KeyKind::kSwitch});
  EXPECT_THAT(Explained(puzzle), testing::HasSubstr("the limits are 8 switches"));
}

TEST(Proof, StopsSoonAfterItIsCancelled) {
  int questions = 0;
  WorkMeter meter([&] { return ++questions > 3; });
  const Puzzle puzzle = Hub(40);
  Prove(RegionMap(puzzle), meter);
  EXPECT_TRUE(meter.cancelled());
  EXPECT_LT(meter.steps(), 30'000);
}

}  // namespace
}  // namespace undercroft::gates
