// Where the generator's time goes, and how it grows.
#include <array>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/formats/recipe/load.h"
#include "core/generate/floors.h"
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

struct Size {
  int rooms;
  int seeds;
};
constexpr std::array<Size, 3> kSizes = {{{40, 500}, {400, 50}, {2000, 15}}};

struct Cost {
  double micros = 0;
  double bytes = 0;
  int first_attempts = 0;
};

std::vector<Cost> CostBySize(const std::string& name) {
  std::vector<Cost> costs;
  std::vector<Job> jobs;
  for (const Size& size : kSizes) {
    const Recipe recipe = LoadBuiltIn(name, WithRooms(size.rooms));
    jobs.push_back({size.seeds, [recipe](int seed) { MakeDungeon(recipe, seed); }});
    Cost& cost = costs.emplace_back();
    for (int seed = 1; seed <= size.seeds; ++seed) {
      Effort effort;
      const auto make = [&] {
        Must(Generate(recipe, absl::StrCat(seed), {.effort = &effort}).status());
      };
      cost.bytes += PeakBytes(make) / size.seeds;
      cost.first_attempts += effort.attempts == 1 ? 1 : 0;
    }
  }
  const std::vector<Times> times = Time(jobs);
  for (size_t i = 0; i < kSizes.size(); ++i) {
    costs[i].micros = times[i].median();
    absl::PrintF("  %-8s %4d rooms  median %8.1f us  heap %6.0f KiB  first attempt %d of %d\n",
                 name, kSizes[i].rooms, costs[i].micros, costs[i].bytes / 1024,
                 costs[i].first_attempts, kSizes[i].seeds);
  }
  return costs;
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
    const Recipe plain = LoadBuiltIn(name);
    if (!plain.path.flows.empty() || plain.run) continue;  // Its size is drawn, or its floors'.
    const std::vector<Cost> costs = CostBySize(name);
    const Cost& small = costs[0];
    const Cost& medium = costs[1];
    const Cost& large = costs[2];
    AtMost(name + ": time, 400 rooms over 40", medium.micros / small.micros, 13);
    AtMost(name + ": time, 2,000 rooms over 40", large.micros / small.micros, 75);
    AtMost(name + ": memory, 400 rooms over 40", medium.bytes / small.bytes, 13);
    AtMost(name + ": memory, 2,000 rooms over 40", large.bytes / small.bytes, 75);
    AtMost(name + ": MB of heap at 2,000 rooms", large.bytes / 1e6, 64);
  }
}

void TimeRuns() {
  constexpr int kSeeds = 100;
  const auto job = [](const std::string& name, std::vector<std::string> overrides) -> Job {
    return {kSeeds, [recipe = LoadBuiltIn(name, std::move(overrides))](int seed) {
              Must(GenerateRun(recipe, absl::StrCat(seed)).status());
            }};
  };
  const std::string unique = "run.rules.one={content: {is: scroll, min: 1, max: 1}}";
  // The depth is set because deeper floors have more enemies to place.
  const std::vector<Times> times =
      Time({job("crypt", {}), job("crypt", {"run.floors=10", "content.depth=1"}),
            job("crypt", {"run.floors=10", "content.depth=1", unique}), job("descent", {})});
  const auto mean = [](const Times& each) {
    return std::reduce(each.micros.begin(), each.micros.end()) / kSeeds;
  };
  absl::PrintF("  mean us: crypt %.0f, ten floors %.0f, with a rule %.0f, descent %.0f\n",
               mean(times[0]), mean(times[1]), mean(times[2]), mean(times[3]));
  AtMost("ten floors over one dungeon", mean(times[1]) / mean(times[0]), 12);
  AtMost("the same, with a rule of the run", mean(times[2]) / mean(times[0]), 12);
}

}  // namespace undercroft::bench
