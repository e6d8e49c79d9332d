// What follows from a party's progress. Moves and views both ask here, so that they agree.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "core/play/playable.h"
#include "core/play/progress.h"

namespace undercroft {

// Each value in a message is one more than here.
enum class InteractionOutcome : uint8_t {
  kDone = 0,
  kUsedUp = 1,
  kTooEarly = 2,
  kNeedsItems = 3,
  kNoCharge = 4,
};

struct InteractionResult {
  InteractionOutcome outcome = InteractionOutcome::kDone;
  std::vector<std::string> missing;
};

// Whether the exit can be seen from its room. Every tile of a secret link passes for rock until it
// is found, so that no dead end gives it away.
bool Shows(const Playable& playable, const Progress& progress, ExitId exit);

// Whether an exit that shows is known from end to end. Sight stops at a lock or a drop, until the
// party has been through it or the fog has lifted from the cluster that it lies in.
bool SeenThrough(const Playable& playable, const Progress& progress, ExitId exit);

// Whether lifting the fog from an exit's room lifts it from the room beyond.
bool FogLiftsAlong(const Playable& playable, ExitId exit);

// Those of the keys and items that the party does not hold.
std::vector<std::string> Missing(const Playable& playable, const Progress& progress,
                                 const std::vector<std::string>& names);

int StepsDone(const Playable& playable, const Progress& progress, absl::string_view quest);

// What trying the interaction would give. With no actor: one who has a charge and has not used it.
InteractionResult PreviewInteraction(const Playable& playable, const Progress& progress,
                                     const Interaction& interaction, const Actor* actor);

}  // namespace undercroft
