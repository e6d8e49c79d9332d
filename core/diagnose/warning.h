// Something that a recipe says, and its dungeons do not show.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace undercroft {

// The parts of a dotted key, such as {"locks", "count"}.
using KeyParts = std::vector<std::string>;

// Says which keys are worth a warning.
using KeyFilter = std::function<bool(const KeyParts&)>;

struct Warning {
  enum class Kind : uint8_t {
    kNeverUsed,  // No dungeon can have it.
    kNotSeen,    // None of those tried had it.
    kOverruled,  // A chance of 0 or 100 that some did not keep.
  };

  Kind kind = Kind::kNeverUsed;
  KeyParts key;
  std::string message;
  int floor = 1;  // Of a run.
};

}  // namespace undercroft
