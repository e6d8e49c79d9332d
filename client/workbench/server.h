// Serves the workbench to a browser on this machine.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "client/library/client.h"
#include "client/workbench/recipe_folder.h"

namespace undercroft {

struct WorkbenchOptions {
  std::string recipe = "crypt";  // NAME|FILE.
  // A browser keeps drafts by port, so the usual one is fixed. 0 takes any that is free.
  int port = 8650;
  FileWriter write_file;
};

// Calls `ready` with the page's address once it listens, and then serves until the process ends.
absl::Status ServeWorkbench(const Client& client, const WorkbenchOptions& options,
                            absl::FunctionRef<absl::Status(const std::string& url)> ready);

}  // namespace undercroft
