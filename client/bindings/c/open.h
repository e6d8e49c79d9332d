// The options of undercroft_open.
#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/service/service.h"

namespace undercroft {

// An empty text gives the defaults. Fails with INVALID_ARGUMENT.
absl::StatusOr<std::unique_ptr<Service>> OpenService(absl::string_view options_json);

}  // namespace undercroft
