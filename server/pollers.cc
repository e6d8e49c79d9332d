#include "server/pollers.h"

#include <system_error>
#include <utility>

namespace undercroft {

Pollers::Pollers(int most_polling, std::function<bool()> poll)
    : most_polling_(most_polling), poll_(std::move(poll)) {
  const std::lock_guard lock(mutex_);
  for (int i = 0; i < most_polling_; ++i) AddPoller();
}

Pollers::~Pollers() {
  std::unique_lock lock(mutex_);
  ended_.wait(lock, [&] { return stopped_; });
  lock.unlock();
  for (std::thread& thread : threads_) thread.join();
}

void Pollers::AddPoller() {
  if (sleepers_.empty()) {
    threads_.emplace_back([this] { Run(); });
  } else {
    sleepers_.back()->wanted = true;
    sleepers_.back()->woken.notify_one();
    sleepers_.pop_back();
  }
  ++polling_;
}

void Pollers::Run() {
  while (poll_()) {
    std::unique_lock lock(mutex_);
    if (polling_ <= most_polling_ || stopped_) continue;
    --polling_;
    Sleeper sleeper;
    sleepers_.push_back(&sleeper);
    sleeper.woken.wait(lock, [&] { return sleeper.wanted; });
  }
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  while (!sleepers_.empty()) AddPoller();
  ended_.notify_all();
}

Pollers::Busy::Busy(Pollers& pollers) : pollers_(pollers) {
  const std::lock_guard lock(pollers_.mutex_);
  if (--pollers_.polling_ > 0 || pollers_.stopped_) return;
  try {
    pollers_.AddPoller();
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // With no thread to be had, events wait until one of the busy ones is done.
  }
}

Pollers::Busy::~Busy() {
  const std::lock_guard lock(pollers_.mutex_);
  ++pollers_.polling_;
}

}  // namespace undercroft
