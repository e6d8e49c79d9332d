// Times jobs against each other, on a machine whose speed drifts.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace undercroft::bench {

// Each seed is timed once in each round, and its best time counts. So a spread shows how seeds
// differ, not how busy the machine was.
inline constexpr int kRounds = 3;

// A benchmark that cannot run has no result: these end the program.
void Must(const absl::Status& status);
template <typename T>
T Must(absl::StatusOr<T> result) {
  Must(result.status());
  return *std::move(result);
}

double NowMicros();

struct Times {
  std::vector<double> micros;  // By seed.
  double Percentile(int percent) const;
  double median() const { return Percentile(50); }
  double mean() const;
};

struct Job {
  int seeds;
  std::function<void(int seed)> run;
  // Instead of `run`, for another process that reads its own clock: the microseconds of each seed.
  std::function<std::vector<double>(int first, int last)> run_elsewhere;
};

// Times each job on its seeds, from 1. The jobs take many short turns in each round, so that all of
// them meet the same changes in the machine's speed.
std::vector<Times> Time(const std::vector<Job>& jobs);

}  // namespace undercroft::bench
