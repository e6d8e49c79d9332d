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

#include "server/rpc.h"

namespace undercroft {

class Health {
 public:
  // Answers a call of Check, or of Watch.
  void Serve(const std::shared_ptr<Rpc>& rpc, bool watch);

  bool ready() const { return ready_; }
  void StopBeingReady();
  // Watches end only so, or with their callers.
  void EndWatches();
  void ForgetGoneWatchers();

 private:
  struct Watcher {
    std::shared_ptr<Rpc> rpc;
    bool of_readiness;
  };

  void Watch(const std::shared_ptr<Rpc>& rpc, const std::string& name);

  std::atomic<bool> ready_ = true;
  std::mutex mutex_;
  std::vector<Watcher> watchers_;
  bool watches_ended_ = false;
};

}  // namespace undercroft
