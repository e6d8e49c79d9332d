// What a pass reports, as a message.
#pragma once

#include "core/generate/generate.h"
#include "undercroft/v1/generate.pb.h"

namespace undercroft {

// Sets all but the time.
void ToMessage(const PassReport& report, bool with_snapshots, v1::Pass& message);

}  // namespace undercroft
