// What is wrong with a recipe, and where.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace undercroft {

struct RecipeProblem {
  std::string file;  // "recipe_yaml" for a text with no file; `override "a=1"` for an override.
  int line = 0;      // From 1; 0 where there is none.
  std::string key;   // Dotted, such as "path.steps"; empty for the text as a whole.
  std::string message;
};

// INVALID_ARGUMENT, reading "file:line: key: message".
absl::Status ToStatus(const RecipeProblem& problem);

// The parts of a status that ToStatus made; nothing for any other.
std::optional<RecipeProblem> ProblemOf(const absl::Status& status);

// A user's text for a message: cut short, with control characters escaped.
std::string Shown(absl::string_view text, size_t longest = 80);
// The same, in quotes.
std::string Quoted(absl::string_view text);

// `unknown <noun> "<name>"`, then the nearest of the known names or, if none is near, several.
std::string UnknownName(absl::string_view noun, absl::string_view name,
                        const std::vector<std::string>& known);

}  // namespace undercroft
