// A recipe's flows as messages.
#pragma once

#include "core/formats/recipe/sections/flow_faults.h"
#include "core/recipe/recipe.h"
#include "undercroft/v1/recipe.pb.h"

namespace undercroft {

void FlowToMessage(const Recipe& recipe, const Flow& flow, v1::Flow& message);
void FaultToMessage(const Flow& flow, const FlowFault& fault, v1::FlowFault& message);

}  // namespace undercroft
