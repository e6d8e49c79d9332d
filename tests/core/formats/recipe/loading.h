#pragma once

#include <string>
#include <vector>

#include "core/formats/recipe/load.h"
#include "tests/support/status.h"

namespace undercroft {

// Two lines that make the shared grammar a whole recipe. What is added starts on line 3.
inline std::string Small() { return "extends: base/grammar\npath: {steps: 12}\n"; }

inline LoadedRecipe Load(const std::string& text, const std::vector<std::string>& overrides = {}) {
  return OrFail(LoadRecipe({.text = text, .overrides = overrides}));
}

inline std::string FingerprintOf(const std::string& text,
                                 const std::vector<std::string>& overrides = {}) {
  return Load(text, overrides).recipe.fingerprint;
}

// The message of an INVALID_ARGUMENT.
inline std::string Refusal(const std::string& text,
                           const std::vector<std::string>& overrides = {}) {
  const absl::Status status = LoadRecipe({.text = text, .overrides = overrides}).status();
  return absl::IsInvalidArgument(status) ? MessageOf(status) : "(not refused)";
}

}  // namespace undercroft
