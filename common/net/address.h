// HOST:PORT, as the server and its clients both read it.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace undercroft {

struct Address {
  std::string host;  // A name or an IP address, without brackets.
  int port = 0;

  // True only for "localhost" and loopback IP addresses: no other name is looked up.
  bool IsLoopback() const;
  std::string ToString() const;
};

// Takes "example.com:50051", "127.0.0.1:50051" or "[::1]:50051".
absl::StatusOr<Address> ParseAddress(absl::string_view text);

}  // namespace undercroft
