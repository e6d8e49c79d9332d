#include "client/cli/command.h"

namespace undercroft {
namespace {

class RecipesCommand : public Command {
 public:
  void Declare(Flags& /*flags*/) override {}

  absl::Status Run(const Context& /*context*/) override {
    return absl::UnimplementedError("recipes is not implemented");
  }
};

}  // namespace

std::unique_ptr<Command> MakeRecipesCommand() { return std::make_unique<RecipesCommand>(); }

}  // namespace undercroft
