// Finds by trial the rules and settings with which a recipe fails a test. Each one that is named
// has its own evidence: a recipe that failed, and passed once that one was changed.
#pragma once

#include <optional>
#include <vector>

#include "core/diagnose/trial.h"
#include "core/formats/recipe/check/changes.h"
#include "core/formats/recipe/check/trials.h"
#include "core/formats/recipe/load.h"

namespace undercroft {

// Rules that fail the test by themselves, but not without any one of them. None where the recipe
// fails with no rules. `effort` is that of a failed search, and says which to try first.
// Nothing if the allowance runs out first.
std::optional<RuleSet> FindRules(const LoadedRecipe& loaded, const Effort& effort, Test test,
                                 Trials& trials);

// The settings that make the recipe pass, with only `rules`, when they are changed: those that the
// user wrote, and the counts. As it is, it must fail.
std::vector<KeyParts> FindSettings(const LoadedRecipe& loaded, const Node& built_in, RuleSet rules,
                                   Test test, Trials& trials);

}  // namespace undercroft
