#include "client/cli/command.h"

namespace undercroft {
namespace {

class AnalyzeCommand : public Command {
 public:
  void Declare(Flags& /*flags*/) override {}

  absl::Status Run(const Context& /*context*/) override {
    return absl::UnimplementedError("analyze is not implemented");
  }
};

}  // namespace

std::unique_ptr<Command> MakeAnalyzeCommand() { return std::make_unique<AnalyzeCommand>(); }

}  // namespace undercroft
