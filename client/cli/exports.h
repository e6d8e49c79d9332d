// Runs an export and saves its files, for `generate` and `export` alike.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/library/client.h"
#include "common/program/flags.h"

namespace undercroft {

// --format, -o, --cell-pixels, --map-only and --players.
struct OutputFlags {
  // The first of `formats` is plain text, and the default.
  void Declare(Flags& flags, const std::vector<std::string>& formats);

  // --format, or else FormatOfPath. Fails if that would put binary data on a terminal, or ignore
  // --players.
  absl::StatusOr<std::string> Format() const;
  // A request with no dungeon yet, for a format that Export has.
  v1::ExportRequest ToRequest(const std::string& chosen_format) const;

  std::vector<std::string> known_formats;
  std::string format;
  std::string path;
  int cell_pixels = 0;
  bool map_only = false;
  bool players = false;
};

// The one of `formats` that the path's extension names. With no extension, or .txt, it is the
// first. Any other is refused, so that no file's name lies about what it holds.
absl::StatusOr<std::string> FormatOfPath(const std::string& path,
                                         const std::vector<std::string>& formats);

struct ExportedFiles {
  std::string bytes;
  std::map<std::string, std::string> companions;  // By name.
  std::vector<v1::FailedSeed> failures;
  std::vector<std::string> warnings;
};

absl::StatusOr<ExportedFiles> FetchExport(const Client& client, const v1::ExportRequest& request);

// Writes the companions beside `path`, then the file itself. The user did not name a companion, so
// whatever already has its name stays: it may be their own art.
absl::Status SaveExport(const ExportedFiles& files, const std::string& path);

}  // namespace undercroft
