// Recipe files: reading them, and carrying several in one text.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/formats/recipe/tree/node.h"

namespace undercroft {

struct RecipeFile {
  std::string path;
  std::string text;
};

bool HasRecipeExtension(absl::string_view path);

Origin PathOrigin(absl::string_view path);

// The paths that `extends: reference` may mean in the file at `from`, likeliest first.
std::vector<std::string> PathsBeside(const std::string& from, const std::string& reference);

// A file's text, as DecodeText gives it.
absl::StatusOr<std::string> ReadText(const std::string& path);

// Several files as one text, the main one first.
std::string Pack(const std::vector<RecipeFile>& files);

// The files of a packed text. Any other text is one file, with the
// path `unpacked_name`.
absl::StatusOr<std::vector<RecipeFile>> Unpack(absl::string_view text,
                                               absl::string_view unpacked_name);

}  // namespace undercroft
