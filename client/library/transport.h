// Carries calls to a service: over the network, or in this process.
#pragma once

#include <google/protobuf/message.h>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "client/library/options.h"

namespace undercroft {

// Thread-safe. `method` is a name in DungeonService, such as "Generate".
class Transport {
 public:
  using Message = google::protobuf::Message;

  virtual ~Transport() = default;

  virtual absl::Status Unary(absl::string_view method, const Message& request, Message& response,
                             const CallOptions& options) = 0;
  // `read` gets messages of the same type as `prototype`, until it returns false.
  virtual absl::Status Stream(absl::string_view method, const Message& request,
                              const Message& prototype,
                              absl::FunctionRef<bool(const Message&)> read,
                              const CallOptions& options) = 0;
  virtual absl::Status CheckHealth(const CallOptions& options) = 0;
};

}  // namespace undercroft
