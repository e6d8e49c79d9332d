// No way to the exit is shorter than the critical path, but through a secret that a flow drew.
#pragma once

#include "absl/functional/function_ref.h"
#include "core/model/dungeon.h"
#include "core/model/room_graph.h"
#include "core/verify/fault_list.h"

namespace undercroft::verification {

// A secret link is excused if either of its rooms `draws_secret`. The path must be one that can be
// walked.
void CheckNoShortcut(const Dungeon& dungeon, const RoomGraph& graph,
                     absl::FunctionRef<bool(const Room&)> draws_secret, FaultList& faults);

}  // namespace undercroft::verification
