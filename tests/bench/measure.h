// Timing, and the table that the benchmarks print.
#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/recipe/recipe.h"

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
};

struct Job {
  int seeds;
  std::function<void(int seed)> run;
};

// Times each job on its seeds, from 1. The jobs take turns, a round at a time.
std::vector<Times> Time(const std::vector<Job>& jobs);

// The most heap memory that `work` held at once, in bytes.
double PeakBytes(absl::FunctionRef<void()> work);

// A line of the report, with the ratio's target and whether it is met.
void AtMost(const std::string& what, double ratio, double target);
void AtLeast(const std::string& what, double ratio, double target);
int Misses();

Recipe LoadBuiltIn(const std::string& name, std::vector<std::string> overrides = {});
// Makes and frees the dungeon: plan, tiles, content, verification and digests.
void MakeDungeon(const Recipe& recipe, int seed);
// The overrides for exactly 40, 400 or 2,000 rooms.
std::vector<std::string> WithRooms(int rooms);

// A program whose stdout is read. It is ended, if it has not ended itself, with this object.
class Child {
 public:
  explicit Child(std::vector<std::string> command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  std::string ReadLine();
  // Reads all that is left, and requires exit code 0.
  void Finish();
  double PeakResidentBytes() const;

 private:
  std::string program_;
  int pid_ = 0;
  FILE* output_ = nullptr;
};

}  // namespace undercroft::bench
