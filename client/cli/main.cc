// The `undercroft` command.
#include <array>
#include <cstdio>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/cli/command.h"
#include "client/cli/connection.h"
#include "client/cli/output.h"
#include "common/program/heap.h"
#include "common/program/quiet.h"
#include "core/base/status.h"

namespace undercroft {
namespace {

struct Listing {
  const char* name;
  const char* summary;
  std::unique_ptr<Command> (*make)();
};

constexpr std::array<Listing, 10> kCommands = {{
    {"generate", "Make a dungeon, or one for each of a range of seeds", MakeGenerateCommand},
    {"recipes", "List the recipes, or print one resolved", MakeRecipesCommand},
    {"check", "Say whether a recipe is valid and its rules can hold together", MakeCheckCommand},
    {"verify", "Check a saved or hand-edited dungeon", MakeVerifyCommand},
    {"export", "Turn a saved dungeon into a picture or a map file", MakeExportCommand},
    {"analyze", "Measure what a recipe makes over a range of seeds", MakeAnalyzeCommand},
    {"find", "Find the seeds whose dungeons meet extra rules", MakeFindCommand},
    {"play", "Walk through a dungeon in the terminal", MakePlayCommand},
    {"workbench", "Edit a recipe in the browser and watch the map change", MakeWorkbenchCommand},
    {"health", "Ask whether a server is ready", MakeHealthCommand},
}};

absl::Status Run(Command& command, const ConnectionFlags& connection) {
  UC_ASSIGN_OR_RETURN(const Context context, connection.Connect());
  UC_RETURN_IF_ERROR(command.Run(context));
  return WriteOutput("", "");  // A full disk may show only now.
}

int ExitCode(const absl::Status& status) {
  if (status.ok()) return 0;
  if (!status.message().empty()) Note(absl::StrCat("undercroft: ", status.message()));
  return absl::IsInvalidArgument(status) || absl::IsNotFound(status) ? kExitBadInput : kExitUnmet;
}

int Main(int argc, char** argv) {
  QuietLibraries();
  KeepFreedMemory();
  Flags program("undercroft", "Turns a seed and a recipe into a verified dungeon.");
  ConnectionFlags connection;
  connection.Declare(program);  // They may come before the command, too.
  std::vector<std::pair<Flags, std::unique_ptr<Command>>> commands;
  for (const Listing& listing : kCommands) {
    auto& [flags, command] =
        commands.emplace_back(program.AddCommand(listing.name, listing.summary), listing.make());
    command->Declare(flags);
    connection.Declare(flags);
  }
  if (const std::optional<int> code = program.Parse(argc, argv)) return *code;
  for (const auto& [flags, command] : commands) {
    if (flags.chosen()) return ExitCode(Run(*command, connection));
  }
  return kExitBadInput;
}

}  // namespace
}  // namespace undercroft

int main(int argc, char** argv) { return undercroft::Main(argc, argv); }
