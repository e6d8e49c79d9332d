#include "absl/strings/str_cat.h"
#include "client/cli/arguments.h"
#include "client/cli/command.h"
#include "client/cli/output.h"
#include "client/cli/progress.h"
#include "core/analysis/seed_range.h"
#include "core/base/status.h"
#include "core/formats/escape.h"
#include "core/formats/recipe/load.h"

namespace undercroft {
namespace {

class FindCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    recipe_.Declare(flags);
    recipe_.DeclareFloor(flags,
                         "The floor of a run that must meet the rules; by default the first");
    range_.Declare(flags);
    flags.Require("--seeds");
    flags.Text("--where", "RULES_FILE", where_, "A file with a `rules` map for dungeons to meet");
    flags.Require("--where");
    flags.Number("--limit", 1, kMaxSweepSeeds, limit_, "Stop after finding this many");
  }

  absl::Status Run(const Context& context) override {
    v1::FindSeedsRequest request;
    UC_ASSIGN_OR_RETURN(*request.mutable_spec(), recipe_.ToSpec());
    UC_ASSIGN_OR_RETURN(*request.mutable_seeds(), range_.ToRange());
    UC_ASSIGN_OR_RETURN(*request.mutable_where_yaml(), ReadRecipeFile(where_));
    request.set_limit(limit_);

    ProgressBar progress;
    absl::Status written;
    bool found = false;
    UC_RETURN_IF_ERROR(context.client.FindSeeds(request, [&](const v1::FindSeedsResponse& news) {
      if (!news.seeds().empty() || !news.failures().empty()) progress.Clear();
      for (const v1::FailedSeed& failure : news.failures()) {
        Note(absl::StrCat("seed ", Visible(failure.seed()), ": ", failure.message()));
      }
      std::string lines;
      for (const std::string& seed : news.seeds()) absl::StrAppend(&lines, Visible(seed), "\n");
      found = found || !lines.empty();
      written = WriteOutput("", lines);
      progress.Show(news.progress().done(), news.progress().total());
      return written.ok();
    }));
    UC_RETURN_IF_ERROR(written);
    return found ? absl::OkStatus() : absl::AbortedError("no seed in the range meets the rules");
  }

 private:
  RecipeFlags recipe_;
  SeedRangeFlags range_;
  std::string where_;
  int limit_ = 0;
};

}  // namespace

std::unique_ptr<Command> MakeFindCommand() { return std::make_unique<FindCommand>(); }

}  // namespace undercroft
