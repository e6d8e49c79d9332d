// What a run of floors costs beside one dungeon.
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/generate/floors.h"
#include "tests/bench/dungeons.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"
#include "tests/bench/targets.h"

namespace undercroft::bench {
namespace {

constexpr int kSeeds = 100;

struct Run {
  const char* name;
  RecipeSource source;
};

}  // namespace

void TimeRuns() {
  const std::string unique = "run.rules.one={content: {is: scroll, min: 1, max: 1}}";
  // The depth is set because deeper floors have more enemies to place.
  const std::vector<Run> runs = {
      {"one crypt", {.name = "crypt"}},
      {"ten floors", {.name = "crypt", .overrides = {"run.floors=10", "content.depth=1"}}},
      {"with a rule", {.name = "crypt", .overrides = {"run.floors=10", "content.depth=1", unique}}},
      {"descent", {.name = "descent"}}};
  std::vector<Job> jobs;
  jobs.reserve(runs.size());
  for (const Run& run : runs) {
    jobs.push_back({kSeeds, [recipe = Must(LoadRecipe(run.source)).recipe](int seed) {
                      Must(GenerateRun(recipe, absl::StrCat(seed)).status());
                    }});
  }
  const std::vector<Times> times = Time(jobs);
  for (size_t i = 0; i < runs.size(); ++i) {
    absl::PrintF("  %-12s mean %6.0f us\n", runs[i].name, times[i].mean());
  }
  AtMost("ten floors over one dungeon", times[1].mean() / times[0].mean(), 12);
  AtMost("the same, with a rule of the run", times[2].mean() / times[0].mean(), 12);
}

}  // namespace undercroft::bench
