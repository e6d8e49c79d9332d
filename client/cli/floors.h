// How the floors of a run go into files, for `generate` and `export` alike.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/cli/exports.h"

namespace undercroft {

// In the path of -o, it stands for the floor's number.
inline constexpr absl::string_view kFloorMark = "{floor}";

// What becomes of a run of which no one floor was asked for.
enum class FloorsAs : uint8_t {
  kFiles,  // One for each floor.
  kText,   // One after another.
  kSheet,
  kFirst,  // The format holds one dungeon.
};
FloorsAs ChooseFloorsAs(const std::string& format, const OutputFlags& output);

// Tells the user how to get the floors that FloorsAs::kFirst leaves out.
void NoteFirstFloorOnly(int floors);

// One floor's files, or those of all floors together.
struct FloorFiles {
  int floor = 1;
  ExportedFiles files;
};

// Exports the floors from 1 to `floors`, as files or as text. `aim` makes the request name a floor.
absl::StatusOr<std::vector<FloorFiles>> FetchFloors(
    const Client& client, v1::ExportRequest request, int floors, FloorsAs as,
    absl::FunctionRef<void(int floor, v1::ExportRequest& request)> aim);

// Adds a floor's files to those of the floors above it. Text is joined to theirs.
void AddFloor(int floor, ExportedFiles files, FloorsAs as, std::vector<FloorFiles>& floors);

}  // namespace undercroft
