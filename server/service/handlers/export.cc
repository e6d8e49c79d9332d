#include "core/formats/export/export.h"

#include "core/formats/analysis/messages.h"
#include "core/formats/messages/dungeon.h"
#include "core/verify/verify.h"
#include "server/service/call.h"
#include "server/service/handlers.h"
#include "undercroft/v1/export.pb.h"

namespace undercroft {
namespace {

constexpr size_t kChunkBytes = 1 << 20;

absl::StatusOr<ExportFormat> FormatOf(const v1::ExportRequest& request) {
  if (request.format() == v1::EXPORT_FORMAT_UNSPECIFIED ||
      !v1::ExportFormat_IsValid(request.format())) {
    return absl::InvalidArgumentError("set `format` to the kind of file that you want");
  }
  return static_cast<ExportFormat>(request.format() - 1);
}

absl::StatusOr<Dungeon> DungeonOf(Call& call, const v1::ExportRequest& request) {
  if (request.has_spec()) return call.Generate(request.spec());
  if (!request.has_dungeon()) return absl::InvalidArgumentError("set `spec` or `dungeon`");
  UC_ASSIGN_OR_RETURN(Dungeon dungeon, FromMessage(request.dungeon()));
  WorkMeter meter = MeterFor(&call.observer());
  const std::vector<Fault> faults = CheckGuarantees(dungeon, meter);
  UC_RETURN_IF_ERROR(call.Checkpoint());
  if (faults.empty()) return dungeon;
  return absl::InvalidArgumentError(absl::StrCat("the dungeon breaks a guarantee (",
                                                 faults[0].guarantee, "): ", faults[0].message));
}

// Adds the seeds that fail to `reply`.
absl::StatusOr<std::string> MakeSheet(Call& call, const v1::ExportRequest& request,
                                      const ExportOptions& options, v1::ExportResponse& reply) {
  if (request.has_dungeon() || !request.spec().seed().empty()) {
    return absl::InvalidArgumentError("a `sheet` takes a `spec` with no seed of its own");
  }
  UC_ASSIGN_OR_RETURN(const SeedRange seeds, FromMessage(request.sheet(), kMaxSheetSeeds));
  UC_ASSIGN_OR_RETURN(const auto recipe, call.RecipeFor(request.spec()));
  std::vector<SheetEntry> entries;
  size_t tiles = 0;
  for (int i = 0; i < seeds.count; ++i) {
    absl::StatusOr<Dungeon> dungeon = call.Generate(*recipe, seeds[i]);
    SheetEntry& entry = entries.emplace_back(SheetEntry{seeds[i]});
    if (absl::IsAborted(dungeon.status()) || absl::IsInternal(dungeon.status())) {
      ToMessage({seeds[i], std::string(dungeon.status().message())}, *reply.add_failures());
      continue;
    }
    UC_ASSIGN_OR_RETURN(entry.dungeon, std::move(dungeon));
    tiles += entry.dungeon->tiles.size();
    if (tiles > kMaxSheetTiles) {
      return absl::InvalidArgumentError(absl::StrCat("a sheet holds at most ", kMaxSheetTiles,
                                                     " tiles, which is ", i, " of these dungeons"));
    }
  }
  return ExportSheet(entries, options);
}

// Adds a warning to `reply` where it finds no recipe.
absl::StatusOr<Descriptions> DescriptionsFor(Call& call, const v1::ExportRequest& request,
                                             v1::ExportResponse& reply) {
  if (request.has_spec() || request.has_described_by()) {
    UC_ASSIGN_OR_RETURN(
        const auto recipe,
        call.RecipeFor(request.has_spec() ? request.spec() : request.described_by()));
    return DescriptionsOf(*recipe->loaded.resolved);
  }
  const v1::Dungeon& saved = request.dungeon();
  const auto own = call.RecipeFor(RecipeSource{
      .name = saved.recipe(), .overrides = {saved.overrides().begin(), saved.overrides().end()}});
  if (own.ok() && (*own)->loaded.recipe.fingerprint == saved.fingerprint()) {
    return DescriptionsOf(*(*own)->loaded.resolved);
  }
  reply.add_warnings(
      "the book has no descriptions, because the recipe that made this dungeon is not known here; "
      "give it with --recipe (`described_by`)");
  return Descriptions();
}

// Adds its warnings to `reply`.
absl::StatusOr<std::string> MakeFile(Call& call, const v1::ExportRequest& request,
                                     ExportOptions options, v1::ExportResponse& reply) {
  UC_ASSIGN_OR_RETURN(const Dungeon dungeon, DungeonOf(call, request));
  if (options.format == ExportFormat::kHtml) {
    UC_ASSIGN_OR_RETURN(options.descriptions, DescriptionsFor(call, request, reply));
  }
  for (const std::string& warning : ExportWarnings(dungeon, options)) reply.add_warnings(warning);
  return Export(dungeon, options);
}

absl::Status SendFile(Call& call, absl::string_view bytes, ExportFormat format,
                      v1::ExportResponse reply) {
  reply.set_media_type(std::string(MediaType(format)));
  for (size_t start = 0; start < bytes.size(); start += kChunkBytes) {
    reply.set_chunk(std::string(bytes.substr(start, kChunkBytes)));
    UC_RETURN_IF_ERROR(call.Send(reply));
    reply.clear_failures();
    reply.clear_warnings();
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status HandleExport(Call& call, const v1::ExportRequest& request) {
  UC_ASSIGN_OR_RETURN(const ExportFormat format, FormatOf(request));
  if (request.has_described_by() && (format != ExportFormat::kHtml || !request.has_dungeon())) {
    return absl::InvalidArgumentError(
        "only the book (html) of a saved dungeon takes a recipe to quote");
  }
  const ExportOptions options = {
      format,           request.cell_pixels(), request.map_only(), request.separate_tileset(),
      &call.observer(), request.players()};
  v1::ExportResponse reply;
  const absl::StatusOr<std::string> file = request.has_sheet()
                                               ? MakeSheet(call, request, options, reply)
                                               : MakeFile(call, request, options, reply);
  UC_RETURN_IF_ERROR(call.Checkpoint());
  UC_RETURN_IF_ERROR(file.status());
  UC_RETURN_IF_ERROR(SendFile(call, *file, format, reply));
  if (!IsTiledMap(format) || !options.separate_tileset) return absl::OkStatus();

  UC_ASSIGN_OR_RETURN(const Companion tileset, ExportTileset(options));
  reply.set_companion(tileset.name);
  return SendFile(call, tileset.png, ExportFormat::kPng, reply);
}

}  // namespace undercroft
