// Recognises a key that is written at the wrong depth.
#pragma once

#include "absl/status/status.h"
#include "core/formats/recipe/tree/field.h"
#include "core/formats/recipe/tree/node.h"

namespace undercroft {

// Refuses the first entry of one text that does not fit where it is, if it would fit further in or
// further out. Other mistakes are left for merging and validation to name.
absl::Status CheckIndentation(const Field& table, const Node& layer);

}  // namespace undercroft
