#include "server/service/turnstile.h"

#include <chrono>

namespace undercroft {
namespace {

constexpr std::chrono::milliseconds kInterruptionPoll{25};

}  // namespace

absl::Status Turnstile::Enter(absl::FunctionRef<absl::Status()> interrupted) {
  std::unique_lock lock(mutex_);
  if (free_ > 0) {
    --free_;
    return absl::OkStatus();
  }
  Waiter waiter;
  const auto position = waiters_.insert(waiters_.end(), &waiter);
  while (!waiter.woken.wait_for(lock, kInterruptionPoll, [&] { return waiter.let_in; })) {
    if (absl::Status status = interrupted(); !status.ok()) {
      waiters_.erase(position);
      return status;
    }
  }
  return absl::OkStatus();
}

void Turnstile::Leave() {
  const std::lock_guard lock(mutex_);
  if (waiters_.empty()) {
    ++free_;
    return;
  }
  waiters_.front()->let_in = true;
  waiters_.front()->woken.notify_one();
  waiters_.pop_front();
}

int Turnstile::waiting() const {
  const std::lock_guard lock(mutex_);
  return static_cast<int>(waiters_.size());
}

}  // namespace undercroft
