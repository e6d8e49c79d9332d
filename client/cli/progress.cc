#include "client/cli/progress.h"

#include <unistd.h>

#include <cstdio>
#include <string>

#include "absl/strings/str_format.h"

namespace undercroft {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kBarColumns = 24;
constexpr std::chrono::milliseconds kQuietStart{300};
constexpr std::chrono::milliseconds kRedraw{100};

}  // namespace

ProgressBar::ProgressBar()
    : on_terminal_(isatty(STDERR_FILENO) != 0),
      started_(Clock::now()),
      next_drawing_(started_ + kQuietStart) {}

void ProgressBar::Show(int64_t seeds_done, int64_t seeds) {
  if (!on_terminal_ || seeds_done <= 0 || seeds_done > seeds) return;
  const Clock::time_point now = Clock::now();
  if (now < next_drawing_) return;
  next_drawing_ = now + kRedraw;
  const double rate = seeds_done / std::chrono::duration<double>(now - started_).count();
  absl::FPrintF(stderr, "\r[%-*s] %d/%d seeds, %.0f a second, %.0f s left\x1b[K", kBarColumns,
                std::string(kBarColumns * seeds_done / seeds, '#'), seeds_done, seeds, rate,
                (seeds - seeds_done) / rate);
  drawn_ = true;
}

void ProgressBar::Clear() {
  if (drawn_) std::fputs("\r\x1b[K", stderr);
  drawn_ = false;
}

}  // namespace undercroft
