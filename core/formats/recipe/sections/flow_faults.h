// Why a flow that is well formed still cannot be a dungeon.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/work_meter.h"
#include "core/recipe/recipe.h"

namespace undercroft {

// Rooms and links are places in Flow::rooms and Flow::links.
struct FlowMove {
  std::string text;  // Such as "spend small_key on hub-cellar".
  int room = -1;     // Where a key is taken, or the first room with that lever.
  int link = -1;     // The gate that is passed.
};

struct FlowFault {
  enum class Kind : uint8_t {
    kNotPlanar,  // Two of `links`, which join `rooms`, must cross.
    kUnreached,  // No order of play reaches `rooms`, or the stretches of `links`.
    kStuck,      // After `moves`, which pass `links`, no way leads out of `rooms`.
    kTooLarge,   // There are too many orders of play to prove.
    kAvoidable,  // There is a way round the room that bars the way, or the lock of a flow's own
                 // key.
  };

  Kind kind = Kind::kNotPlanar;
  std::string message;
  std::vector<int> rooms;
  std::vector<int> links;
  std::vector<FlowMove> moves;
};

// The states that the proofs of one recipe's flows have searched.
struct ProofEffort {
  int64_t total = 0;
  int64_t largest = 0;
};

// The verdict holds whatever lengths the stretches roll. Its effort is bounded by the limits of
// core/gates/roaming.h. The flows that share an `effort` have a limit together, too.
std::optional<FlowFault> FindFault(const Recipe& recipe, const Flow& flow, ProofEffort& effort,
                                   WorkMeter& meter);

}  // namespace undercroft
