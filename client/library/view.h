// What a game does with a player view: keep it up to date, and walk in it tile by tile.
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "core/base/geometry.h"
#include "undercroft/v1/play.pb.h"

namespace undercroft {

// Fails with FAILED_PRECONDITION if the delta is for another revision, as after one was lost, and
// with INVALID_ARGUMENT if it is malformed. The view is then unchanged.
absl::Status ApplyDelta(const v1::ViewDelta& delta, v1::PlayerView& view);

// Any tile may be asked about. The unknown is a space, and belongs to the room and the exit 0.
char GlyphAt(const v1::PlayerView& view, Point at);
int RoomAt(const v1::PlayerView& view, Point at);
int ExitAt(const v1::PlayerView& view, Point at);
const v1::Terrain* TerrainAt(const v1::PlayerView& view, Point at);  // Null for none.

enum class StepKind : uint8_t {
  kBlocked,  // Stay. If `exit` is set, its state says why.
  kWalk,     // Move, with no call.
  kEnter,    // Send `enter` with the tile as `view_position`, and move if it is accepted.
  kUnlock,   // Send `unlock` with `exit`. Stand where any ENTERED event says, or else ask again.
  kJump,     // Send `enter` with `exit` as `view_exit`, and stand where the ENTERED event says.
};

struct StepRuling {
  StepKind kind = StepKind::kBlocked;
  int exit = 0;  // The exit of the actor's room that the step concerns, or 0.
};

// What it takes for the actor to step from its tile to one of the four next to it. Entities block
// nothing here: that is for the game to decide.
StepRuling CheckStep(const v1::PlayerView& view, absl::string_view actor, Point from, Point to);

}  // namespace undercroft
