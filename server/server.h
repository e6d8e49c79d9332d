// A running server: the service behind gRPC, with health, reflection, metrics and a log.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/config.h"

namespace undercroft {

class Server {
 public:
  // Fails with a message that names the cause: a bad recipe, a bad key, a port in use.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerConfig& config);

  // Drains: reports not ready, sends clients elsewhere after the drain delay, and waits for open
  // calls.
  virtual ~Server() = default;

  // With the ports that it really got. The second is empty if it serves no metrics.
  virtual std::string address() const = 0;
  virtual std::string metrics_address() const = 0;
};

}  // namespace undercroft
