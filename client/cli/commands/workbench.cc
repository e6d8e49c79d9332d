#include "client/cli/command.h"
#include "client/cli/output.h"
#include "client/workbench/server.h"

namespace undercroft {
namespace {

class WorkbenchCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--recipe", "NAME|FILE", options_.recipe, "A recipe to extend, or a file to edit");
    flags.Number("--port", 0, 65535, options_.port, "On 127.0.0.1; 0 takes any that is free");
  }

  absl::Status Run(const Context& context) override {
    return ServeWorkbench(context.client, options_, [](const std::string& url) {
      Note("The workbench is ready. Open this in a browser, and press Ctrl-C to stop:");
      return WriteOutput("", url + "\n");
    });
  }

 private:
  WorkbenchOptions options_ = {.write_file = WriteOutput};
};

}  // namespace

std::unique_ptr<Command> MakeWorkbenchCommand() { return std::make_unique<WorkbenchCommand>(); }

}  // namespace undercroft
