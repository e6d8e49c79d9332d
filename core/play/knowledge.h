// What follows from a party's progress. Moves and views both ask here, so that they agree.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "core/gates/gate.h"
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
  friend bool operator==(const InteractionResult&, const InteractionResult&) = default;
};

enum class ExitState : uint8_t { kOpen = 0, kLocked = 1, kBlocked = 2, kBarred = 3, kSealed = 4 };

// Whether the exit can be seen from its room. Every tile of a secret link passes for rock until it
// is found, so that no dead end gives it away.
inline bool Shows(const Playable& playable, const Progress& progress, ExitId exit) {
  const Link& link = playable.LinkOf(exit);
  return !link.secret || Has(progress.found_secrets, link.id);
}

// Whether the party has been through the link, or its locked door has been opened some other way.
bool BeenOpened(const Playable& playable, const Progress& progress, ExitId exit);

// Whether an exit that shows is known from end to end. Sight stops at a lock or a drop, until it
// has been opened or the fog has lifted from the cluster that it lies in.
bool SeenThrough(const Playable& playable, const Progress& progress, ExitId exit);

// Whether lifting the fog from an exit's room lifts it from the room beyond.
bool FogLiftsAlong(const Playable& playable, ExitId exit);

// What the party has picked up, been granted and thrown, less what it has paid.
Holdings HoldingsOf(const Playable& playable, const Progress& progress);

// Whether the party can take the exit. `keys` is that of its holdings, here and below.
ExitState StateOf(const Playable& playable, const Progress& progress, const KeySet& keys,
                  ExitId exit);

// The keys that a locked exit lacks, and then the switches that shut it.
std::vector<std::string> MissingAt(const Playable& playable, const Progress& progress,
                                   const KeySet& keys, ExitId exit);

// Whether it has been neither picked up nor removed.
bool StillThere(const Playable& playable, const Progress& progress, const Entity& entity);

// Null where the room has none, or its thing has been removed.
const Interaction* InteractionLeftIn(const Playable& playable, const Progress& progress,
                                     OwnerId room);

int StepsDone(const Playable& playable, const Progress& progress, absl::string_view quest);

// What trying the interaction would give. With no actor: one who has a charge and has not used it.
InteractionResult PreviewInteraction(const Playable& playable, const Progress& progress,
                                     const KeySet& keys, const Interaction& interaction,
                                     const Actor* actor);

}  // namespace undercroft
