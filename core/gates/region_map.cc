#include "core/gates/region_map.h"

#include "core/base/disjoint_sets.h"

namespace undercroft::gates {
namespace {

bool IsFree(const Gate& gate) { return !gate.IsLocked() && !gate.secret && !gate.drop; }

void AddRegions(RegionMap& map) {
  const Puzzle& puzzle = map.puzzle;
  DisjointSets joined(puzzle.rooms);
  for (const PuzzleLink& link : puzzle.links) {
    if (IsFree(link.gate)) joined.Join(link.from, link.to);
  }
  map.region_of.resize(puzzle.rooms);
  for (int room = 0; room < puzzle.rooms; ++room) {
    const int first = joined.Find(room);
    map.region_of[room] = first == room ? map.regions++ : map.region_of[first];
  }
  map.entry = map.region_of[puzzle.entry];
  map.exit = map.region_of[puzzle.exit];
}

void AddCrossings(RegionMap& map) {
  map.crossings.reserve(3 * static_cast<size_t>(map.regions));
  for (int link = 0; link < Count(map.puzzle.links); ++link) {
    const Gate& gate = map.puzzle.links[link].gate;
    if (IsFree(gate)) continue;
    const int from = map.region_of[map.puzzle.links[link].from];
    const int to = map.region_of[map.puzzle.links[link].to];
    map.crossings.push_back({link, Heading::kForward, from, to});
    if (!gate.drop) map.crossings.push_back({link, Heading::kBack, to, from});
    map.keys_on_gates += static_cast<int>((gate.needs | gate.price).count());
    map.has_one_way |= gate.drop && from != to;
    map.has_secret |= gate.secret;
    map.has_price |= gate.price.any();
  }
  map.crossings_from = {static_cast<size_t>(map.regions), [&](auto add) {
                          for (int index = 0; index < Count(map.crossings); ++index) {
                            add(map.crossings[index].from, index);
                          }
                        }};
}

void AddPickups(RegionMap& map) {
  const Puzzle& puzzle = map.puzzle;
  map.pickups_in = {static_cast<size_t>(map.regions), [&](auto add) {
                      for (int i = 0; i < Count(puzzle.pickups); ++i) add(map.RegionOfPickup(i), i);
                    }};
  map.pickups_of = {puzzle.keys.size(), [&](auto add) {
                      for (int i = 0; i < Count(puzzle.pickups); ++i) add(puzzle.pickups[i].key, i);
                    }};
  for (int key = 0; key < Count(puzzle.keys); ++key) {
    map.switches[key] = puzzle.keys[key].kind == KeyKind::kSwitch;
  }
}

}  // namespace

RegionMap::RegionMap(const Puzzle& source) : puzzle(source) {
  AddRegions(*this);
  AddCrossings(*this);
  AddPickups(*this);
}

}  // namespace undercroft::gates
