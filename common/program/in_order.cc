#include "common/program/in_order.h"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

namespace undercroft {
namespace {

class Window {
 public:
  Window(int64_t count, int size) : count_(count), size_(size), done_(size) {}

  void Work(absl::FunctionRef<void(int64_t)> work) {
    std::unique_lock lock(mutex_);
    while (true) {
      room_.wait(lock, [&] { return stopped_ || next_ < taken_ + size_; });
      if (stopped_ || next_ == count_) return;
      const int64_t index = next_++;
      lock.unlock();
      work(index);
      lock.lock();
      done_[index % size_] = true;
      if (index == taken_) ready_.notify_one();
    }
  }

  void Take(absl::FunctionRef<bool(int64_t)> take) {
    std::unique_lock lock(mutex_);
    while (taken_ < count_) {
      const int64_t index = taken_;
      ready_.wait(lock, [&] { return stopped_ || done_[index % size_]; });
      if (stopped_) return;
      lock.unlock();
      if (!take(index)) return;
      lock.lock();
      done_[index % size_] = false;
      ++taken_;
      room_.notify_one();
    }
  }

  // Runs `body`, and stops everything if it throws.
  void Guard(absl::FunctionRef<void()> body) {
    try {
      body();
    } catch (...) {
      Stop(std::current_exception());
    }
  }

  void Stop(const std::exception_ptr& thrown) {
    const std::lock_guard lock(mutex_);
    if (!thrown_) thrown_ = thrown;
    stopped_ = true;
    room_.notify_all();
    ready_.notify_all();
  }

  // Only once every thread has ended.
  void Rethrow() const {
    if (thrown_) std::rethrow_exception(thrown_);
  }

 private:
  const int64_t count_;
  const int size_;
  std::mutex mutex_;
  std::condition_variable room_;
  std::condition_variable ready_;
  std::vector<bool> done_;
  int64_t next_ = 0;
  int64_t taken_ = 0;
  bool stopped_ = false;
  std::exception_ptr thrown_;
};

}  // namespace

void RunWindowed(int64_t count, int threads, int window, absl::FunctionRef<void(int64_t)> work,
                 absl::FunctionRef<bool(int64_t)> take) {
  if (threads == 1 || count == 1) {
    for (int64_t i = 0; i < count; ++i) {
      work(i);
      if (!take(i)) return;
    }
    return;
  }
  Window shared(count, window);
  std::vector<std::thread> workers;
  shared.Guard([&] {
    for (int i = 0; i < std::min<int64_t>(threads, count); ++i) {
      workers.emplace_back([&] { shared.Guard([&] { shared.Work(work); }); });
    }
    shared.Take(take);
  });
  shared.Stop(nullptr);
  for (std::thread& worker : workers) worker.join();
  shared.Rethrow();
}

}  // namespace undercroft
