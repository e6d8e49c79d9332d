// Takes the place of the bundled page in a build without UNDERCROFT_WORKBENCH.
#include "client/workbench/page.h"

const std::map<std::string, absl::string_view>& undercroft::PageFiles() {
  static const auto& files = *new std::map<std::string, absl::string_view>;
  return files;
}
