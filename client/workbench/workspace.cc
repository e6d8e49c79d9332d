#include "client/workbench/workspace.h"

#include <filesystem>

#include "absl/strings/substitute.h"
#include "core/base/status.h"
#include "core/formats/recipe/files.h"
#include "core/formats/recipe/load.h"

namespace undercroft {
namespace {

constexpr absl::string_view kStarter = R"(# What you write here is laid over the
# recipe that it extends.
extends: $0

# Take the # off some lines (Ctrl+/)
# and watch the map.

# path: {steps: 20}
# branches: {rooms: 30, loops: 6}
# locks: {count: 5}

# rules:
#   three_vaults:
#     rooms: {is: vault}
#     count: {min: 3, max: 3}
#   rest_before_the_miniboss:
#     rooms: {is: miniboss}
#     distance: {to: {is: shrine}, max: 2}
)";

// The recipe's own file first.
absl::StatusOr<std::vector<RecipeFile>> FilesOf(const std::string& recipe) {
  UC_ASSIGN_OR_RETURN(const RecipeSource source, RecipeFromArgument(recipe));
  if (!source.text.empty()) return Unpack(source.text, recipe);
  return std::vector<RecipeFile>{{"draft.yaml", absl::Substitute(kStarter, source.name)}};
}

}  // namespace

absl::StatusOr<Workspace> OpenWorkspace(const std::string& recipe) {
  UC_ASSIGN_OR_RETURN(const std::vector<RecipeFile> files, FilesOf(recipe));
  std::error_code no_file;
  const std::filesystem::path place = std::filesystem::canonical(recipe, no_file);
  return Workspace{no_file ? recipe : place.string(), files[0].path, files[0].text};
}

absl::StatusOr<std::string> PackEdit(const std::string& recipe, const std::string& text) {
  UC_ASSIGN_OR_RETURN(std::vector<RecipeFile> files, FilesOf(recipe));
  files[0].text = text;
  return Pack(files);
}

}  // namespace undercroft
