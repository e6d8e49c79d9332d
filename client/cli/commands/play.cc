#include "client/cli/command.h"

namespace undercroft {
namespace {

class PlayCommand : public Command {
 public:
  void Declare(Flags& /*flags*/) override {}

  absl::Status Run(const Context& /*context*/) override {
    return absl::UnimplementedError("play is not implemented");
  }
};

}  // namespace

std::unique_ptr<Command> MakePlayCommand() { return std::make_unique<PlayCommand>(); }

}  // namespace undercroft
