#include <filesystem>

#include "client/cli/arguments.h"
#include "client/cli/command.h"
#include "client/cli/exports.h"
#include "core/base/status.h"

namespace undercroft {
namespace {

class ExportCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("DUNGEON", "FILE", file_, "A dungeon saved as json or binpb; - for stdin");
    flags.Require("DUNGEON");
    output_.Declare(flags, {"ascii", "png", "svg", "tmj", "dd2vtt"});
  }

  absl::Status Run(const Context& context) override {
    UC_ASSIGN_OR_RETURN(const std::string format, output_.Format());
    if (std::error_code ignored; std::filesystem::equivalent(file_, output_.path, ignored)) {
      return absl::InvalidArgumentError("-o names the saved dungeon itself, which would be lost");
    }
    v1::ExportRequest request = output_.ToRequest(format);
    UC_ASSIGN_OR_RETURN(*request.mutable_dungeon(), ReadDungeonFile(file_));
    UC_ASSIGN_OR_RETURN(const ExportedFiles files, FetchExport(context.client, request));
    return SaveExport(files, output_.path);
  }

 private:
  std::string file_;
  OutputFlags output_;
};

}  // namespace

std::unique_ptr<Command> MakeExportCommand() { return std::make_unique<ExportCommand>(); }

}  // namespace undercroft
