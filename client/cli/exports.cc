#include "client/cli/exports.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/cli/output.h"
#include "core/base/status.h"
#include "core/formats/export/export.h"

namespace undercroft {

void OutputFlags::Declare(Flags& flags, const std::vector<std::string>& formats) {
  known_formats = formats;
  flags.Choice("--format", formats, format, "By default the extension of -o, or else ascii");
  flags.Text("-o,--output", "PATH", path, "Write a file instead of stdout");
  flags.Number("--cell-pixels", 1, kMaxCellPixels, cell_pixels, "The side of a tile in a picture");
  flags.Switch("--map-only", map_only, "Leave the title and legend out of a picture");
}

absl::StatusOr<std::string> OutputFlags::Format() const {
  std::string chosen = format.empty() ? "ascii" : format;
  for (const std::string& known : known_formats) {
    if (format.empty() && absl::EndsWithIgnoreCase(path, "." + known)) chosen = known;
  }
  if ((chosen == "png" || chosen == "binpb") && IsTerminal(path)) {
    return absl::InvalidArgumentError(
        absl::StrCat(chosen, " is binary; give -o PATH, or redirect the output"));
  }
  return chosen;
}

v1::ExportRequest OutputFlags::ToRequest(const std::string& chosen_format) const {
  v1::ExportFormat parsed = v1::EXPORT_FORMAT_UNSPECIFIED;
  v1::ExportFormat_Parse("EXPORT_FORMAT_" + absl::AsciiStrToUpper(chosen_format), &parsed);
  if (parsed == v1::EXPORT_FORMAT_ASCII && WantsColour(path)) parsed = v1::EXPORT_FORMAT_TERMINAL;
  v1::ExportRequest request;
  request.set_format(parsed);
  request.set_cell_pixels(cell_pixels);
  request.set_map_only(map_only);
  request.set_separate_tileset(parsed == v1::EXPORT_FORMAT_TMJ && IsFile(path));
  return request;
}

absl::StatusOr<ExportedFiles> FetchExport(const Client& client, const v1::ExportRequest& request) {
  ExportedFiles files;
  UC_RETURN_IF_ERROR(client.Export(request, [&](const v1::ExportResponse& piece) {
    (piece.companion().empty() ? files.bytes : files.companions[piece.companion()]) +=
        piece.chunk();
    files.failures.insert(files.failures.end(), piece.failures().begin(), piece.failures().end());
    return true;
  }));
  return files;
}

absl::Status SaveExport(const ExportedFiles& files, const std::string& path) {
  for (const auto& [name, bytes] : files.companions) {
    // The server chooses the name, but not the folder or the kind of file.
    if (absl::StrContains(name, '/') || !absl::EndsWith(name, ".png")) {
      return absl::InternalError(absl::StrCat("the server sent a file named \"", name, "\""));
    }
    const std::string beside = std::filesystem::path(path).replace_filename(name).string();
    if (!Exists(beside)) UC_RETURN_IF_ERROR(WriteOutput(beside, bytes));
  }
  return WriteOutput(path, files.bytes);
}

}  // namespace undercroft
