// Reads the small files that programs are given: keys, tokens, saved dungeons.
#pragma once

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"

namespace undercroft {

// Fails with INVALID_ARGUMENT, naming the path, if it cannot be read or is over `max_bytes`.
absl::StatusOr<std::string> ReadFile(const std::string& path, size_t max_bytes = 1 << 20);

// The text of `path` where that is set, or else of the environment variable UNDERCROFT_TOKEN, with
// no byte order mark or white space around it. Empty if neither is set; an empty one is an error.
absl::StatusOr<std::string> ReadTokenText(const std::string& path);

}  // namespace undercroft
