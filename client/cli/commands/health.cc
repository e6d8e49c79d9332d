#include "client/cli/command.h"
#include "client/cli/output.h"
#include "core/base/status.h"

namespace undercroft {
namespace {

class HealthCommand : public Command {
 public:
  void Declare(Flags& /*flags*/) override {}

  absl::Status Run(const Context& context) override {
    UC_RETURN_IF_ERROR(context.client.CheckHealth({.timeout = std::chrono::seconds(5)}));
    if (!context.remote) Note("this is the service in this process; --server asks a server");
    return WriteOutput("", "SERVING\n");
  }
};

}  // namespace

std::unique_ptr<Command> MakeHealthCommand() { return std::make_unique<HealthCommand>(); }

}  // namespace undercroft
