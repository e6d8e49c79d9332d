#include "client/cli/command.h"

namespace undercroft {
namespace {

class FindCommand : public Command {
 public:
  void Declare(Flags& /*flags*/) override {}

  absl::Status Run(const Context& /*context*/) override {
    return absl::UnimplementedError("find is not implemented");
  }
};

}  // namespace

std::unique_ptr<Command> MakeFindCommand() { return std::make_unique<FindCommand>(); }

}  // namespace undercroft
