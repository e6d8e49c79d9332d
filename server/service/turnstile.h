// Lets a fixed number of threads work at once; the others wait their turn, first come first served.
#pragma once

#include <condition_variable>
#include <list>
#include <mutex>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace undercroft {

class Turnstile {
 public:
  explicit Turnstile(int places) : free_(places) {}

  // Waits for a place. Gives up with the first error that `interrupted` returns.
  absl::Status Enter(absl::FunctionRef<absl::Status()> interrupted);
  void Leave();

  int waiting() const;

 private:
  struct Waiter {
    std::condition_variable woken;
    bool let_in = false;
  };

  mutable std::mutex mutex_;
  int free_;  // Positive only while nobody waits.
  std::list<Waiter*> waiters_;
};

}  // namespace undercroft
