// The server's log: one JSON object to a line, on stderr. It never holds a seed, a token or any
// other text of a caller's, and a reader that stalls loses lines rather than slowing calls.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace undercroft {

struct CallRecord {
  uint64_t id = 0;
  absl::string_view method;
  std::string peer;
  absl::StatusCode code = absl::StatusCode::kOk;
  std::chrono::nanoseconds time{0};
  size_t request_bytes = 0;
  size_t reply_bytes = 0;
};

// As the log and the x-request-id trailer show it.
std::string RequestIdText(uint64_t id);

class Log {
 public:
  using Fields = std::initializer_list<std::pair<absl::string_view, absl::string_view>>;

  // `level` is one of spdlog's names.
  explicit Log(const std::string& level);
  ~Log();

  void Info(absl::string_view event, Fields fields = {});
  void Warning(absl::string_view event, Fields fields = {});
  void Call(const CallRecord& call);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace undercroft
