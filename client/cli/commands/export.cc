#include <algorithm>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/cli/arguments.h"
#include "client/cli/command.h"
#include "client/cli/exports.h"
#include "client/cli/floors.h"
#include "core/base/limits.h"
#include "core/base/status.h"

namespace undercroft {
namespace {

class ExportCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("DUNGEON", "FILE", file_, "A dungeon or a run saved as json or binpb; - for stdin");
    flags.Require("DUNGEON");
    flags.Number("--floor", 1, kMaxFloors, floor_, "Only this floor of a saved run");
    output_.Declare(flags, {"ascii", "png", "svg", "html", "tmj", "tmx", "dd2vtt"});
    flags.Text("--recipe", "NAME|FILE", recipe_.recipe,
               "For html: the recipe whose descriptions to quote");
  }

  absl::Status Run(const Context& context) override {
    UC_RETURN_IF_ERROR(CheckOutput(output_.path));
    UC_ASSIGN_OR_RETURN(const std::string format, output_.Format());
    v1::ExportRequest request = output_.ToRequest(format);
    UC_ASSIGN_OR_RETURN(v1::SavedRun saved, ReadRunFile(file_));
    if (!recipe_.recipe.empty()) {
      UC_ASSIGN_OR_RETURN(*request.mutable_described_by(), recipe_.ToSpec());
    }
    UC_ASSIGN_OR_RETURN(
        const std::vector<FloorFiles> floors,
        Fetch(context.client, std::move(request), saved, ChooseFloorsAs(format, output_)));
    for (const FloorFiles& each : floors) UC_RETURN_IF_ERROR(CheckOutput(PathOf(each)));
    for (const FloorFiles& each : floors) UC_RETURN_IF_ERROR(SaveExport(each.files, PathOf(each)));
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<std::vector<FloorFiles>> Fetch(const Client& client, v1::ExportRequest request,
                                                v1::SavedRun& saved, FloorsAs as) const {
    int floor = 1;
    if (floor_ > 0 || saved.floors_size() == 1 || as == FloorsAs::kFirst) {
      UC_ASSIGN_OR_RETURN(const int index, IndexOfFloor(saved));
      if (floor_ == 0 && saved.floors_size() > 1) NoteFirstFloorOnly(saved.floors_size());
      *request.mutable_dungeon() = std::move(*saved.mutable_floors(index));
      floor = std::max(request.dungeon().floor(), 1);
    } else if (as == FloorsAs::kSheet) {
      *request.mutable_run() = std::move(saved);
    } else {
      UC_RETURN_IF_ERROR(CheckOrder(saved));
      return FetchFloors(client, std::move(request), saved.floors_size(), as,
                         [&](int next, v1::ExportRequest& aimed) {
                           *aimed.mutable_dungeon() = std::move(*saved.mutable_floors(next - 1));
                         });
    }
    UC_ASSIGN_OR_RETURN(ExportedFiles files, FetchExport(client, request));
    return std::vector<FloorFiles>{{floor, std::move(files)}};
  }

  absl::StatusOr<int> IndexOfFloor(const v1::SavedRun& saved) const {
    if (floor_ == 0 && saved.floors_size() == 1) return 0;
    UC_RETURN_IF_ERROR(saved.floors_size() == 1 ? absl::OkStatus() : CheckOrder(saved));
    const int wanted = std::max(floor_, 1);
    for (int i = 0; i < saved.floors_size(); ++i) {
      if (std::max(saved.floors(i).floor(), 1) == wanted) return i;
    }
    return absl::InvalidArgumentError(absl::StrCat("the file has no floor ", wanted));
  }

  // Files and headings are numbered by their place.
  static absl::Status CheckOrder(const v1::SavedRun& saved) {
    for (int i = 0; i < saved.floors_size(); ++i) {
      if (saved.floors(i).floor() == i + 1) continue;
      return absl::InvalidArgumentError(absl::StrCat("the file is not one run in order: dungeon ",
                                                     i + 1, " is floor ", saved.floors(i).floor()));
    }
    return absl::OkStatus();
  }

  absl::Status CheckOutput(const std::string& path) const {
    std::error_code ignored;
    if (!std::filesystem::equivalent(file_, path, ignored)) return absl::OkStatus();
    return absl::InvalidArgumentError("-o names the saved dungeon itself, which would be lost");
  }

  std::string PathOf(const FloorFiles& files) const {
    return absl::StrReplaceAll(output_.path, {{kFloorMark, absl::StrCat(files.floor)}});
  }

  std::string file_;
  int floor_ = 0;
  OutputFlags output_;
  RecipeFlags recipe_;
};

}  // namespace

std::unique_ptr<Command> MakeExportCommand() { return std::make_unique<ExportCommand>(); }

}  // namespace undercroft
