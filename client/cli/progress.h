// A progress bar on stderr. It shows only on a terminal, and only once the work has proved long.
#pragma once

#include <chrono>
#include <cstdint>

namespace undercroft {

class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { Clear(); }

  // Cheap enough to call for every seed.
  void Show(int64_t seeds_done, int64_t seeds);
  // To be called before anything else is written to the terminal.
  void Clear();

 private:
  const bool on_terminal_;
  const std::chrono::steady_clock::time_point started_;
  std::chrono::steady_clock::time_point next_drawing_;
  bool drawn_ = false;
};

}  // namespace undercroft
