// Recipe bytes as text.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/formats/recipe/tree/node.h"

namespace undercroft {

bool IsUtf8(absl::string_view bytes);

// Whether it starts with the byte order mark of UTF-16, as what PowerShell's `>` writes does.
bool IsUtf16(absl::string_view bytes);
// Such bytes as UTF-8, without the mark. Nothing if they are malformed.
std::optional<std::string> FromUtf16(absl::string_view bytes);

// UTF-8 with no byte order mark and plain line feeds, from UTF-8 or from UTF-16 that has a mark.
// Refuses anything else, control characters, and more than kMaxRecipeBytes.
absl::StatusOr<std::string> DecodeText(absl::string_view bytes, const Origin& file);

}  // namespace undercroft
