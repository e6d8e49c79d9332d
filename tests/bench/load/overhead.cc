#include <google/protobuf/arena.h>

#include <array>
#include <functional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/library/client.h"
#include "core/base/status.h"
#include "core/formats/messages/dungeon.h"
#include "core/generate/generate.h"
#include "tests/bench/load/load.h"

namespace undercroft {
namespace {

using Clock = std::chrono::steady_clock;

// Calls of one kind in a row, so that each kind is timed with warm caches.
constexpr int kRun = 50;

google::protobuf::ArenaOptions OneBlock() {
  google::protobuf::ArenaOptions blocks;
  blocks.start_block_size = blocks.max_block_size = 96 * 1024;
  return blocks;
}

// What protobuf alone adds to a call, at both ends.
absl::Status EncodeAndDecode(const Dungeon& dungeon) {
  google::protobuf::Arena arena(OneBlock());
  v1::Dungeon& sent = *v1::Dungeon::default_instance().New(&arena);
  ToMessage(dungeon, sent);
  const bool parsed = sent.New(&arena)->ParseFromString(sent.SerializeAsString());
  return parsed ? absl::OkStatus() : absl::InternalError("a dungeon's bytes do not parse");
}

absl::Status CallGenerate(const Client& client, v1::GenerateRequest& request,
                          const std::string& seed) {
  request.mutable_spec()->set_seed(seed);
  google::protobuf::Arena arena(OneBlock());
  return client.Generate(request, *v1::GenerateResponse::default_instance().New(&arena));
}

}  // namespace

absl::StatusOr<std::string> MeasureOverhead(const LoadOptions& options) {
  UC_ASSIGN_OR_RETURN(const LoadedRecipe loaded, LoadRecipe(options.recipe));
  UC_ASSIGN_OR_RETURN(const Client client, Client::Connect(options.client));
  v1::GenerateRequest by_name;
  by_name.mutable_spec()->set_recipe(options.recipe.name);
  for (const std::string& change : options.recipe.overrides) {
    by_name.mutable_spec()->add_overrides(change);
  }
  v1::GenerateRequest as_text;
  as_text.mutable_spec()->set_recipe_yaml(PrintRecipe(loaded, RecipeFormat::kYaml));

  UC_ASSIGN_OR_RETURN(const Dungeon sample, Generate(loaded.recipe, "1"));

  const std::array<std::function<absl::Status(const std::string&)>, 5> kinds = {
      [&](const std::string& seed) { return Generate(loaded.recipe, seed).status(); },
      [&](const std::string& /*seed*/) { return client.CheckHealth(); },
      [&](const std::string& seed) { return CallGenerate(client, by_name, seed); },
      [&](const std::string& seed) { return CallGenerate(client, as_text, seed); },
      [&](const std::string& /*seed*/) { return EncodeAndDecode(sample); }};
  std::array<std::vector<double>, kinds.size()> times;
  const Clock::time_point end = Clock::now() + std::chrono::seconds(options.seconds);
  for (int first = 0; first < options.max_calls && Clock::now() < end; first += kRun) {
    for (size_t kind = 0; kind < kinds.size(); ++kind) {
      for (int seed = first; seed < first + kRun; ++seed) {
        const Clock::time_point start = Clock::now();
        UC_RETURN_IF_ERROR(kinds[kind](absl::StrCat(seed)));
        times[kind].push_back(
            std::chrono::duration<double, std::micro>(Clock::now() - start).count());
      }
    }
  }
  const double core = Percentile(times[0], 50);
  const double nothing = Percentile(times[1], 50);
  const double named = Percentile(times[2], 50);
  const double text = Percentile(times[3], 50);
  return absl::StrFormat(
      R"({"core_us": %.0f, "nothing_us": %.0f, "by_name_us": %.0f, "as_text_us": %.0f, )"
      R"("by_name_ratio": %.2f, "as_text_ratio": %.2f, "protobuf_us": %.0f})",
      core, nothing, named, text, named / (core + nothing), text / (core + nothing),
      Percentile(times[4], 50));
}

}  // namespace undercroft
