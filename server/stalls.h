// Calls that wait on their peer: for a request to arrive, or for a reply to be read. They hold no
// thread and no worker, only memory, and this bounds how much and for how long.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>

#include "absl/container/flat_hash_map.h"

namespace undercroft {

class Droppable {
 public:
  virtual ~Droppable() = default;
  virtual void Drop() = 0;
};

// Thread-safe. It never calls Drop with its lock held.
class Stalls {
 public:
  using Clock = std::chrono::steady_clock;

  // What a waiting call costs with no bytes of its own.
  static constexpr size_t kCallBytes = 32 * 1024;

  explicit Stalls(size_t max_bytes) : max_bytes_(max_bytes) {}

  // Notes that a call holds `bytes` for its peer. `progressed` restarts its wait.
  void Hold(const std::shared_ptr<Droppable>& call, size_t bytes, bool progressed);
  void Release(const Droppable* call);

  // Drops the calls that have waited since before `oldest_allowed`, and then the longest waiting
  // until the others fit in the limit.
  void Trim(Clock::time_point oldest_allowed = Clock::time_point::min());

  size_t bytes() const;
  int64_t dropped() const;

 private:
  struct Wait {
    const Droppable* key;
    std::weak_ptr<Droppable> call;
    size_t bytes;
    Clock::time_point since;
  };

  void Erase(std::list<Wait>::iterator wait);

  const size_t max_bytes_;
  mutable std::mutex mutex_;
  std::list<Wait> waits_;  // The longest first.
  absl::flat_hash_map<const Droppable*, std::list<Wait>::iterator> index_;
  size_t bytes_ = 0;
  int64_t dropped_ = 0;
};

}  // namespace undercroft
