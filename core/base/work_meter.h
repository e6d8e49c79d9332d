// Counts a job's work, and now and then asks whether the job is still wanted.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

namespace undercroft {

// Work is counted in steps, each about as costly as a look at one room or one row of tiles: tens of
// nanoseconds. A loop that can run for long spends its steps here, and leaves as soon as it is told
// to. What a cancelled job returns means nothing, and its caller must throw it away.
class WorkMeter {
 public:
  // Is never cancelled.
  WorkMeter() = default;
  explicit WorkMeter(std::function<bool()> ask) : ask_(std::move(ask)) {}

  // Returns whether to go on.
  bool Spend(int64_t steps = 1) {
    steps_ += steps;
    if (steps_ >= next_question_) [[unlikely]] {
      Ask();
    }
    return !cancelled_;
  }

  // Asks at once, and returns whether the job is cancelled.
  bool Ask() {
    next_question_ = steps_ + kStepsBetweenQuestions;
    cancelled_ = cancelled_ || (ask_ && ask_());
    return cancelled_;
  }

  bool cancelled() const { return cancelled_; }
  int64_t steps() const { return steps_; }

 private:
  // Well under a millisecond of work, and a hundred times what a question costs.
  static constexpr int64_t kStepsBetweenQuestions = 4096;

  std::function<bool()> ask_;
  int64_t steps_ = 0;
  int64_t next_question_ = kStepsBetweenQuestions;
  bool cancelled_ = false;
};

}  // namespace undercroft
