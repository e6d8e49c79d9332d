// The transport over gRPC.
#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "client/library/options.h"
#include "client/library/transport.h"

namespace undercroft {

absl::StatusOr<std::shared_ptr<Transport>> MakeNetworkTransport(const ClientOptions& options);

}  // namespace undercroft
