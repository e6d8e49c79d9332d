// The folder whose recipes the page may open and save. Any program on this machine can make the
// page's calls, so nothing here hands out or replaces a file that is not a recipe.
#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace undercroft {

// Replaces a file all at once, or leaves it as it was.
using FileWriter = std::function<absl::Status(const std::string& path, absl::string_view bytes)>;

struct OpenRecipe {
  std::string id;    // The same for the same recipe, so that the page can find its draft again.
  std::string file;  // Its name in the folder; empty for a new recipe.
  std::string path;  // What errors call it.
  std::optional<std::string> text;  // Unset if the file is gone. For a new recipe, the starter.
};

// Thread-safe. A `file` is a name in the folder, or empty for the recipe that it was started on.
class RecipeFolder {
 public:
  // With a `start_path`, the folder is that file's. Otherwise it is the working directory, and the
  // workbench starts on a new recipe that extends `start_name`.
  RecipeFolder(std::string start_name, const std::string& start_path, FileWriter write);

  // The names of its recipe files, sorted.
  std::vector<std::string> List() const;

  absl::StatusOr<OpenRecipe> Open(const std::string& file);

  // The `recipe_yaml` for `text` in the place of `file`, with the files that `text` extends.
  absl::StatusOr<std::string> PackEdit(const std::string& file, const std::string& text);

  // Fails unless the file still holds `replaced`, or, where that is unset, does not exist.
  absl::Status Save(const std::string& file, const std::string& text,
                    const std::optional<std::string>& replaced);

 private:
  absl::StatusOr<std::string> PathOf(const std::string& file) const;
  // These refuse a file that is not a recipe. `mutex_` must be held.
  absl::StatusOr<std::string> Read(const std::string& path);
  absl::StatusOr<std::optional<std::string>> ReadIfPresent(const std::string& path);

  const std::string start_name_;
  const std::string start_file_;
  const std::filesystem::path folder_;
  const FileWriter write_;

  std::mutex mutex_;
  std::set<std::string> known_paths_;  // Once seen to be recipes, so now allowed any mistake.
};

}  // namespace undercroft
