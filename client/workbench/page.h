// The workbench's page.
#pragma once

#include <map>
#include <string>

#include "absl/strings/string_view.h"

namespace undercroft {

// The text of each file, by name. Empty in a build without UNDERCROFT_WORKBENCH.
const std::map<std::string, absl::string_view>& PageFiles();

}  // namespace undercroft
