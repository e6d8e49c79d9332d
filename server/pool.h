// Decides which calls are taken on, and runs them.
//
// Ordinary calls wait in one bounded queue for workers of their own, so nothing else can starve
// them. Any other call has a thread to itself, and those threads take turns at being one of the
// slow workers: in a plain queue, one long call would hold up all that came after it.
#pragma once

#include <array>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <future>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "server/service/caller.h"
#include "server/turns.h"

namespace undercroft {

struct PoolOptions {
  int workers = 1;
  int slow_workers = 1;
  int queue = 128;      // Ordinary calls that may wait for a worker.
  int slow_queue = 16;  // Irregular calls that may wait, and likewise heavy ones.
  int bulk_calls = 8;   // Bulk calls that may be under way.

  // The CPU time after which an ordinary call becomes irregular: several usual dungeons.
  std::chrono::microseconds ordinary_time{5'000};
  // The turn of a heavy or bulk call: long beside a change of threads, and too short to notice.
  std::chrono::microseconds turn{10'000};
  // That of an irregular call, which so gets most of a worker. It is enough to compile a recipe and
  // make a dungeon, so a call that was ordinary becomes heavy after one.
  std::chrono::microseconds irregular_turn{30'000};
  // The CPU time after which an export becomes heavy: about twice that of a usual PNG.
  std::chrono::microseconds export_time{500'000};
  // See Turns. It is the longest that work is meant to go without a checkpoint.
  std::chrono::microseconds overdue{50'000};
};

// A call, as the pool sees it.
class Job {
 public:
  virtual ~Job() = default;

  // Does the work. `caller` passes the replies on to Deliver.
  virtual absl::Status Run(Caller& caller) = 0;
  virtual absl::Status Deliver(const google::protobuf::Message& reply) = 0;
  // As Caller::Checkpoint, but it never waits, and is asked from several threads.
  virtual absl::Status Interrupted() const = 0;
  // As Caller::TimeLeft.
  virtual std::chrono::nanoseconds TimeLeft() const { return std::chrono::nanoseconds::max(); }
  // Names the connection that it came by.
  virtual std::string Peer() const = 0;
  // Once, when the call's place in the pool is free again.
  virtual void Finish(const absl::Status& status) = 0;
};

// Thread-safe.
class Pool {
 public:
  explicit Pool(const PoolOptions& options);
  // Waits for the jobs that it has.
  ~Pool();

  // Finishes the job with UNAVAILABLE if its class is full. Only in a flood does it ever wait.
  void Submit(CallClass call_class, const std::shared_ptr<Job>& job);

  const PoolOptions& options() const { return options_; }
  // Calls that are working or waiting, by class.
  std::array<int, kCallClassNames.size()> admitted() const;
  int waiting_ordinary() const;
  int waiting_slow() const { return turns_.waiting(); }

 private:
  class Worker;

  // These five with the mutex held.
  bool HasDrained() const;
  absl::Status CheckRoom(CallClass call_class, const Job& job, bool was_ordinary) const;
  void Enter(CallClass call_class, const Job& job);
  void Leave(CallClass call_class, const Job& job);
  absl::Status StartThread(std::function<void()> body);

  absl::Status Move(const Job& job, CallClass from, CallClass to);
  void ServeOrdinary();
  // Returns the class that the job ended in.
  CallClass Run(CallClass call_class, Job& job);

  const PoolOptions options_;
  Turns turns_;
  mutable std::mutex mutex_;
  std::condition_variable queued_;
  std::condition_variable drained_;
  std::deque<std::shared_ptr<Job>> queue_;
  std::array<int, kCallClassNames.size()> admitted_ = {};
  std::multiset<std::string> irregular_peers_;  // One for each irregular call.
  std::vector<std::future<void>> threads_;
  bool stopping_ = false;
};

}  // namespace undercroft
