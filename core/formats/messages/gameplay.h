// Encounters and gameplay to and from their messages.
#pragma once

#include "absl/status/statusor.h"
#include "core/model/gameplay.h"
#include "undercroft/v1/gameplay.pb.h"

namespace undercroft {

// A message's enum keeps 0 for "unspecified".
template <typename Value, typename Enum>
Value ValueOf(Enum value) {
  return static_cast<Value>(static_cast<int>(value) + 1);
}

void ToMessage(const Encounter& encounter, v1::Encounter& message);
void ToMessage(const Gameplay& gameplay, v1::Gameplay& message);

// An unspecified enum value reads as the first: no fight, fog by room, used once. They fail with
// INVALID_ARGUMENT on a value that this release does not know, and on an effect with no kind.
absl::StatusOr<Encounter> FromMessage(const v1::Encounter& message);
absl::StatusOr<Gameplay> FromMessage(const v1::Gameplay& message);

}  // namespace undercroft
