// What the server and the command add to the generator's own time.
#include <google/protobuf/arena.h>

#include <atomic>
#include <future>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/library/client.h"
#include "core/formats/recipe/load.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"

namespace undercroft::bench {
namespace {

class Server {
 public:
  explicit Server(int workers)
      : child_({"build/bin/undercroft-server", "--listen=127.0.0.1:0", "--log-level=warning",
                absl::StrCat("--workers=", workers)}),
        client_(Connect(child_.ReadLine())) {}

  void DoNothing() const { Must(client_.CheckHealth()); }

  void Generate(const RecipeSource& recipe, int seed) const {
    v1::GenerateRequest request;
    v1::DungeonSpec& spec = *request.mutable_spec();
    spec.set_seed(absl::StrCat(seed));
    spec.set_recipe(recipe.name);
    spec.set_recipe_yaml(recipe.text);
    spec.mutable_overrides()->Add(recipe.overrides.begin(), recipe.overrides.end());
    google::protobuf::Arena arena;
    Must(client_.Generate(request, *v1::GenerateResponse::default_instance().New(&arena)));
  }

  // Four callers share the seeds, so that every worker has a call waiting.
  void GenerateAll(const RecipeSource& recipe, int seeds) const {
    std::atomic<int> last = 0;
    std::vector<std::future<void>> callers(4);
    for (std::future<void>& caller : callers) {
      caller = std::async(std::launch::async, [&] {
        for (int seed = ++last; seed <= seeds; seed = ++last) Generate(recipe, seed);
      });
    }
    for (std::future<void>& caller : callers) caller.get();
  }

  double PeakResidentBytes() const { return child_.PeakResidentBytes(); }

 private:
  // From "listening on HOST:PORT".
  static Client Connect(const std::string& greeting) {
    return Must(Client::Connect({.servers = {greeting.substr(greeting.rfind(' ') + 1)}}));
  }

  Child child_;
  Client client_;
};

void RunGenerate(std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"build/bin/undercroft", "generate"});
  Child(flags).Finish();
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
      {kSeeds, [&](int seed) { MakeDungeon(crypt.recipe, seed); }},
      {kSeeds, [&](int /*seed*/) { two.DoNothing(); }},
      {kSeeds, [&](int seed) { two.Generate(by_name, seed); }},
      {kSeeds, [&](int seed) { two.Generate(by_text, seed); }},
  });
  absl::PrintF(
      "  median us: core %.0f, do-nothing call %.0f, by name %.0f, as %d KiB of text %.0f\n",
      calls[0].median(), calls[1].median(), calls[2].median(), by_text.text.size() / 1024,
      calls[3].median());
  const double floor = calls[0].median() + calls[1].median();
  AtMost("by name, over the core and a do-nothing call", calls[2].median() / floor, 1.3);
  AtMost("as text, over the core and a do-nothing call", calls[3].median() / floor, 1.3);

  constexpr int kCalls = 2000;
  const std::vector<Times> pools = Time({
      {1, [&](int /*seed*/) { one.GenerateAll(by_name, kCalls); }},
      {1, [&](int /*seed*/) { two.GenerateAll(by_name, kCalls); }},
  });
  absl::PrintF(
      "  dungeons a second, with the callers on the same cores: 1 worker %.0f, 2 workers %.0f\n",
      1e6 * kCalls / pools[0].median(), 1e6 * kCalls / pools[1].median());
  AtLeast("two workers over one", pools[0].median() / pools[1].median(), 1.7);

  const Server fresh(1);
  fresh.Generate({.overrides = WithRooms(2000)}, 1);
  AtMost("MB resident in a whole server that made 2,000 rooms", fresh.PeakResidentBytes() / 1e6,
         64);
}

void TimeCommand() {
  constexpr int kSeeds = 10'000;
  const Recipe crypt = LoadBuiltIn("crypt");
  const auto in_core = [&](int /*seed*/) {
    for (int seed = 1; seed <= kSeeds; ++seed) MakeDungeon(crypt, seed);
  };
  const auto sweep = [](const char* jobs) {
    RunGenerate({absl::StrCat("--seeds=1..", kSeeds), "--format=digest", jobs});
  };
  const std::vector<Times> sweeps = Time({
      {1, in_core},
      {1, [&](int /*seed*/) { sweep("--jobs=1"); }},
      {1, [&](int /*seed*/) { sweep("--jobs=2"); }},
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
