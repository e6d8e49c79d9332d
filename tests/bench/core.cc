// Where the generator's time goes, and how it grows.
#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/formats/recipe/load.h"
#include "core/generate/generate.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"

namespace undercroft::bench {
namespace {

using PassTimes = std::array<double, kPassNames.size()>;

struct Stopwatch : Observer {
  void PassEnded(const PassReport& report) override {
    const double now = NowMicros();
    // What is left of an attempt that was given up belongs to the pass that it had reached.
    spent[report.index == 0 ? running : report.index] += now - last;
    running = report.index + 1;
    last = now;
  }

  PassTimes spent = {};
  int running = 0;
  double last = NowMicros();
};

PassTimes MeanPassTimes(const Recipe& recipe) {
  constexpr int kSeeds = 1000;
  std::vector<PassTimes> best(kSeeds);
  for (int round = 0; round < kRounds; ++round) {
    for (int seed = 0; seed < kSeeds; ++seed) {
      Stopwatch watch;
      Must(Generate(recipe, absl::StrCat(seed + 1), {.observer = &watch}).status());
      for (size_t pass = 0; pass < kPassNames.size(); ++pass) {
        if (round == 0 || watch.spent[pass] < best[seed][pass])
          best[seed][pass] = watch.spent[pass];
      }
    }
  }
  PassTimes mean = {};
  for (const PassTimes& times : best) {
    for (size_t pass = 0; pass < kPassNames.size(); ++pass) mean[pass] += times[pass] / kSeeds;
  }
  return mean;
}

struct Cost {
  double micros = 0;
  double bytes = 0;
};

Cost CostAt(const std::string& name, int rooms, int seeds) {
  const Recipe recipe = LoadBuiltIn(name, WithRooms(rooms));
  Cost cost;
  int first_attempts = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    Effort effort;
    const auto make = [&] {
      Must(Generate(recipe, absl::StrCat(seed), {.effort = &effort}).status());
    };
    cost.bytes += PeakBytes(make) / seeds;
    first_attempts += effort.attempts == 1 ? 1 : 0;
  }
  cost.micros = Time(seeds, {[&](int seed) { MakeDungeon(recipe, seed); }})[0].median();
  absl::PrintF("  %-8s %4d rooms  median %8.1f us  heap %7.0f KiB  first attempt %5.1f%% of %d\n",
               name, rooms, cost.micros, cost.bytes / 1024, 100.0 * first_attempts / seeds, seeds);
  return cost;
}

}  // namespace

void TimePasses() {
  std::vector<PassTimes> columns;
  absl::PrintF("  %-14s", "");
  for (const std::string& name : Catalogue::BuiltIn().Names()) {
    absl::PrintF("%9s", name);
    columns.push_back(MeanPassTimes(LoadBuiltIn(name)));
  }
  for (size_t pass = 0; pass < kPassNames.size(); ++pass) {
    absl::PrintF("\n  %-14s", kPassNames[pass]);
    for (const PassTimes& column : columns) absl::PrintF("%9.1f", column[pass]);
  }
  absl::PrintF("\n");
}

void MeasureGrowth() {
  for (const std::string& name : Catalogue::BuiltIn().Names()) {
    const Cost small = CostAt(name, 40, 1000);
    const Cost medium = CostAt(name, 400, 100);
    const Cost large = CostAt(name, 2000, 30);
    AtMost(name + ": time, 400 rooms over 40", medium.micros / small.micros, 13);
    AtMost(name + ": time, 2,000 rooms over 40", large.micros / small.micros, 75);
    AtMost(name + ": memory, 400 rooms over 40", medium.bytes / small.bytes, 13);
    AtMost(name + ": memory, 2,000 rooms over 40", large.bytes / small.bytes, 75);
    AtMost(name + ": MB of heap at 2,000 rooms", large.bytes / 1e6, 64);
  }
}

}  // namespace undercroft::bench
