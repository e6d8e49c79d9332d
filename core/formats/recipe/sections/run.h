// The keys under `run`. They are stated here, and read by run_keys.cc before any floor is compiled.
#pragma once

#include "absl/strings/string_view.h"
#include "core/formats/recipe/tree/field.h"
#include "core/formats/recipe/tree/fields.h"

namespace undercroft {

// Field::shared of an entry of `run.floors`.
inline constexpr absl::string_view kFloorDefinition = "floor";

// Adds `run` to the table that `top` is building, once that has every other section.
void StateRun(Fields& top, Field& table);

}  // namespace undercroft
