#include "core/gates/flow_puzzle.h"

#include <algorithm>
#include <utility>

namespace undercroft {
namespace {

Gate GateOf(const FlowLink& link, const Puzzle& puzzle) {
  Gate gate = {.barred = link.opens_from.has_value(),
               .opens = link.opens_from == link.to ? Heading::kBack : Heading::kForward,
               .drop = link.kind == LinkKind::kDrop,
               .secret = link.secret};
  for (const int key : link.keys) puzzle.Require(key, gate);
  for (const int key : link.shut_by) gate.shut_by.set(key);
  return gate;
}

// Puts a new room at the far end of a link, and returns the link that leads on from it.
int Lengthen(int link, FlowPuzzle& drawn) {
  Puzzle& puzzle = drawn.puzzle;
  const int room = puzzle.rooms++;
  PuzzleLink onward = {room, std::exchange(puzzle.links[link].to, room)};
  if (Gate& gate = puzzle.links[link].gate; gate.opens == Heading::kBack) {
    onward.gate.barred = std::exchange(gate.barred, false);
    onward.gate.opens = std::exchange(gate.opens, Heading::kForward);
  }
  puzzle.links.push_back(onward);
  drawn.link_of.push_back(drawn.link_of[link]);
  return Count(puzzle.links) - 1;
}

}  // namespace

FlowPuzzle PuzzleWithStretches(const Recipe& recipe, const Flow& flow, int Bounds::* end) {
  FlowPuzzle drawn = {{.rooms = Count(flow.rooms), .entry = flow.first, .exit = flow.last}};
  Puzzle& puzzle = drawn.puzzle;
  for (const FlowKey& key : flow.keys) puzzle.keys.push_back({key.name, KindOf(recipe, key)});
  for (int room = 0; room < Count(flow.rooms); ++room) {
    for (const int key : flow.rooms[room].holds) puzzle.pickups.push_back({key, room});
  }
  for (const FlowLink& link : flow.links) {
    drawn.link_of.push_back(Count(puzzle.links));
    puzzle.links.push_back({link.from, link.to, GateOf(link, puzzle)});
  }
  for (int index = 0; index < Count(flow.links); ++index) {
    const std::optional<Stretch>& stretch = flow.links[index].through;
    int last = index;
    for (int room = 0; stretch && room < stretch->rooms.*end; ++room) last = Lengthen(last, drawn);
  }
  return drawn;
}

Puzzle PuzzleOf(const Recipe& recipe, const Flow& flow) {
  return PuzzleWithStretches(recipe, flow, &Bounds::max).puzzle;
}

KeyKind KindOf(const Recipe& recipe, const FlowKey& key) {
  return key.declared ? recipe.keys[*key.declared].kind : KeyKind::kKept;
}

bool Bars(int key, const FlowLink& link) {
  return std::ranges::count(link.keys, key) + std::ranges::count(link.shut_by, key) > 0;
}

int CopiesOf(const Flow& flow, int key) {
  int copies = 0;
  for (const FlowRoom& room : flow.rooms) {
    copies += static_cast<int>(std::ranges::count(room.holds, key));
  }
  return copies;
}

int DoorsOf(const Flow& flow, int key) {
  return static_cast<int>(
      std::ranges::count_if(flow.links, [&](const FlowLink& link) { return Bars(key, link); }));
}

}  // namespace undercroft
