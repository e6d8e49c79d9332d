// The calls of DungeonService, and the one way into them.
#pragma once

#include <google/protobuf/message.h>

#include <cstddef>
#include <string>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "server/service/call.h"

namespace undercroft {

struct Method {
  std::string name;  // Such as "Generate".
  Lane lane;
  const google::protobuf::Message* request;   // An empty one.
  const google::protobuf::Message* response;  // Likewise; null for a stream.
  absl::Status (*handle)(Call&, const google::protobuf::Message& request,
                         google::protobuf::Message* response);
};

// In the order of service.proto.
absl::Span<const Method> Methods();

// The first step of a call, before any work is spent on its request.
absl::Status Admit(const Method& method, size_t request_bytes, Call& call);

// After Admit and Call::AwaitWorker. `response` is an empty message for the handler to fill, or
// null for a stream. Every reply goes to the caller's Deliver. An error's text is at most 1 KiB.
absl::Status Handle(const Method& method, const google::protobuf::Message& request,
                    google::protobuf::Message* response, Call& call);

}  // namespace undercroft
