// Prints one line for each dungeon: readable counts, a hash of each pass, and the digest. The
// goldens are its output, and every build must print the same.
//
//   undercroft-digests SEEDS THREADS [RECIPES]
//
// RECIPES is a file with one recipe a line. Each adds a line with the outcomes of a few seeds.

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/formats/recipe/load.h"
#include "core/generate/floors.h"
#include "core/generate/generate.h"

namespace undercroft {
namespace {

// Keeps the reports of the last attempt.
class PassRecorder : public Observer {
 public:
  void PassEnded(const PassReport& report) override {
    digests_[report.index] = static_cast<uint32_t>(report.digest);
    attempt_ = report.attempt;
  }
  bool WantsDetails() const override { return true; }

  std::string Summary() const {
    std::string summary = absl::StrFormat("attempt=%d", attempt_);
    for (size_t pass = 0; pass < kPassNames.size(); ++pass) {
      absl::StrAppendFormat(&summary, " %s:%08x", kPassNames[pass], digests_[pass]);
    }
    return summary;
  }

 private:
  std::array<uint32_t, kPassNames.size()> digests_ = {};
  int attempt_ = 0;
};

// A line for each floor.
absl::StatusOr<std::string> Describe(const Recipe& recipe, const std::string& seed) {
  std::string lines;
  Stairs stairs;
  for (int floor = 1; floor <= FloorCount(recipe); ++floor) {
    PassRecorder passes;
    UC_ASSIGN_OR_RETURN(const Dungeon dungeon,
                        GenerateFloor(recipe, seed, stairs, {.observer = &passes}));
    absl::StrAppendFormat(&lines, "%s %s %dx%d rooms=%d links=%d keys=%d entities=%d %s %s\n",
                          dungeon.recipe, seed, dungeon.width, dungeon.height, dungeon.rooms.size(),
                          dungeon.links.size(), dungeon.solution.size(), dungeon.entities.size(),
                          passes.Summary(), dungeon.digest);
    stairs = StairsDownFrom(dungeon);
  }
  return lines;
}

// The attempts that each seed took, and the start of its digest or else its error's code.
absl::StatusOr<std::string> DescribeOutcomes(const std::string& text, size_t number) {
  constexpr size_t kSeeds = 6;
  constexpr size_t kDigits = 10;
  UC_ASSIGN_OR_RETURN(const LoadedRecipe loaded, LoadRecipe({.text = text}));
  std::string line = absl::StrFormat("varied %d", number);
  for (size_t seed = number * kSeeds; seed < (number + 1) * kSeeds; ++seed) {
    Effort effort;
    const absl::StatusOr<Dungeon> dungeon =
        Generate(loaded.recipe, std::to_string(seed), {.effort = &effort});
    absl::StrAppendFormat(&line, " %d:%s", effort.attempts,
                          dungeon.ok() ? dungeon->digest.substr(0, kDigits)
                                       : absl::StatusCodeToString(dungeon.status().code()));
  }
  return line + "\n";
}

absl::Status PrintLines(size_t count, int threads,
                        absl::FunctionRef<absl::StatusOr<std::string>(size_t)> make_line) {
  std::vector<absl::StatusOr<std::string>> lines(count);
  std::atomic<size_t> next = 0;
  std::vector<std::thread> workers;
  const auto work = [&] {
    for (size_t at = next++; at < count; at = next++) lines[at] = make_line(at);
  };
  // This thread is one of them, since WebAssembly has no others.
  while (std::ssize(workers) + 1 < threads) workers.emplace_back(work);
  work();
  for (std::thread& worker : workers) worker.join();
  for (const absl::StatusOr<std::string>& line : lines) {
    UC_RETURN_IF_ERROR(line.status());
    std::cout << *line;
  }
  return absl::OkStatus();
}

absl::Status PrintRecipeLines(const RecipeSource& source, const std::vector<std::string>& seeds,
                              int threads) {
  UC_ASSIGN_OR_RETURN(const LoadedRecipe loaded, LoadRecipe(source));
  std::cout << absl::StrFormat("recipe %s [%s] %s\n", source.name,
                               absl::StrJoin(source.overrides, " "), loaded.recipe.fingerprint);
  return PrintLines(seeds.size(), threads,
                    [&](size_t at) { return Describe(loaded.recipe, seeds[at]); });
}

absl::Status PrintVaried(const char* path, int threads) {
  std::vector<std::string> recipes;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with('#')) recipes.push_back(line);
  }
  if (recipes.empty()) return absl::NotFoundError(absl::StrFormat("no recipes in %s", path));
  return PrintLines(recipes.size(), threads,
                    [&](size_t at) { return DescribeOutcomes(recipes[at], at + 1); });
}

absl::Status PrintAll(int seed_count, int threads) {
  std::vector<std::string> seeds = {"Grüße"};
  for (int seed = 1; seed <= seed_count; ++seed) seeds.push_back(std::to_string(seed));
  std::cout << "generator " << kGeneratorVersion << "\n";
  for (const char* name : {"crypt", "caverns", "ruins", "keep"}) {
    UC_RETURN_IF_ERROR(PrintRecipeLines({.name = name}, seeds, threads));
    // Short lists hide a sort's ties.
    const RecipeSource large = {.name = name,
                                .overrides = {"path.steps=100", "branches.rooms=199"}};
    UC_RETURN_IF_ERROR(
        PrintRecipeLines(large, {seeds.begin(), seeds.begin() + 1 + seed_count / 50}, threads));
  }
  UC_RETURN_IF_ERROR(PrintRecipeLines({.name = "temple"}, seeds, threads));
  const RecipeSource others[] = {
      {.name = "crypt", .overrides = {"map.layout=screens"}},
      {.name = "temple", .overrides = {"map.layout=grid", "features.mere.form=lake"}},
      {.name = "crypt", .overrides = {"run.floors=3", "map={width: 140, height: 110}"}},
      {.name = "descent"}};
  for (const RecipeSource& source : others) {
    UC_RETURN_IF_ERROR(
        PrintRecipeLines(source, {seeds.begin(), seeds.begin() + 1 + seed_count / 10}, threads));
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace undercroft

int main(int argc, char** argv) {
  int seeds = 0;
  int threads = 0;
  if (argc < 3 || argc > 4 || !absl::SimpleAtoi(argv[1], &seeds) ||
      !absl::SimpleAtoi(argv[2], &threads) || seeds < 0 || threads < 1) {
    std::cerr << "usage: undercroft-digests SEEDS THREADS [RECIPES]\n";
    return 2;
  }
  absl::Status status = undercroft::PrintAll(seeds, threads);
  if (status.ok() && argc == 4) status = undercroft::PrintVaried(argv[3], threads);
  if (!status.ok()) std::cerr << status << "\n";
  return status.ok() ? 0 : 1;
}
