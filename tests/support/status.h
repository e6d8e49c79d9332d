// Assertions on statuses.
#pragma once

#include <string>
#include <utility>

#include "absl/status/statusor.h"

namespace undercroft {

// Throws the status's text unless it is OK, which fails the running test.
void OrFail(const absl::Status& status);

template <typename T>
T OrFail(absl::StatusOr<T> result) {
  OrFail(result.status());
  return *std::move(result);
}

// The status's message, as GoogleMock's string matchers take it.
inline std::string MessageOf(const absl::Status& status) { return std::string(status.message()); }

}  // namespace undercroft
