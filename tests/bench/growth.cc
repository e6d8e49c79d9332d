// How time and memory grow with the dungeon.
#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tests/bench/dungeons.h"
#include "tests/bench/heap.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"
#include "tests/bench/targets.h"

namespace undercroft::bench {
namespace {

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
    jobs.push_back(DungeonsOf(recipe, size.seeds));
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

}  // namespace undercroft::bench
