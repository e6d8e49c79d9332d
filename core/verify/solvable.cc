// Guarantee 5: every room can be reached, and no order of play cuts a party off from the exit
// or, on a floor of a run, from the entry.

#include <optional>
#include <string>
#include <vector>

#include "core/gates/proof.h"
#include "core/gates/quick_proof.h"
#include "core/verify/checks.h"

namespace undercroft::verification {
namespace {

// Only a declared key may lie in several places.
void CheckCopies(const Dungeon& dungeon, const Puzzle& puzzle, const KeySet& declared,
                 FaultList& faults) {
  std::vector<int> first_ids(puzzle.keys.size());
  for (const Entity& entity : dungeon.entities) {
    if (entity.category != Category::kKey) continue;
    const int key = puzzle.FindKey(entity.name);
    if (first_ids[key] == 0) {
      first_ids[key] = entity.id;
    } else if (!declared[key]) {
      faults.Add("entities %d and %d are both the key %s", first_ids[key], entity.id,
                 Quoted(entity.name));
    }
  }
}

void CheckNamesOnLink(const Dungeon& dungeon, const Puzzle& puzzle, const Link& link,
                      FaultList& faults) {
  KeySet needed;
  for (const std::string& name : link.keys) {
    const int key = puzzle.FindKey(name);
    if (key == kNoKey) {
      faults.Add("%s needs the key %s, which is nowhere", Owner(dungeon, link.id), Quoted(name));
      continue;
    }
    if (needed[key] && puzzle.keys[key].kind == KeyKind::kSpent) {
      faults.Add("%s lists the spent key %s twice, but a door takes one copy",
                 Owner(dungeon, link.id), Quoted(name));
    }
    needed.set(key);
  }
  for (const std::string& name : link.shut_by) {
    const int key = puzzle.FindKey(name);
    if (key == kNoKey || puzzle.keys[key].kind != KeyKind::kSwitch) {
      faults.Add("%s is shut by %s, which is no switch with a lever", Owner(dungeon, link.id),
                 Quoted(name));
    } else if (needed[key]) {
      faults.Add("%s can never be passed: it needs the switch %s both on and off",
                 Owner(dungeon, link.id), Quoted(name));
    }
  }
  if (link.kind == LinkKind::kDrop && link.opens_from == link.to_room) {
    faults.Add("%s can never be passed: it opens from the foot of its drop",
               Owner(dungeon, link.id));
  }
}

// A declared key need not be the only way to anything.
void CheckKeysMatter(const KeySet& declared, gates::RegionWalk& walk, WorkMeter& meter,
                     FaultList& faults) {
  const gates::RegionMap& map = walk.map();
  KeySet has_lock;
  for (const gates::Crossing& crossing : map.crossings) {
    const Gate& gate = map.GateOf(crossing);
    has_lock |= gate.needs | gate.price | gate.shut_by;
  }
  KeySet matters = declared & has_lock;
  for (const gates::Gains& gains : FindCertainGains(walk, meter)) matters |= gains.keys;
  for (int key = 0; key < Count(map.puzzle.keys); ++key) {
    if (matters[key]) continue;
    faults.Add("the key %s %s", Quoted(map.puzzle.keys[key].name),
               has_lock[key] ? "guards no room: all can be reached without it" : "has no lock");
  }
}

}  // namespace

void CheckSolvable(const Dungeon& dungeon, Ends ends, WorkMeter& meter, FaultList faults) {
  Puzzle puzzle = PuzzleOf(dungeon);
  puzzle.entry = ends.entry - 1;
  puzzle.exit = ends.exit - 1;
  KeySet declared;
  for (const DeclaredKey& each : dungeon.keys) {
    if (const int key = puzzle.FindKey(each.name); key != kNoKey) declared.set(key);
  }
  CheckCopies(dungeon, puzzle, declared, faults);
  for (const Link& link : dungeon.links) CheckNamesOnLink(dungeon, puzzle, link, faults);

  const gates::RegionMap map(puzzle);
  const std::optional<std::vector<int>> order = ReadSolution(dungeon, map, declared, faults);
  const gates::Finding finding = Prove(map, meter, order.value_or(std::vector<int>()));
  if (meter.cancelled()) return;
  const auto room = [&](int index) { return Owner(dungeon, dungeon.rooms[index].id); };
  const auto link = [&](int index) { return Owner(dungeon, dungeon.links[index].id); };
  const auto key = [&](int index) { return Quoted(puzzle.keys[index].name); };
  for (const std::string& sentence : Explain(puzzle, finding, {room, link, key})) {
    faults.Add("%s", sentence);
  }
  using Kind = gates::Finding::Kind;
  if (finding.kind == Kind::kUnreached || finding.kind == Kind::kTooLarge) return;
  // Where no step is one-way and nothing is lost, a party can go back as it came.
  if (dungeon.floor != 0 && finding.kind == Kind::kSound &&
      (map.has_one_way || !map.only_gains())) {
    const gates::Finding back = gates::ProveWayBack(puzzle, meter);
    if (back.kind == Kind::kTooLarge) faults.Add("%s", gates::ExplainTooLarge());
    if (back.kind == Kind::kStuck && !back.rooms.empty()) {
      faults.Add("a party in %s can be cut off from the entry, and so from the floor above",
                 room(back.rooms.front()));
    }
  }

  gates::RegionWalk walk(map);
  CheckKeysMatter(declared, walk, meter, faults);
  if (order) CheckSolution(dungeon, *order, walk, meter, faults);
  CheckQuests(dungeon, walk, meter, faults);
}

}  // namespace undercroft::verification
