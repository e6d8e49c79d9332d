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
    Output output;
    UC_RETURN_IF_ERROR(output.Open(path_));

    v1::Analysis analysis;
    ProgressBar progress;
    UC_RETURN_IF_ERROR(context.client.Analyze(request, [&](const v1::AnalyzeResponse& event) {
      if (event.has_progress()) progress.Show(event.progress().done(), event.progress().total());
      if (event.has_analysis()) analysis = event.analysis();
      return true;
    }));
    progress.Clear();
    UC_RETURN_IF_ERROR(output.Write(format_ == "html"   ? HtmlReport(analysis)
                                    : format_ == "json" ? ToJson(analysis) + "\n"
                                                        : TextReport(analysis)));
    UC_RETURN_IF_ERROR(output.Commit());
    return analysis.generated() > 0 ? absl::OkStatus()
                                    : absl::AbortedError("no seed gave a dungeon");
  }

 private:
  const std::vector<std::string> formats_ = {"text", "json", "html"};
  RecipeFlags recipe_;
  SeedRangeFlags range_;
  std::string format_;
  std::string path_;
};

}  // namespace

std::unique_ptr<Command> MakeAnalyzeCommand() { return std::make_unique<AnalyzeCommand>(); }

}  // namespace undercroft
