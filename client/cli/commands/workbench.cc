#include "client/cli/command.h"

namespace undercroft {
namespace {

class WorkbenchCommand : public Command {
 public:
  void Declare(Flags& /*flags*/) override {}

  absl::Status Run(const Context& /*context*/) override {
    return absl::UnimplementedError("workbench is not implemented");
  }
};

}  // namespace

std::unique_ptr<Command> MakeWorkbenchCommand() { return std::make_unique<WorkbenchCommand>(); }

}  // namespace undercroft
