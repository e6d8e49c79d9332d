// The `undercroft-load` program.
#include <cstdio>

#include "absl/strings/str_split.h"
#include "common/net/address.h"
#include "common/program/flags.h"
#include "common/program/quiet.h"
#include "core/base/status.h"
#include "tests/bench/load/load.h"

namespace undercroft {
namespace {

struct Arguments {
  std::string servers;
  std::string recipe = "crypt";
  std::vector<std::string> overrides;
  bool retry = false;
  bool overhead = false;
  LoadOptions load;
};

absl::StatusOr<std::string> Run(Arguments arguments) {
  LoadOptions& load = arguments.load;
  load.client.servers = absl::StrSplit(arguments.servers, ',');
  for (const std::string& server : load.client.servers) {
    UC_ASSIGN_OR_RETURN(const Address address, ParseAddress(server));
    if (!address.IsLoopback()) return absl::InvalidArgumentError(server + " is not on loopback");
  }
  if (!arguments.retry) load.client.retry_for = {};
  UC_ASSIGN_OR_RETURN(load.recipe, RecipeFromArgument(arguments.recipe));
  load.recipe.overrides = arguments.overrides;
  return arguments.overhead ? MeasureOverhead(load) : RunLoad(load);
}

int Main(int argc, char** argv) {
  QuietLibraries();
  Arguments arguments;
  LoadOptions& load = arguments.load;
  Flags flags("undercroft-load", "Loads servers on loopback, and checks every reply.");
  flags.Text("--server", "HOST:PORT", arguments.servers, "One, or several with commas between");
  flags.Require("--server");
  flags.Text("--recipe", "NAME|FILE", arguments.recipe, "A built-in recipe or a file");
  flags.Repeated("--set", "KEY=VALUE", arguments.overrides, "Change the recipe");
  flags.Number("--seeds", 1, 100'000, load.seeds, "Go round the seeds from 1 to this");
  flags.Number("--callers", 1, 2048, load.callers, "Calls under way at once, at most");
  flags.Number("--connections", 1, 64, load.connections, "Connections to each server");
  flags.Number("--seconds", 1, 3600, load.seconds, "Stop after this long");
  flags.Number("--max-calls", 1, 50'000'000, load.max_calls, "Or after this many calls");
  flags.Number("--rate", 1, 1'000'000, load.rate, "Calls a second; without it, all that it can");
  flags.Switch("--retry", arguments.retry, "Retry UNAVAILABLE, as the client library does");
  flags.Switch("--stream", load.stream, "Call GenerateStream");
  flags.Switch("--digest-only", load.digest_only, "Ask for digests, which cost little to read");
  flags.Switch("--vary", load.vary, "Give each call a recipe that must be compiled");
  flags.Switch("--overhead", arguments.overhead, "Only compare Generate with the core's own time");
  if (const std::optional<int> code = flags.Parse(argc, argv)) return *code;

  const absl::StatusOr<std::string> figures = Run(arguments);
  if (!figures.ok()) {
    std::fprintf(stderr, "undercroft-load: %s\n", figures.status().ToString().c_str());
    return kExitUnmet;
  }
  std::puts(figures->c_str());
  return 0;
}

}  // namespace
}  // namespace undercroft

int main(int argc, char** argv) { return undercroft::Main(argc, argv); }
