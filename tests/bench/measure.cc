#include "tests/bench/measure.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace undercroft::bench {
namespace {

// In a round. A turn for each seed would have a quick job always start with cold caches.
constexpr int kTurns = 25;

void TakeTurn(const Job& job, int turn, Times& best) {
  const int first = job.seeds * turn / kTurns + 1;
  const int last = job.seeds * (turn + 1) / kTurns;
  if (first > last) return;
  const auto keep = [&](int seed, double micros) {
    best.micros[seed - 1] = std::min(best.micros[seed - 1], micros);
  };
  if (job.run_elsewhere) {
    const std::vector<double> micros = job.run_elsewhere(first, last);
    for (int seed = first; seed <= last; ++seed) keep(seed, micros.at(seed - first));
    return;
  }
  for (int seed = first; seed <= last; ++seed) {
    const double start = NowMicros();
    job.run(seed);
    keep(seed, NowMicros() - start);
  }
}

}  // namespace

void Must(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

double NowMicros() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::micro>(now).count();
}

double Times::Percentile(int percent) const {
  std::vector<double> sorted = micros;
  std::ranges::sort(sorted);
  return sorted[(sorted.size() * percent + 99) / 100 - 1];
}

double Times::mean() const { return std::reduce(micros.begin(), micros.end()) / micros.size(); }

std::vector<Times> Time(const std::vector<Job>& jobs) {
  std::vector<Times> best;
  best.reserve(jobs.size());
  for (const Job& job : jobs) {
    best.push_back({std::vector(job.seeds, std::numeric_limits<double>::infinity())});
  }
  for (int round = 0; round < kRounds; ++round) {
    for (int turn = 0; turn < kTurns; ++turn) {
      for (size_t job = 0; job < jobs.size(); ++job) TakeTurn(jobs[job], turn, best[job]);
    }
  }
  return best;
}

}  // namespace undercroft::bench
