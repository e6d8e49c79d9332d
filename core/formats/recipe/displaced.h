// A flow that is the whole dungeon displaces the inherited keys that describe a generated one.
#pragma once

#include "core/formats/recipe/tree/node.h"

namespace undercroft {

// Before `layer` is merged over `base`: if it sets `path.flow`, sets those keys aside, and if it
// removes it, brings them back. What an override has set stays, so their order does not matter.
void MakeWayFor(const Node& layer, Node& base);

// After a merge: sets aside those that a built-in recipe brought in later than the flow, as in
// `extends: [my_flow.yaml, crypt]`.
void DisplaceBuiltIn(Node& base);

}  // namespace undercroft
