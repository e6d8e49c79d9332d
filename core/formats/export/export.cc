#include "core/formats/export/export.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/formats/export/page.h"
#include "core/formats/export/tabletop.h"
#include "core/formats/export/text.h"
#include "core/formats/export/tiled.h"
#include "core/formats/export/writers.h"

namespace undercroft {
namespace {

constexpr int kTiledCellPixels = 16;
constexpr int kUsualSidePixels = 4096;  // What every graphics card takes as one texture.

absl::Status CheckCellPixels(const ExportOptions& options) {
  if (options.cell_pixels >= 0 && options.cell_pixels <= kMaxCellPixels) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("a cell must be from 1 to ", kMaxCellPixels,
                                                 " pixels wide, not ", options.cell_pixels));
}

int CellPixels(const ExportOptions& options, int longest_side) {
  if (options.cell_pixels > 0) return options.cell_pixels;
  const int fitting = kUsualSidePixels / longest_side;
  switch (options.format) {
    case ExportFormat::kPng:
      return std::clamp(fitting, 3, 20);
    case ExportFormat::kDd2vtt:
      return std::clamp(fitting, 1, 100);
    case ExportFormat::kTmj:
      return kTiledCellPixels;
    default:
      return 20;
  }
}

absl::StatusOr<std::string> Write(const picture::Drawing& drawing, const ExportOptions& options) {
  if (options.format == ExportFormat::kSvg) return picture::WriteSvg(drawing);
  return picture::WritePng(drawing, options.observer);
}

}  // namespace

absl::StatusOr<std::string> Export(const Dungeon& dungeon, const ExportOptions& options) {
  UC_RETURN_IF_ERROR(CheckCellPixels(options));
  const int cell_pixels = CellPixels(options, std::max(dungeon.width, dungeon.height));
  switch (options.format) {
    case ExportFormat::kAscii:
      return picture::WriteAscii(dungeon);
    case ExportFormat::kTerminal:
      return picture::WriteTerminal(dungeon);
    case ExportFormat::kTmj:
      return picture::WriteTmj(dungeon, cell_pixels, options.separate_tileset);
    case ExportFormat::kDd2vtt:
      return picture::WriteDd2vtt(dungeon, cell_pixels, options.observer);
    case ExportFormat::kPng:
    case ExportFormat::kSvg:
      break;
  }
  return Write(options.map_only ? picture::DrawBareMap(dungeon, {cell_pixels})
                                : picture::DrawPage(dungeon, cell_pixels),
               options);
}

absl::StatusOr<std::string> ExportSheet(absl::Span<const SheetEntry> entries,
                                        const ExportOptions& options) {
  UC_RETURN_IF_ERROR(CheckCellPixels(options));
  if (options.format != ExportFormat::kPng && options.format != ExportFormat::kSvg) {
    return absl::InvalidArgumentError("a sheet of seeds is a PNG or an SVG");
  }
  if (entries.empty() || entries.size() > kMaxSheetSeeds) {
    return absl::InvalidArgumentError(
        absl::StrCat("a sheet holds from 1 to ", kMaxSheetSeeds, " seeds, not ", entries.size()));
  }
  return Write(picture::DrawSheet(entries, options.cell_pixels, options.map_only), options);
}

absl::StatusOr<Companion> ExportTileset(const ExportOptions& options) {
  UC_RETURN_IF_ERROR(CheckCellPixels(options));
  return picture::DrawTileset(options.cell_pixels > 0 ? options.cell_pixels : kTiledCellPixels);
}

absl::string_view MediaType(ExportFormat format) {
  switch (format) {
    case ExportFormat::kPng:
      return "image/png";
    case ExportFormat::kSvg:
      return "image/svg+xml";
    case ExportFormat::kTmj:
    case ExportFormat::kDd2vtt:
      return "application/json";
    case ExportFormat::kAscii:
    case ExportFormat::kTerminal:
      break;
  }
  return "text/plain; charset=utf-8";
}

}  // namespace undercroft
