// What the command adds to the generator's own time.
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tests/bench/child.h"
#include "tests/bench/dungeons.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"
#include "tests/bench/targets.h"

namespace undercroft::bench {
namespace {

void RunGenerate(std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"build/bin/undercroft", "generate"});
  Child(flags).Finish();
}

}  // namespace

void TimeCommand() {
  constexpr int kBatches = 3;
  constexpr int kSeeds = 2000;
  const Recipe crypt = LoadBuiltIn("crypt");
  const auto in_core = [&](int /*batch*/) {
    for (int seed = 1; seed <= kSeeds; ++seed) MakeDungeon(crypt, seed);
  };
  const auto sweep = [](const char* jobs) {
    RunGenerate({absl::StrCat("--seeds=1..", kSeeds), "--format=digest", jobs});
  };
  const std::vector<Times> sweeps = Time({
      {kBatches, in_core},
      {kBatches, [&](int /*batch*/) { sweep("--jobs=1"); }},
      {kBatches, [&](int /*batch*/) { sweep("--jobs=2"); }},
  });
  absl::PrintF("  seconds for %d digests: core %.2f, --jobs 1 %.2f, --jobs 2 %.2f\n", kSeeds,
               sweeps[0].median() / 1e6, sweeps[1].median() / 1e6, sweeps[2].median() / 1e6);
  AtMost("--jobs 1 over the core", sweeps[1].median() / sweeps[0].median(), 1.5);
  AtLeast("--jobs 2 over --jobs 1", sweeps[1].median() / sweeps[2].median(), 1.7);
  const auto once = [](int seed) { RunGenerate({absl::StrCat("--seed=", seed)}); };
  AtMost("milliseconds for one generate, from start to end", Time({{15, once}})[0].median() / 1e3,
         50);
}

}  // namespace undercroft::bench
