// Shares the slow workers among the threads of slow calls. Each class of call has a queue, and the
// queues are served in rotation, so however many calls one has, it gets only its share.
#pragma once

#include <array>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "server/service/caller.h"

namespace undercroft {

// By CallClass, as errors and the metrics' label `lane` show them.
inline constexpr std::array<const char*, 4> kCallClassNames = {"ordinary", "irregular", "heavy",
                                                               "bulk"};

class Turns {
 public:
  // A turn ends only at a checkpoint. While no worker has begun one for `overdue`, irregular calls
  // have extra turns, one at a time, so that a stretch of work with no checkpoint cannot hold them
  // up.
  Turns(int workers, std::chrono::microseconds overdue) : overdue_(overdue), free_(workers) {}

  // Ends this thread's turn, if it `has_turn`, and waits for its next. Gives up, with no turn, at
  // the first error that `interrupted` returns.
  absl::Status Await(CallClass call_class, bool has_turn,
                     absl::FunctionRef<absl::Status()> interrupted);
  // Ends this thread's turn.
  void End();

  int waiting() const;

 private:
  struct Waiter {
    std::condition_variable woken;
    const std::thread::id thread = std::this_thread::get_id();
    bool has_turn = false;
  };

  // These two with the mutex held.
  void GiveBack();
  void Grant();

  const std::chrono::microseconds overdue_;
  mutable std::mutex mutex_;
  int free_;               // Workers.
  std::thread::id extra_;  // The thread that has the extra turn, if any has.
  std::chrono::steady_clock::time_point last_grant_;
  std::array<std::list<Waiter*>, kCallClassNames.size()> queues_;
  size_t last_served_ = 0;
};

}  // namespace undercroft
