// The bytes that the library's fuzzer is given, as a call: "0Generate\n{...}".
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

namespace undercroft {

struct LibraryInput {
  LibraryInput(const uint8_t* data, size_t size) {
    const absl::string_view bytes(reinterpret_cast<const char*>(data), size);
    if (bytes.empty()) return;
    encoding = bytes[0] - '0';
    const absl::string_view rest = bytes.substr(1);
    const size_t line_end = rest.find('\n');
    method = std::string(rest.substr(0, line_end));
    if (line_end != absl::string_view::npos) request = rest.substr(line_end + 1);
  }

  int encoding = 0;
  std::string method;
  absl::string_view request;
};

}  // namespace undercroft
