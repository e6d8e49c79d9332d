// The standard gRPC health service. It needs no credentials and never waits for a worker.
//
// "liveness" is SERVING for as long as the process answers. "", "readiness" and
// "undercroft.v1.DungeonService" are SERVING until the server starts to drain.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "server/exchange.h"

namespace undercroft {

class Health {
 public:
  Routes& routes() { return routes_; }
  std::vector<Exchange::Route> AllRoutes();

  bool ready() const { return ready_; }
  void StopBeingReady();
  // Watches end only so, or with their callers.
  void EndWatches();
  void ForgetGoneWatchers();

 private:
  class Method : public Endpoint {
   public:
    Method(Health& health, bool watches) : health_(health), watches_(watches) {}
    absl::Status Accept(Exchange& /*exchange*/) override { return absl::OkStatus(); }
    void Serve(Exchange& exchange, grpc::ByteBuffer& request) override;
    void Finished(const Exchange& /*exchange*/, const absl::Status& /*status*/) override {}

   private:
    Health& health_;
    const bool watches_;
  };
  struct Watcher {
    std::shared_ptr<Exchange> exchange;
    bool of_readiness;
  };

  void Watch(Exchange& exchange, const std::string& name);

  Routes routes_{"grpc.health.v1.Health", {"Check", "Watch"}};
  Method check_{*this, false};
  Method watch_{*this, true};
  std::atomic<bool> ready_ = true;
  std::mutex mutex_;
  std::vector<Watcher> watchers_;
  bool watches_ended_ = false;
};

}  // namespace undercroft
