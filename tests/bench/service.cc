// What the server adds to the generator's own time.
#include <google/protobuf/arena.h>
#include <atomic>
#include <future>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tests/bench/dungeons.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"
#include "tests/bench/server.h"
#include "tests/bench/targets.h"

namespace undercroft::bench {
namespace {

void Ask(const Server& server, const RecipeSource& recipe, int seed) {
  v1::GenerateRequest request;
  v1::DungeonSpec& spec = *request.mutable_spec();
  spec.set_seed(absl::StrCat(seed));
  spec.set_recipe(recipe.name);
  spec.set_recipe_yaml(recipe.text);
  spec.mutable_overrides()->Add(recipe.overrides.begin(), recipe.overrides.end());
  google::protobuf::Arena arena;
  Must(server.client().Generate(request, *v1::GenerateResponse::default_instance().New(&arena)));
}

// Four callers share the seeds, so that every worker has a call waiting.
void AskForAll(const Server& server, const RecipeSource& recipe, int seeds) {
  std::atomic<int> last = 0;
  std::vector<std::future<void>> callers(4);
  for (std::future<void>& caller : callers) {
    caller = std::async(std::launch::async, [&] {
      for (int seed = ++last; seed <= seeds; seed = ++last) Ask(server, recipe, seed);
    });
  }
  for (std::future<void>& caller : callers) caller.get();
}

}  // namespace

void TimeService() {
  const LoadedRecipe crypt = Must(LoadRecipe({}));
  const RecipeSource by_name = {.name = crypt.recipe.name};
  const RecipeSource by_text = {.text = PrintRecipe(crypt, RecipeFormat::kYaml)};
  const Server one(1);
  const Server two(2);
  constexpr int kSeeds = 1000;
  const std::vector<Times> calls = Time({
      DungeonsOf(crypt.recipe, kSeeds),
      {kSeeds, [&](int /*seed*/) { Must(two.client().CheckHealth()); }},
      {kSeeds, [&](int seed) { Ask(two, by_name, seed); }},
      {kSeeds, [&](int seed) { Ask(two, by_text, seed); }},
  });
  absl::PrintF(
      "  median us: core %.0f, do-nothing call %.0f, by name %.0f, as %d KiB of text %.0f\n",
      calls[0].median(), calls[1].median(), calls[2].median(), by_text.text.size() / 1024,
      calls[3].median());
  const double floor = calls[0].median() + calls[1].median();
  AtMost("by name, over the core and a do-nothing call", calls[2].median() / floor, 1.5);
  AtMost("as text, over the core and a do-nothing call", calls[3].median() / floor, 1.5);

  constexpr int kBatches = 5;
  constexpr int kCalls = 400;
  const std::vector<Times> pools = Time({
      {kBatches, [&](int /*batch*/) { AskForAll(one, by_name, kCalls); }},
      {kBatches, [&](int /*batch*/) { AskForAll(two, by_name, kCalls); }},
  });
  absl::PrintF(
      "  dungeons a second, with the callers on the same cores: 1 worker %.0f, 2 workers %.0f\n",
      1e6 * kCalls / pools[0].median(), 1e6 * kCalls / pools[1].median());
  AtLeast("two workers over one", pools[0].median() / pools[1].median(), 1.7);

  const Server fresh(1);
  Ask(fresh, {.overrides = WithRooms(2000)}, 1);
  AtMost("MB resident in a whole server that made 2,000 rooms", fresh.PeakResidentBytes() / 1e6,
         64);
}

}  // namespace undercroft::bench
