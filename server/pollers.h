// The threads that wait for network events, and run the calls that arrive.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace undercroft {

// One thread always polls, however many are busy: so refusals and health checks never wait behind
// work. The pool's admission bounds the busy ones.
class Pollers {
 public:
  // `poll` waits for one event and deals with it. Once it has returned false, it always must.
  Pollers(int most_polling, std::function<bool()> poll);
  // Waits until `poll` has returned false.
  ~Pollers();

  // Held inside `poll` while it does something long.
  class Busy {
   public:
    explicit Busy(Pollers& pollers);
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;
    ~Busy();

   private:
    Pollers& pollers_;
  };

 private:
  struct Sleeper {
    std::condition_variable woken;
    bool wanted = false;
  };

  void Run();
  void AddPoller();  // With the mutex held.

  const int most_polling_;
  const std::function<bool()> poll_;
  std::mutex mutex_;
  std::condition_variable ended_;
  int polling_ = 0;
  bool stopped_ = false;
  std::vector<Sleeper*> sleepers_;  // The last to fall asleep is woken first: its caches are warm.
  std::vector<std::thread> threads_;
};

}  // namespace undercroft
