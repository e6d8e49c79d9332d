// /metrics, /healthz and /readyz over plain HTTP. Kubernetes' gRPC probe cannot do TLS.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "absl/status/statusor.h"
#include "common/net/address.h"

namespace httplib {
class Server;
}

namespace undercroft {

class StatusPage {
 public:
  StatusPage(std::function<bool()> ready, std::function<std::string()> metrics);
  ~StatusPage();

  // Returns the address that it got.
  absl::StatusOr<Address> Listen(Address address);

 private:
  std::unique_ptr<httplib::Server> http_;
  std::thread thread_;
};

// OK if the /readyz of the server on this machine that listens at `address` says so.
absl::Status ProbeReadiness(const Address& address);

}  // namespace undercroft
