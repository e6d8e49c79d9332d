// Keeps users' text as text on a terminal and in markup.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace undercroft {

// `text`, which is UTF-8, with each character that acts instead of showing written as \u001b is:
// controls, the marks that reorder a line, and those that XML forbids.
std::string Visible(absl::string_view text);

// Visible(text), made safe as the content of an HTML or XML element or of a quoted attribute.
std::string EscapeMarkup(absl::string_view text);

}  // namespace undercroft
