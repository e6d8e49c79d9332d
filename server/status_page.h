// /metrics, /healthz and /readyz over plain HTTP. Kubernetes' gRPC probe cannot do TLS.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "common/http/http.h"
#include "common/net/address.h"

namespace undercroft {

// Serves until the result is destroyed. A port of 0 in `address` becomes the one that it got.
absl::StatusOr<std::unique_ptr<HttpServer>> ServeStatusPage(
    Address& address, const std::function<bool()>& ready,
    const std::function<std::string()>& metrics);

// OK if the /readyz of the server on this machine that listens at `address` says so.
absl::Status ProbeReadiness(const Address& address);

}  // namespace undercroft
