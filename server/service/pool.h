// Decides which calls are taken on, and which of them may use a CPU now.
//
// A call runs on the thread that brought it: handing it to another would cost a good part of what a
// dungeon does. The pool bounds how many work at once. Ordinary calls have workers of their own, so
// nothing else can starve them. All other work shares the slow workers, in turns.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <optional>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "server/service/turnstile.h"

namespace undercroft {

// Each lane has a queue of its own, so a flood in one gets no call in another refused.
enum class Lane {
  kOrdinary,
  kIrregular,  // A recipe must be compiled first, or an ordinary call has run long.
  kHeavy,      // Known to be costly: huge dungeons, hopeless recipes, exports, large requests.
  kBulk,       // Many seeds in one call.
};
inline constexpr std::array<absl::string_view, 4> kLaneNames = {"ordinary", "irregular", "heavy",
                                                                "bulk"};

struct PoolOptions {
  int workers = 1;
  int slow_workers = 1;
  int queue = 128;      // Ordinary calls that may wait for a worker.
  int slow_queue = 16;  // Irregular calls that may wait, and likewise heavy ones.
  int bulk_calls = 8;   // Bulk calls that may be under way.
  // The CPU time after which an ordinary call moves to the irregular lane.
  std::chrono::microseconds ordinary_allowance{5'000};
  // The time after which a slow worker goes to the next call that waits.
  std::chrono::microseconds turn{10'000};
};

// Says whether work is still wanted. It is asked from several threads.
class Interruption {
 public:
  virtual ~Interruption() = default;
  // OK, or the status that the call is to end with. Once it has failed, it always does.
  virtual absl::Status Interrupted() const = 0;
};

class Pool {
 public:
  explicit Pool(const PoolOptions& options);

  const PoolOptions& options() const { return options_; }
  // Calls that are working or waiting in a lane.
  int admitted(Lane lane) const { return admitted_[static_cast<int>(lane)]; }
  int waiting_ordinary() const { return ordinary_.waiting(); }
  int waiting_slow() const { return slow_.waiting(); }

 private:
  friend class Ticket;

  int Capacity(Lane lane) const;

  const PoolOptions options_;
  Turnstile ordinary_;
  Turnstile slow_;
  std::array<std::atomic<int>, kLaneNames.size()> admitted_ = {};
};

// One thread's standing in the pool: a place in a lane, and a worker. It gives both back.
class Ticket {
 public:
  Ticket(Pool& pool, const Interruption& interruption) : pool_(pool), interruption_(interruption) {}
  Ticket(const Ticket&) = delete;
  Ticket& operator=(const Ticket&) = delete;
  ~Ticket();

  // Leaves its lane and its worker for a place in `lane`. Fails with UNAVAILABLE if that is full.
  absl::Status Reserve(Lane lane);
  // Reserves, then waits for a worker.
  absl::Status Join(Lane lane);
  // Gives the worker back, and keeps the place in the lane.
  void Rest();
  // Waits for a worker. A ticket in no lane is a bulk call's helper, and gets a slow one.
  absl::Status Resume();
  // To be called often while working. It may wait while other calls have their turn. Once it has
  // failed, it always does.
  absl::Status Checkpoint();

  std::optional<Lane> lane() const { return lane_; }

 private:
  Turnstile& turnstile() const { return lane_ == Lane::kOrdinary ? pool_.ordinary_ : pool_.slow_; }
  void LeaveLane();
  absl::Status EndTurn();

  Pool& pool_;
  const Interruption& interruption_;
  std::optional<Lane> lane_;
  bool working_ = false;
  absl::Status stopped_;
  std::chrono::steady_clock::time_point turn_ends_;
  std::chrono::nanoseconds cpu_at_start_{0};
};

// The CPU time that the calling thread has used. Other load on the machine does not add to it.
std::chrono::nanoseconds ThreadCpuTime();

}  // namespace undercroft
