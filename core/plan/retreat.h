// Backtracking by a random number of moves, which gets out of a trap without searching all of it.
#pragma once

#include <algorithm>
#include <vector>

#include "core/plan/draft.h"

namespace undercroft {

// Extends a chain of moves from position 0 to `goal`. `advance(position, failures)` makes one move
// and returns the new position, or the same one if it is stuck; `failures` counts the dead ends met
// since the chain was last at its longest. Gives up, with everything undone, after `patience` such.
template <typename Advance>
bool ExtendChain(int goal, int patience, Random& random, Draft& draft, Advance advance) {
  // Two districts: a trap is never older than that.
  constexpr int kLongestRetreat = 40;
  // Most dead ends are left by taking back no more than this many moves.
  constexpr int kShortRetreat = 3;
  struct Frame {
    Draft::Mark mark;
    int position;
  };
  std::vector<Frame> frames;
  frames.reserve(goal + 1);
  int position = 0;
  int longest = 0;
  int failures = 0;
  while (position < goal) {
    const Frame frame = {draft.Here(), position};
    position = advance(position, failures);
    if (position > frame.position) {
      frames.push_back(frame);
      if (position > longest) failures = 0;
      longest = std::max(longest, position);
      continue;
    }
    const bool hopeless = ++failures > patience || draft.budget().spent();
    // Mostly short, and twice as long half as often, so that it neither thrashes nor drifts back.
    const int retreat =
        1 + random.Below(std::min(kShortRetreat * (failures & -failures), kLongestRetreat));
    if (!frames.empty()) {
      const int kept = hopeless ? 0 : std::max(0, Count(frames) - retreat);
      draft.Undo(frames[kept].mark);
      position = frames[kept].position;
      frames.resize(kept);
    }
    if (hopeless) return false;
  }
  return true;
}

}  // namespace undercroft
