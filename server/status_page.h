// /metrics, /healthz and /readyz over plain HTTP. Kubernetes' gRPC probe cannot do TLS.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "absl/status/statusor.h"
#include "common/net/address.h"

namespace undercroft {

class StatusPage {
 public:
  StatusPage(std::function<bool()> ready, std::function<std::string()> metrics);
  ~StatusPage();

  // Returns the address that it got.
  absl::StatusOr<Address> Listen(const Address& address);

 private:
  class Http;
  std::unique_ptr<Http> http_;
  std::thread thread_;
};

// OK if the /readyz of the server on this machine that listens at `address` says so.
absl::Status ProbeReadiness(const Address& address);

}  // namespace undercroft
