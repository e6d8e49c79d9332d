// Where the generator's time goes.
#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tests/bench/dungeons.h"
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
  constexpr int kSeeds = 500;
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

}  // namespace undercroft::bench
