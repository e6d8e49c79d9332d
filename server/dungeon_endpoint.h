// Takes one method's calls off the wire and into the service.
#pragma once

#include <atomic>

#include "server/exchange.h"
#include "server/log.h"
#include "server/metrics.h"
#include "server/pollers.h"
#include "server/security.h"
#include "server/service/methods.h"

namespace undercroft {

class DungeonEndpoint : public Endpoint {
 public:
  struct Shared {
    Service& service;
    const Security& security;
    const std::atomic<bool>& refusing;
    Pollers& pollers;
    Metrics& metrics;
    Log& log;
  };

  DungeonEndpoint(const Method& method, const Shared& shared) : method_(method), shared_(shared) {}

  absl::Status Accept(Exchange& exchange) override;
  void Serve(Exchange& exchange, grpc::ByteBuffer& request) override;
  void Finished(const Exchange& exchange, const absl::Status& status) override;

 private:
  absl::Status Run(Exchange& exchange, grpc::ByteBuffer& bytes, google::protobuf::Arena& arena);

  const Method& method_;
  const Shared shared_;
};

}  // namespace undercroft
