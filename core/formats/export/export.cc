#include "core/formats/export/export.h"

#include <algorithm>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/formats/export/book.h"
#include "core/formats/export/page.h"
#include "core/formats/export/secrets.h"
#include "core/formats/export/tabletop.h"
#include "core/formats/export/text.h"
#include "core/formats/export/tiled.h"
#include "core/formats/export/tileset.h"
#include "core/formats/export/writers.h"

namespace undercroft {
namespace {

constexpr int kUsualSidePixels = 4096;  // What every graphics card takes as one texture.
// Pixels to a tile.
constexpr int kTiledCellPixels = 16;         // The size that the tileset's art is drawn at.
constexpr int kPictureCellPixels = 20;       // Rooms' names are easy to read on a screen.
constexpr int kLeastPictureCellPixels = 3;   // A passage still shows between its walls.
constexpr int kFoundryCellPixels = 100;      // Foundry VTT's usual grid,
constexpr int kLeastFoundryCellPixels = 20;  // and the least that it takes.

absl::Status CheckOptions(const ExportOptions& options) {
  if (options.cell_pixels < 0 || options.cell_pixels > kMaxCellPixels) {
    return absl::InvalidArgumentError(absl::StrCat("a cell must be from 1 to ", kMaxCellPixels,
                                                   " pixels wide, not ", options.cell_pixels));
  }
  const bool book = options.format == ExportFormat::kHtml;
  if (options.players &&
      (book || IsTiledMap(options.format) || options.format == ExportFormat::kTerminal)) {
    return absl::InvalidArgumentError(
        "this format shows every secret; a players' map is png, svg, dd2vtt or ascii");
  }
  if (book && (options.cell_pixels != 0 || options.map_only)) {
    return absl::InvalidArgumentError(
        "the book fits its maps to the page; for a map alone or at your own scale, use png or svg");
  }
  return absl::OkStatus();
}

// For a picture of `width` by `height` tiles.
int CellPixels(const ExportOptions& options, int width, int height) {
  if (options.cell_pixels > 0) return options.cell_pixels;
  const int fitting = kUsualSidePixels / std::max(width, height);
  switch (options.format) {
    case ExportFormat::kPng:
      return std::clamp(fitting, kLeastPictureCellPixels, kPictureCellPixels);
    case ExportFormat::kDd2vtt:
      return std::min(std::clamp(fitting, kLeastFoundryCellPixels, kFoundryCellPixels),
                      SquareRoot(kMaxPicturePixels / (width * height)));
    default:
      return kPictureCellPixels;
  }
}

int TiledCellPixels(const ExportOptions& options) {
  return options.cell_pixels > 0 ? options.cell_pixels : kTiledCellPixels;
}

absl::StatusOr<std::string> Write(const picture::Drawing& drawing, const ExportOptions& options,
                                  WorkMeter& meter) {
  if (options.format == ExportFormat::kSvg) return picture::WriteSvg(drawing, meter);
  return picture::WritePng(drawing, meter);
}

picture::Drawing Draw(const Dungeon& dungeon, const ExportOptions& options, WorkMeter& meter) {
  if (options.players && !options.map_only) {
    const picture::Handout handout = picture::HandoutOf(dungeon, meter);
    if (meter.cancelled()) return {};
    return DrawHandout(handout, CellPixels(options, handout.scenery.width, handout.scenery.height),
                       meter);
  }
  const int cell_pixels = CellPixels(options, dungeon.width, dungeon.height);
  if (options.players) {
    return DrawBattleMap(picture::WithoutSecrets(dungeon, meter), cell_pixels, meter);
  }
  return options.map_only ? picture::DrawBareMap(dungeon, {cell_pixels}, meter)
                          : picture::DrawPage(dungeon, cell_pixels, meter);
}

absl::StatusOr<std::string> WriteTiledMap(const Dungeon& dungeon, const ExportOptions& options,
                                          WorkMeter& meter) {
  UC_ASSIGN_OR_RETURN(
      const picture::TiledMap map,
      picture::MakeTiledMap(dungeon, TiledCellPixels(options), options.separate_tileset, meter));
  return options.format == ExportFormat::kTmj ? WriteTmj(map, meter) : WriteTmx(map, meter);
}

absl::StatusOr<std::string> Write(const Dungeon& dungeon, const ExportOptions& options,
                                  WorkMeter& meter) {
  switch (options.format) {
    case ExportFormat::kAscii:
      return options.players ? WriteAscii(picture::HandoutOf(dungeon, meter).scenery, meter)
                             : picture::WriteAscii(dungeon);
    case ExportFormat::kTerminal:
      return picture::WriteTerminal(dungeon, meter);
    case ExportFormat::kTmj:
    case ExportFormat::kTmx:
      return WriteTiledMap(dungeon, options, meter);
    case ExportFormat::kDd2vtt:
      return WriteDd2vtt(options.players ? picture::WithoutSecrets(dungeon, meter)
                                         : picture::WithSecretsWalledUp(dungeon, meter),
                         CellPixels(options, dungeon.width, dungeon.height), meter);
    case ExportFormat::kHtml:
      return picture::WriteBook(dungeon, options.descriptions, meter);
    case ExportFormat::kPng:
    case ExportFormat::kSvg:
      break;
  }
  return Write(Draw(dungeon, options, meter), options, meter);
}

// Runs `write` with the export's one meter. What it returns once cancelled means nothing.
absl::StatusOr<std::string> Metered(
    const ExportOptions& options,
    absl::FunctionRef<absl::StatusOr<std::string>(WorkMeter&)> write) {
  WorkMeter meter = MeterFor(options.observer);
  absl::StatusOr<std::string> file = write(meter);
  if (meter.Ask()) return absl::CancelledError("the export was cancelled");
  return file;
}

absl::StatusOr<std::string> WriteSheet(absl::Span<const SheetEntry> entries, picture::SheetOf kind,
                                       const ExportOptions& options) {
  UC_RETURN_IF_ERROR(CheckSheetOptions(options));
  if (entries.empty() || entries.size() > kMaxSheetSeeds) {
    return absl::InvalidArgumentError(absl::StrCat(
        "a sheet holds from 1 to ", kMaxSheetSeeds,
        kind == picture::SheetOf::kSeeds ? " seeds" : " floors", ", not ", entries.size()));
  }
  return Metered(options, [&](WorkMeter& meter) {
    return Write(picture::DrawSheet(entries, kind, options.cell_pixels, options.map_only, meter),
                 options, meter);
  });
}

}  // namespace

absl::StatusOr<std::string> Export(const Dungeon& dungeon, const ExportOptions& options) {
  UC_RETURN_IF_ERROR(CheckOptions(options));
  return Metered(options, [&](WorkMeter& meter) { return Write(dungeon, options, meter); });
}

std::vector<std::string> ExportWarnings(const Dungeon& dungeon, const ExportOptions& options) {
  if (options.format != ExportFormat::kDd2vtt) return {};
  const int cell_pixels = CellPixels(options, dungeon.width, dungeon.height);
  if (cell_pixels >= kLeastFoundryCellPixels) return {};
  return {absl::StrCat(
      "Foundry VTT cannot take this map: it needs ", kLeastFoundryCellPixels,
      " pixels to a tile, and this has ", cell_pixels,
      options.cell_pixels > 0
          ? ""
          : absl::StrCat(", the most that ", dungeon.width, " x ", dungeon.height,
                         " tiles get within the limit of ", kMaxPicturePixels, " pixels"))};
}

absl::Status CheckSheetOptions(const ExportOptions& options) {
  UC_RETURN_IF_ERROR(CheckOptions(options));
  if (options.format != ExportFormat::kPng && options.format != ExportFormat::kSvg) {
    return absl::InvalidArgumentError("a sheet of seeds or floors is a PNG or an SVG");
  }
  if (options.players) {
    return absl::InvalidArgumentError(
        "a sheet names its seeds, so it is not for players; make a picture for each seed or floor");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> ExportSheet(absl::Span<const SheetEntry> entries,
                                        const ExportOptions& options) {
  return WriteSheet(entries, picture::SheetOf::kSeeds, options);
}

absl::StatusOr<std::string> ExportFloors(std::vector<Dungeon> floors,
                                         const ExportOptions& options) {
  std::vector<SheetEntry> entries;
  entries.reserve(floors.size());
  for (Dungeon& floor : floors) entries.push_back({floor.seed, std::move(floor)});
  return WriteSheet(entries, picture::SheetOf::kFloors, options);
}

absl::StatusOr<Companion> ExportTileset(const ExportOptions& options) {
  UC_RETURN_IF_ERROR(CheckOptions(options));
  const auto paint = [&](WorkMeter& meter) {
    return picture::PaintTileset(TiledCellPixels(options), meter);
  };
  UC_ASSIGN_OR_RETURN(std::string png, Metered(options, paint));
  return Companion{picture::TilesetFileName(TiledCellPixels(options)), std::move(png)};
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
    case ExportFormat::kTmx:
      return "application/xml";
    case ExportFormat::kHtml:
      return "text/html; charset=utf-8";
    case ExportFormat::kAscii:
    case ExportFormat::kTerminal:
      break;
  }
  return "text/plain; charset=utf-8";
}

}  // namespace undercroft
