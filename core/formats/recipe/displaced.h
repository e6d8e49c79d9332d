// A flow that is the whole dungeon displaces the inherited keys that describe a generated one, and
// a user's map displaces a built-in landscape.
#pragma once

#include "core/formats/recipe/tree/node.h"

namespace undercroft {

// Before `layer` is merged over `base`: if it sets `path.flow`, sets those keys aside, and if it
// removes it, brings them back. What an override has set stays, so their order does not matter.
void MakeWayFor(const Node& layer, Node& base);

// After a merge: sets aside those that a built-in recipe brought in later than the flow, as in
// `extends: [my_flow.yaml, crypt]`.
void DisplaceBuiltIn(Node& base);

// Once all is merged: removes the built-in features, outline and chain that the user's map, layout
// or flow leaves no place for. A feature in which the user has set anything but its looks stays.
void DropBuiltInLandscape(Node& root);

}  // namespace undercroft
