#include "tests/bench/measure.h"

#include <fcntl.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/formats/recipe/load.h"
#include "core/generate/generate.h"

namespace undercroft::bench {
namespace {

struct Heap {
  bool watched = false;
  int64_t bytes = 0;
  int64_t peak = 0;
};

thread_local Heap heap;
int misses = 0;

void Judge(const std::string& what, double ratio, const char* side, double target, bool met) {
  absl::PrintF("  %-62s %7.2f   %s %-4g %s\n", what, ratio, side, target, met ? "ok" : "MISSED");
  misses += met ? 0 : 1;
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

std::vector<Times> Time(const std::vector<Job>& jobs) {
  std::vector<Times> times(jobs.size());
  for (int round = 0; round < kRounds; ++round) {
    for (size_t job = 0; job < jobs.size(); ++job) {
      times[job].micros.resize(jobs[job].seeds, std::numeric_limits<double>::infinity());
      for (int seed = 1; seed <= jobs[job].seeds; ++seed) {
        const double start = NowMicros();
        jobs[job].run(seed);
        double& best = times[job].micros[seed - 1];
        best = std::min(best, NowMicros() - start);
      }
    }
  }
  return times;
}

double PeakBytes(absl::FunctionRef<void()> work) {
  heap = {.watched = true};
  work();
  heap.watched = false;
  return static_cast<double>(heap.peak);
}

void AtMost(const std::string& what, double ratio, double target) {
  Judge(what, ratio, "at most ", target, ratio <= target);
}

void AtLeast(const std::string& what, double ratio, double target) {
  Judge(what, ratio, "at least", target, ratio >= target);
}

int Misses() { return misses; }

Recipe LoadBuiltIn(const std::string& name, std::vector<std::string> overrides) {
  return Must(LoadRecipe({.name = name, .overrides = std::move(overrides)})).recipe;
}

void MakeDungeon(const Recipe& recipe, int seed) {
  Must(Generate(recipe, absl::StrCat(seed)).status());
}

std::vector<std::string> WithRooms(int rooms) {
  const int steps = rooms * 35 / 100;
  return {absl::StrCat("path.steps=", steps), absl::StrCat("branches.rooms=", rooms - steps - 1)};
}

Child::Child(std::vector<std::string> command) : program_(command[0]) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  const int error = posix_spawnp(&pid_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) throw std::runtime_error("cannot run " + program_);
  output_ = fdopen(ends[0], "r");
}

Child::~Child() {
  if (pid_ != 0) {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  fclose(output_);
}

std::string Child::ReadLine() {
  std::string line;
  for (int c = fgetc(output_); c != '\n'; c = fgetc(output_)) {
    if (c == EOF) throw std::runtime_error(program_ + " ended without a result");
    line += static_cast<char>(c);
  }
  return line;
}

void Child::Finish() {
  std::vector<char> unread(1 << 16);
  while (fread(unread.data(), 1, unread.size(), output_) > 0) {
  }
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  if (status != 0) throw std::runtime_error(program_ + " failed");
}

double Child::PeakResidentBytes() const {
  std::ifstream status(absl::StrCat("/proc/", pid_, "/status"));
  for (std::string word; status >> word;) {
    if (double kib = 0; word == "VmHWM:" && status >> kib) return kib * 1024;
  }
  throw std::runtime_error("cannot read the memory of " + program_);
}

}  // namespace undercroft::bench

// These stand in for the standard ones, so that PeakBytes can watch the heap.
[[gnu::noinline]] void* operator new(size_t size) {
  void* block = malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  if (auto& heap = undercroft::bench::heap; heap.watched) {
    heap.bytes += static_cast<int64_t>(malloc_usable_size(block));
    heap.peak = std::max(heap.peak, heap.bytes);
  }
  return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  if (auto& heap = undercroft::bench::heap; heap.watched) {
    heap.bytes -= static_cast<int64_t>(malloc_usable_size(block));
  }
  free(block);
}

void operator delete(void* block, size_t /*size*/) noexcept { operator delete(block); }
