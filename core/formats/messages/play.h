// Actions, their outcomes, progress and player views to and from their messages.
#pragma once

#include "absl/status/statusor.h"
#include "core/play/action.h"
#include "core/play/delta.h"
#include "core/play/progress.h"
#include "core/play/view.h"
#include "undercroft/v1/play.pb.h"

namespace undercroft {

// Fails with INVALID_ARGUMENT where the request has no action, or its action no target.
absl::StatusOr<Action> ActionOf(const v1::EnterRoomRequest& request);

// Unchecked: EnterRoom and GetPlayerView check it against the dungeon.
Progress FromMessage(const v1::Progress& message);

// Each message must be empty. An outcome leaves the response's `progress` unset.
void ToMessage(const Progress& progress, v1::Progress& message);
void ToMessage(const Outcome& outcome, v1::EnterRoomResponse& message);
void ToMessage(const PlayerView& view, v1::PlayerView& message);
void ToMessage(const ViewDelta& delta, v1::ViewDelta& message);

}  // namespace undercroft
