// What a dungeon of each recipe costs, beside what it cost in the first release. Callgrind
// needs no hardware counters, and its counts are the same on a busy machine.
#include <optional>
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

constexpr int kSeeds = 100;

struct BuiltIn {
  const char* name;
  std::optional<double> released_millions;  // In 0.1.0, if it had the recipe.
};

constexpr BuiltIn kRecipes[] = {
    {"crypt", 1.75}, {"caverns", 3.58}, {"ruins", 3.25}, {"keep", 2.48}, {"temple"}};

double CountUpTo(int last_seed, const std::string& recipe) {
  Child valgrind({"valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", "--log-fd=1",
                  "build/bin/undercroft", "generate", "--format=digest", "--jobs=1",
                  "--recipe=" + recipe, absl::StrCat("--seeds=1..", last_seed)});
  std::string line;
  while (line.find("== Collected :") == std::string::npos) line = valgrind.ReadLine();
  valgrind.Finish();
  return std::stod(line.substr(line.rfind(' ')));
}

// For a seed, on average. Starting the program and loading the recipe are in both counts.
double MillionInstructions(const std::string& recipe) {
  constexpr int kFirstSeeds = 2;
  return (CountUpTo(kFirstSeeds + kSeeds, recipe) - CountUpTo(kFirstSeeds, recipe)) / kSeeds / 1e6;
}

}  // namespace

void CountInstructions() {
  std::vector<Job> jobs;
  for (const BuiltIn& recipe : kRecipes)
    jobs.push_back(DungeonsOf(LoadBuiltIn(recipe.name), kSeeds));
  const std::vector<Times> times = Time(jobs);
  for (size_t i = 0; i < jobs.size(); ++i) {
    const auto& [name, released] = kRecipes[i];
    const double millions = MillionInstructions(name);
    absl::PrintF("  %-8s %6.3f million instructions  mean %6.1f us  median %6.1f us\n", name,
                 millions, times[i].mean(), times[i].median());
    if (!released) continue;
    AtMost(absl::StrCat(name, ": millions, against 90% of the release's ", *released), millions,
           0.9 * *released);
  }
}

}  // namespace undercroft::bench
