#include "client/cli/floors.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/output.h"
#include "core/base/status.h"

namespace undercroft {

FloorsAs ChooseFloorsAs(const std::string& format, const OutputFlags& output) {
  if (absl::StrContains(output.path, kFloorMark)) return FloorsAs::kFiles;
  // Players see a floor when they get there.
  if (output.players) return FloorsAs::kFirst;
  if (format == "ascii" || format == "json" || format == "digest") return FloorsAs::kText;
  return format == "png" || format == "svg" ? FloorsAs::kSheet : FloorsAs::kFirst;
}

void NoteFirstFloorOnly(int floors) {
  Note(absl::StrCat("this is floor 1 of ", floors, "; --floor N picks another, and ", kFloorMark,
                    " in -o gives a file for each"));
}

absl::StatusOr<std::vector<FloorFiles>> FetchFloors(
    const Client& client, v1::ExportRequest request, int floors, FloorsAs as,
    absl::FunctionRef<void(int floor, v1::ExportRequest& request)> aim) {
  std::vector<FloorFiles> fetched;
  for (int floor = 1; floor <= floors; ++floor) {
    aim(floor, request);
    UC_ASSIGN_OR_RETURN(ExportedFiles files, FetchExport(client, request));
    if (as == FloorsAs::kText) {
      files.bytes.insert(0, absl::StrCat(floor > 1 ? "\n" : "", "floor ", floor, "\n"));
    }
    AddFloor(floor, std::move(files), as, fetched);
  }
  return fetched;
}

void AddFloor(int floor, ExportedFiles files, FloorsAs as, std::vector<FloorFiles>& floors) {
  if (as == FloorsAs::kText && !floors.empty()) {
    floors.back().files.bytes += files.bytes;
  } else {
    floors.push_back({floor, std::move(files)});
  }
}

}  // namespace undercroft
