// What each command of `undercroft` provides.
#pragma once

#include <memory>

#include "absl/status/status.h"
#include "client/library/client.h"
#include "common/program/flags.h"

namespace undercroft {

struct Context {
  Client client;  // Of --server, or of the service in this process.
  bool remote = false;
  int jobs = 1;
};

class Command {
 public:
  virtual ~Command() = default;

  // Binds the command's own flags to its members.
  virtual void Declare(Flags& flags) = 0;

  // An error's message, unless empty, is printed to stderr. INVALID_ARGUMENT and NOT_FOUND exit
  // with 2 (bad usage or input), and any other error with 1 (a valid request that could not be
  // met).
  virtual absl::Status Run(const Context& context) = 0;
};

std::unique_ptr<Command> MakeGenerateCommand();
std::unique_ptr<Command> MakeRecipesCommand();
std::unique_ptr<Command> MakeCheckCommand();
std::unique_ptr<Command> MakeVerifyCommand();
std::unique_ptr<Command> MakeExportCommand();
std::unique_ptr<Command> MakeAnalyzeCommand();
std::unique_ptr<Command> MakeFindCommand();
std::unique_ptr<Command> MakePlayCommand();
std::unique_ptr<Command> MakeWorkbenchCommand();
std::unique_ptr<Command> MakeHealthCommand();

}  // namespace undercroft
