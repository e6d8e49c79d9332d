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
    output_.Declare(flags, {"ascii", "png", "svg", "html", "tmj", "tmx", "dd2vtt"});
    flags.Text("--recipe", "NAME|FILE", recipe_.recipe,
               "For html: the recipe whose descriptions to quote");
  }

  absl::Status Run(const Context& context) override {
    if (std::error_code ignored; std::filesystem::equivalent(file_, output_.path, ignored)) {
      return absl::InvalidArgumentError("-o names the saved dungeon itself, which would be lost");
    }
    UC_ASSIGN_OR_RETURN(const std::string format, output_.Format());
    v1::ExportRequest request = output_.ToRequest(format);
    UC_ASSIGN_OR_RETURN(*request.mutable_dungeon(), ReadDungeonFile(file_));
    if (!recipe_.recipe.empty()) {
      UC_ASSIGN_OR_RETURN(*request.mutable_described_by(), recipe_.ToSpec());
    }
    UC_ASSIGN_OR_RETURN(const ExportedFiles files, FetchExport(context.client, request));
    return SaveExport(files, output_.path);
  }

 private:
  std::string file_;
  OutputFlags output_;
  RecipeFlags recipe_;
};

}  // namespace

std::unique_ptr<Command> MakeExportCommand() { return std::make_unique<ExportCommand>(); }

}  // namespace undercroft
