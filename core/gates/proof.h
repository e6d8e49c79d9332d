// Proves that every room of a puzzle can be reached, and that no order of play cuts a party off
// from the exit. A few walks settle most puzzles. The rest are searched, within the limits of
// roaming.h. What a cancelled proof returns means nothing.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "core/base/work_meter.h"
#include "core/gates/region_map.h"

namespace undercroft::gates {

struct Move {
  enum class Kind : uint8_t { kTake, kThrow, kUnbar, kFind, kSpend, kDrop };

  Kind kind = Kind::kTake;
  int index = 0;  // The pickup that is taken, the switch that is thrown, or else the link.
};

// A key that lies beyond a party's reach, and a lock at the edge of that reach that needs it.
struct KeyOutOfReach {
  int pickup = 0;
  int link = 0;
};

struct Finding {
  enum class Kind : uint8_t { kSound, kUnreached, kStuck, kTooLarge };

  Kind kind = Kind::kSound;
  std::vector<int> rooms;  // Those that no order of play reaches, or where a party ends up stuck.
  // kStuck: after these, the exit cannot be reached. A `thorough` party also takes every key and
  // lifts every bar that it can, before each move.
  std::vector<Move> moves;
  bool thorough = false;
  bool finds_no_secret = false;
  std::vector<KeyOutOfReach> keys;
  int64_t states = 0;  // The effort of the searches; 0 where none was needed.
};

// `order` may give pickups in an order that is thought to work. It can only save a search.
//
// With spent keys or switches, the party finds every secret or none. Without them it may also find
// some, and must then get out with no more.
Finding Prove(const RegionMap& map, WorkMeter& meter, absl::Span<const int> order = {});

// The same, with the entry in place of the exit.
Finding ProveWayBack(Puzzle puzzle, WorkMeter& meter);

// What to call the parts of a puzzle, by their numbers.
struct Wording {
  absl::FunctionRef<std::string(int)> room;
  absl::FunctionRef<std::string(int)> link;
  absl::FunctionRef<std::string(int)> key;
};

// Such as "spend small_key on link 12".
std::string MoveInWords(const Puzzle& puzzle, const Move& move, Wording words);

// The finding as sentences, the chief one first. A sound puzzle has none.
std::vector<std::string> Explain(const Puzzle& puzzle, const Finding& finding, Wording words);

// "the locks allow more ways to play than ...", for anything that passed a search's limit.
std::string ExplainTooLarge();

}  // namespace undercroft::gates
