// A running server: the service behind gRPC, with health, reflection, metrics and a log.
#pragma once

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "common/net/address.h"
#include "server/config.h"

namespace undercroft {

// Starts a server, and calls `wait` with the address that it really got. When that returns, it
// drains: it reports not ready, sends clients elsewhere after the drain delay, and waits for open
// calls. Fails with a message that names the cause: a bad recipe, a bad key, a port in use.
absl::Status RunServer(const ServerConfig& config, absl::FunctionRef<void(const Address&)> wait);

}  // namespace undercroft
