// The recipe that the workbench was started on. Its file is only ever read.
#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace undercroft {

struct Workspace {
  std::string id;    // The same for the same recipe, so that the page can find its draft again.
  std::string path;  // What errors call it.
  std::string text;  // The file, or a new recipe that extends the named one.
};

// `recipe` is NAME|FILE, as on a command line.
absl::StatusOr<Workspace> OpenWorkspace(const std::string& recipe);

// The `recipe_yaml` for `text` in place of the workspace's own. It carries the files that the saved
// recipe extends.
absl::StatusOr<std::string> PackEdit(const std::string& recipe, const std::string& text);

}  // namespace undercroft
