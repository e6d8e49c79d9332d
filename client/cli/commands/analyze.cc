#include <string>
#include <vector>

#include "client/cli/arguments.h"
#include "client/cli/command.h"
#include "client/cli/exports.h"
#include "client/cli/output.h"
#include "client/cli/progress.h"
#include "core/base/status.h"
#include "core/formats/analysis/report.h"
#include "core/formats/messages/dungeon.h"

namespace undercroft {
namespace {

class AnalyzeCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    recipe_.Declare(flags);
    recipe_.DeclareFloor(flags, "Only this floor of a run; by default all of them");
    range_.Declare(flags);
    flags.Require("--seeds");
    flags.Choice("--format", formats_, format_, "By default the extension of -o, or else text");
    flags.Text("-o,--output", "PATH", path_, "Write a file instead of stdout");
  }

  absl::Status Run(const Context& context) override {
    if (format_.empty()) {
      UC_ASSIGN_OR_RETURN(format_, FormatOfPath(path_, formats_));
    }
    v1::AnalyzeRequest request;
    UC_ASSIGN_OR_RETURN(*request.mutable_spec(), recipe_.ToSpec());
    UC_ASSIGN_OR_RETURN(*request.mutable_seeds(), range_.ToRange());
    request.set_thumbnails(format_ == "html");
    request.set_all_floors(recipe_.floor == 0);
    Output output;
    UC_RETURN_IF_ERROR(output.Open(path_));

    std::vector<v1::Analysis> floors;
    ProgressBar progress;
    UC_RETURN_IF_ERROR(context.client.Analyze(request, [&](const v1::AnalyzeResponse& event) {
      if (event.has_progress()) progress.Show(event.progress().done(), event.progress().total());
      if (event.has_analysis()) floors.push_back(event.analysis());
      return true;
    }));
    progress.Clear();
    if (floors.empty()) return absl::InternalError("the server sent no analysis");
    UC_RETURN_IF_ERROR(output.Write(Report(floors)));
    UC_RETURN_IF_ERROR(output.Commit());
    if (floors.back().generated() > 0) return absl::OkStatus();
    return absl::AbortedError(floors.size() > 1 ? "no seed gave a whole run"
                                                : "no seed gave a dungeon");
  }

 private:
  std::string Report(const std::vector<v1::Analysis>& floors) const {
    if (format_ == "html") return HtmlReport(floors);
    if (format_ == "text") return TextReport(floors);
    std::string lines;
    for (const v1::Analysis& floor : floors) lines += ToJson(floor) + "\n";
    return lines;
  }

  const std::vector<std::string> formats_ = {"text", "json", "html"};
  RecipeFlags recipe_;
  SeedRangeFlags range_;
  std::string format_;
  std::string path_;
};

}  // namespace

std::unique_ptr<Command> MakeAnalyzeCommand() { return std::make_unique<AnalyzeCommand>(); }

}  // namespace undercroft
