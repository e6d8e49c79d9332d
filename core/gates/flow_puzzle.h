// A flow as a puzzle.
#pragma once

#include <vector>

#include "core/gates/puzzle.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Rooms, links and keys have the numbers that they have in the flow. The rooms of its stretches
// follow, and so do their links, but for the first of each.
struct FlowPuzzle {
  Puzzle puzzle;
  std::vector<int> link_of;  // By the puzzle's link: the flow's link that it is a part of.
};

// Each stretch has the length at that `end` of its range.
FlowPuzzle PuzzleWithStretches(const Recipe& recipe, const Flow& flow, int Bounds::* end);

// With the longest stretches.
Puzzle PuzzleOf(const Recipe& recipe, const Flow& flow);

KeyKind KindOf(const Recipe& recipe, const FlowKey& key);

// Whether the link needs that key of its flow, or is shut by it.
bool Bars(int key, const FlowLink& link);
int DoorsOf(const Flow& flow, int key);
int CopiesOf(const Flow& flow, int key);

}  // namespace undercroft
