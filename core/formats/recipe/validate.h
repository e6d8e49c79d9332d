// Checks a merged recipe against the table of fields.
#pragma once

#include "absl/status/statusor.h"
#include "core/formats/recipe/tree/field.h"
#include "core/formats/recipe/tree/names.h"
#include "core/formats/recipe/tree/node.h"

namespace undercroft {

// Checks types, limits, required keys and every use of a name, and returns the names declared.
// Numbers, flags and words are rewritten in their one standard spelling.
absl::StatusOr<NameTables> Validate(const Field& table, Node& root);

}  // namespace undercroft
