#include "server/turns.h"

namespace undercroft {
namespace {

using Clock = std::chrono::steady_clock;

// Half of the 50 ms within which a cancelled call is to be gone.
constexpr std::chrono::milliseconds kInterruptionPoll{25};

// Irregular calls are the ones that somebody is waiting for, so every other turn is theirs.
constexpr std::array kRotation = {CallClass::kIrregular, CallClass::kHeavy, CallClass::kIrregular,
                                  CallClass::kBulk};

}  // namespace

absl::Status Turns::Await(CallClass call_class, bool has_turn,
                          absl::FunctionRef<absl::Status()> interrupted) {
  std::unique_lock lock(mutex_);
  std::list<Waiter*>& queue = queues_[static_cast<int>(call_class)];
  Waiter waiter;
  queue.push_back(&waiter);
  if (has_turn) GiveBack();
  Grant();
  while (!waiter.woken.wait_for(lock, kInterruptionPoll, [&] { return waiter.has_turn; })) {
    if (absl::Status status = interrupted(); !status.ok()) {
      queue.remove(&waiter);
      return status;
    }
    Grant();
  }
  return absl::OkStatus();
}

void Turns::End() {
  const std::lock_guard lock(mutex_);
  GiveBack();
  Grant();
}

void Turns::GiveBack() {
  if (extra_ == std::this_thread::get_id()) {
    extra_ = {};
  } else {
    ++free_;
  }
}

void Turns::Grant() {
  const auto wake_first = [](std::list<Waiter*>& queue) {
    queue.front()->has_turn = true;
    queue.front()->woken.notify_one();
    queue.pop_front();
  };
  for (size_t tried = 0; free_ > 0 && tried < kRotation.size(); ++tried) {
    last_served_ = (last_served_ + 1) % kRotation.size();
    std::list<Waiter*>& queue = queues_[static_cast<int>(kRotation[last_served_])];
    if (queue.empty()) continue;
    wake_first(queue);
    --free_;
    last_grant_ = Clock::now();
  }
  std::list<Waiter*>& irregular = queues_[static_cast<int>(CallClass::kIrregular)];
  if (!irregular.empty() && extra_ == std::thread::id() && Clock::now() - last_grant_ > overdue_) {
    extra_ = irregular.front()->thread;
    wake_first(irregular);
  }
}

int Turns::waiting() const {
  const std::lock_guard lock(mutex_);
  size_t count = 0;
  for (const std::list<Waiter*>& queue : queues_) count += queue.size();
  return static_cast<int>(count);
}

}  // namespace undercroft
