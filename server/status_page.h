// /metrics, /healthz and /readyz over plain HTTP. Kubernetes' gRPC probe cannot do TLS.
#pragma once

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "common/http/http.h"
#include "common/net/address.h"

namespace undercroft {

class StatusPage {
 public:
  StatusPage(std::function<bool()> ready, std::function<std::string()> metrics);

  // Returns the address that it got.
  absl::StatusOr<Address> Listen(const Address& address);

 private:
  void Serve(HttpConnection& connection) const;

  const std::function<bool()> ready_;
  const std::function<std::string()> metrics_;
  HttpServer http_;
};

// OK if the /readyz of the server on this machine that listens at `address` says so.
absl::Status ProbeReadiness(const Address& address);

}  // namespace undercroft
