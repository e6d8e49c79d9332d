// How many links apart the rooms of a puzzle are, with every lock open.
#pragma once

#include <cstdint>

#include "core/base/adjacency.h"
#include "core/base/walk.h"
#include "core/gates/puzzle.h"

namespace undercroft::gates {

class Distances {
 public:
  // Each takes in the one before it.
  enum class By : uint8_t {
    kPlainWays,  // Those of a critical path: no secret, and no drop or bar from the wrong side.
    kSecrets,
    kAnyLink,
  };

  static constexpr int kNoRoom = -1;

  explicit Distances(const Puzzle& puzzle);

  // It keeps out of the room `avoided`, and goes no farther than `most` links. The result is valid
  // until the next call.
  const Walk<int>& From(int start, By ways, int avoided = kNoRoom, int most = kEndless);

  int Between(int from, int to, By ways = By::kPlainWays, int avoided = kNoRoom) {
    return From(from, ways, avoided).DistanceTo(to);
  }

 private:
  struct Way {
    int to = 0;
    By by = By::kPlainWays;
  };

  Walk<int> walk_;
  Adjacency<int, Way> ways_;
};

}  // namespace undercroft::gates
