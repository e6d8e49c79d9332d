// The changes to a recipe's settings that are worth trying, as overrides.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/base/work_meter.h"
#include "core/diagnose/warning.h"
#include "core/formats/recipe/load.h"
#include "core/formats/recipe/tree/node.h"

namespace undercroft {

using Overrides = std::vector<std::string>;

// What takes `key`, and all under it, back to what `built_in` says. Empty if it says the same.
Overrides Reverting(const Node& written, const Node& built_in, const KeyParts& key);

// The keys under `key` that can be reverted one by one. For the recipe as a whole they are its
// sections but the rules, with those first that most often stop a search.
std::vector<KeyParts> KeysUnder(const Node& written, const Node& built_in, const KeyParts& key);

// The counts that are suspects even where they are inherited.
std::vector<KeyParts> CountKeys();

// For one of those, more or fewer. For a side of the map, ever larger maps. Otherwise
// none.
std::vector<Overrides> Resizings(const Node& written, const KeyParts& key);

// Fails with INVALID_ARGUMENT where the result is no valid recipe, or with CANCELLED.
absl::StatusOr<LoadedRecipe> Changed(const LoadedRecipe& loaded, const Overrides& overrides,
                                     WorkMeter& meter);

}  // namespace undercroft
