// Says why a recipe gives no dungeon, on some seeds or on all, and what would help.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/diagnose/prove.h"
#include "core/formats/recipe/check/changes.h"
#include "core/formats/recipe/check/parts.h"
#include "core/formats/recipe/check/trials.h"
#include "core/formats/recipe/load.h"

namespace undercroft {

// A change is offered only if each of the seeds "1" to this gave a dungeon with it.
inline constexpr int kSeedsForAChange = 10;

struct Explanation {
  bool proved = false;
  Conflict conflict;               // Empty where the trials found nothing.
  std::vector<RecipePart> causes;  // The same rules and settings, the recipe's own first.
  std::vector<Overrides> changes;  // Any one of them helps.
  std::string text;                // The causes and the changes, as lines with no last line feed.
};

struct ExplainOptions {
  Observer* observer = nullptr;
  TestCache cache;
  bool generate = true;  // Otherwise only a proof is looked for, and no change.
};

// It depends on the recipe alone, and on no seed or clock. Its work is bounded, and is usually that
// of a few searches that fail. Fails only with CANCELLED.
absl::StatusOr<Explanation> Explain(const LoadedRecipe& loaded, const ExplainOptions& options = {});

}  // namespace undercroft
