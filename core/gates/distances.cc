#include "core/gates/distances.h"

namespace undercroft::gates {
namespace {

Distances::By NeedOf(const Gate& gate, Heading heading) {
  if ((gate.drop && heading == Heading::kBack) || (gate.barred && heading != gate.opens)) {
    return Distances::By::kAnyLink;
  }
  return gate.secret ? Distances::By::kSecrets : Distances::By::kPlainWays;
}

}  // namespace

Distances::Distances(const Puzzle& puzzle)
    : walk_(puzzle.rooms), ways_(puzzle.rooms, [&](auto add) {
        for (const PuzzleLink& link : puzzle.links) {
          add(link.from, Way{link.to, NeedOf(link.gate, Heading::kForward)});
          add(link.to, Way{link.from, NeedOf(link.gate, Heading::kBack)});
        }
      }) {}

const Walk<int>& Distances::From(int start, By ways, int avoided, int most) {
  walk_.Restart();
  walk_.Reach(start);
  walk_.Run([&](int room) {
    if (walk_.DistanceTo(room) == most) return;
    for (const Way& way : ways_[room]) {
      if (way.by <= ways && way.to != avoided) walk_.Reach(way.to);
    }
  });
  return walk_;
}

}  // namespace undercroft::gates
