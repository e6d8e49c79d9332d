// Turns dungeons into files for people and for other programs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "core/formats/export/descriptions.h"
#include "core/generate/generate.h"
#include "core/model/dungeon.h"

namespace undercroft {

inline constexpr int kMaxCellPixels = 256;
inline constexpr int kMaxPicturePixels = 150'000'000;
inline constexpr int kMaxSheetSeeds = 100;
inline constexpr int kMaxSheetTiles = 4'000'000;

// Each value in a message is one more than here.
enum class ExportFormat { kAscii, kTerminal, kPng, kSvg, kTmj, kDd2vtt, kTmx, kHtml };

constexpr bool IsTiledMap(ExportFormat format) {
  return format == ExportFormat::kTmj || format == ExportFormat::kTmx;
}

// As undercroft.v1.ExportRequest describes them.
struct ExportOptions {
  ExportFormat format = ExportFormat::kAscii;
  int cell_pixels = 0;  // 0: a size that suits the map.
  bool map_only = false;
  bool separate_tileset = false;
  Observer* observer = nullptr;  // Asked whether to stop during long work.
  bool players = false;
  Descriptions descriptions;  // For the book to quote.
};

// `dungeon` must keep the guarantees. Fails with INVALID_ARGUMENT past a limit or for an option
// that the format cannot honour, or with CANCELLED.
absl::StatusOr<std::string> Export(const Dungeon& dungeon, const ExportOptions& options);

// What the user should know about the file that Export makes.
std::vector<std::string> ExportWarnings(const Dungeon& dungeon, const ExportOptions& options);

struct SheetEntry {
  std::string seed;
  std::optional<Dungeon> dungeon;  // Unset where the seed failed.
};

// INVALID_ARGUMENT unless a sheet can be made with them.
absl::Status CheckSheetOptions(const ExportOptions& options);

// Many dungeons side by side at one scale, each under its seed, as a PNG or an SVG.
absl::StatusOr<std::string> ExportSheet(absl::Span<const SheetEntry> entries,
                                        const ExportOptions& options);

// The same for the floors of one run, each under its number.
absl::StatusOr<std::string> ExportFloors(std::vector<Dungeon> floors, const ExportOptions& options);

// The image that a Tiled map made with `separate_tileset` expects beside it.
struct Companion {
  std::string name;
  std::string png;
};
absl::StatusOr<Companion> ExportTileset(const ExportOptions& options);

absl::string_view MediaType(ExportFormat format);

}  // namespace undercroft
