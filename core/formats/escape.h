// Keeps users' text as text on a terminal and in markup.
#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

namespace undercroft {

// Removes the first character from `text`, which is UTF-8 and not empty, and returns it.
uint32_t TakeCodePoint(absl::string_view& text);

// `text`, which is UTF-8, with each character that acts instead of showing written as \u001b is:
// controls, the marks that reorder a line, and those that XML forbids.
std::string Visible(absl::string_view text);

// Visible(text), made safe as the content of an HTML or XML element or of a quoted attribute.
std::string EscapeMarkup(absl::string_view text);

}  // namespace undercroft
