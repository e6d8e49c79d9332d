// The calls of DungeonService, and the one way into them.
#pragma once

#include <google/protobuf/message.h>

#include <functional>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "server/service/call.h"

namespace undercroft {

struct Method {
  absl::string_view name;                     // Such as "Generate".
  CallClass call_class;                       // As far as the method tells.
  const google::protobuf::Message* request;   // An empty one.
  const google::protobuf::Message* response;  // Likewise; null for a stream.
  std::function<absl::Status(Call&, const google::protobuf::Message&, google::protobuf::Message*)>
      handle;
};

// In the order of service.proto.
absl::Span<const Method> Methods();

// Null if there is none.
const Method* FindMethod(absl::string_view name);

// Makes one call, on this thread; several threads may do so at once. `response` is an empty message
// for the handler to fill, or null for a stream. Every reply goes to the caller's Deliver. An
// error's text is at most 2 KiB.
absl::Status Invoke(Service& service, Caller& caller, const Method& method,
                    const google::protobuf::Message& request, google::protobuf::Message* response);

}  // namespace undercroft
