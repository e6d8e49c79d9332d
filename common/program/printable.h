// Makes anybody's text safe to show on a terminal.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace undercroft {

// The text on one line: control characters, line ends among them, become escapes such as \x1b.
std::string Printable(absl::string_view text);

// The same, but for line feeds, which stay.
std::string PrintableLines(absl::string_view text);

}  // namespace undercroft
