// The files under recipes/, which the build embeds.
#pragma once

#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace undercroft {

struct BuiltInFile {
  absl::string_view path;  // Such as "base/grammar.yaml".
  absl::string_view text;
};

absl::Span<const BuiltInFile> BuiltInFiles();

}  // namespace undercroft
