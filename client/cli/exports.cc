#include "client/cli/exports.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/output.h"
#include "core/base/status.h"
#include "core/formats/export/export.h"

namespace undercroft {

absl::StatusOr<std::string> FormatOfPath(const std::string& path,
                                         const std::vector<std::string>& formats) {
  for (const std::string& format : formats) {
    if (absl::EndsWithIgnoreCase(path, "." + format)) return format;
  }
  const std::string extension = std::filesystem::path(path).extension().string();
  if (extension.empty() || absl::EqualsIgnoreCase(extension, ".txt")) return formats.front();
  return absl::InvalidArgumentError(
      absl::StrCat("cannot write a ", extension, " file; the formats are ",
                   absl::StrJoin(formats, ", "), ". End -o with one of them, or give --format"));
}

void OutputFlags::Declare(Flags& flags, const std::vector<std::string>& formats) {
  known_formats = formats;
  flags.Choice("--format", formats, format, "By default the extension of -o, or else ascii");
  flags.Text("-o,--output", "PATH", path, "Write a file instead of stdout");
  flags.Number("--cell-pixels", 1, kMaxCellPixels, cell_pixels, "The side of a tile in a picture");
  flags.Switch("--map-only", map_only, "Leave the title and legend out of a picture");
  flags.Switch("--players", players, "A map for the players, with no secret in it");
}

absl::StatusOr<std::string> OutputFlags::Format() const {
  std::string chosen = format;
  if (chosen.empty()) {
    UC_ASSIGN_OR_RETURN(chosen, FormatOfPath(path, known_formats));
  }
  if (players && ToRequest(chosen).format() == v1::EXPORT_FORMAT_UNSPECIFIED) {
    return absl::InvalidArgumentError(
        absl::StrCat(chosen, " is not for players; a players' map is png, svg, dd2vtt or ascii"));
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
  if (parsed == v1::EXPORT_FORMAT_ASCII && WantsColour(path) && !players) {
    parsed = v1::EXPORT_FORMAT_TERMINAL;
  }
  v1::ExportRequest request;
  request.set_format(parsed);
  request.set_cell_pixels(cell_pixels);
  request.set_map_only(map_only);
  request.set_players(players);
  request.set_separate_tileset(IsFile(path));
  return request;
}

absl::StatusOr<ExportedFiles> FetchExport(const Client& client, const v1::ExportRequest& request) {
  ExportedFiles files;
  UC_RETURN_IF_ERROR(client.Export(request, [&](const v1::ExportResponse& piece) {
    (piece.companion().empty() ? files.bytes : files.companions[piece.companion()]) +=
        piece.chunk();
    files.failures.insert(files.failures.end(), piece.failures().begin(), piece.failures().end());
    files.warnings.insert(files.warnings.end(), piece.warnings().begin(), piece.warnings().end());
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
  UC_RETURN_IF_ERROR(WriteOutput(path, files.bytes));
  for (const std::string& warning : files.warnings) Note("warning: " + warning);
  return absl::OkStatus();
}

}  // namespace undercroft
