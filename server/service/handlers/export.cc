#include "core/formats/export/export.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/formats/analysis/messages.h"
#include "core/formats/messages/dungeon.h"
#include "core/generate/floors.h"
#include "core/verify/run.h"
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

absl::Status Broken(absl::string_view what, const Fault& fault) {
  return absl::InvalidArgumentError(
      absl::StrCat("the ", what, " breaks a guarantee (", fault.guarantee, "): ", fault.message));
}

absl::StatusOr<Dungeon> Verified(Call& call, const v1::Dungeon& saved) {
  UC_ASSIGN_OR_RETURN(Dungeon dungeon, FromMessage(saved));
  WorkMeter meter = MeterFor(&call.observer());
  const std::vector<Fault> faults = CheckGuarantees(dungeon, meter);
  UC_RETURN_IF_ERROR(call.Checkpoint());
  if (faults.empty()) return dungeon;
  return Broken("dungeon", faults[0]);
}

absl::StatusOr<Dungeon> DungeonOf(Call& call, const v1::ExportRequest& request) {
  if (request.has_spec()) return call.Generate(request.spec());
  if (request.has_dungeon()) return Verified(call, request.dungeon());
  return absl::InvalidArgumentError("set `spec` or `dungeon`");
}

// Refuses a sheet as soon as it has too many tiles.
class SheetTiles {
 public:
  absl::Status Add(const Dungeon& dungeon) {
    tiles_ += dungeon.tiles.size();
    ++dungeons_;
    if (tiles_ <= kMaxSheetTiles) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat("a sheet holds at most ", kMaxSheetTiles,
                                                   " tiles, which is ", dungeons_ - 1,
                                                   " of these dungeons"));
  }

 private:
  size_t tiles_ = 0;
  int dungeons_ = 0;
};

// Adds the seeds that fail to `reply`.
absl::StatusOr<std::string> MakeSheetOfSeeds(Call& call, const v1::ExportRequest& request,
                                             const ExportOptions& options,
                                             v1::ExportResponse& reply) {
  if (request.has_dungeon() || !request.spec().seed().empty()) {
    return absl::InvalidArgumentError("a `sheet` takes a `spec` with no seed of its own");
  }
  UC_ASSIGN_OR_RETURN(const SeedRange seeds, FromMessage(request.sheet(), kMaxSheetSeeds));
  UC_ASSIGN_OR_RETURN(const auto recipe, call.RecipeFor(request.spec()));
  UC_RETURN_IF_ERROR(CheckSheetOptions(options));
  const int floor = request.spec().floor();
  std::vector<SheetEntry> entries;
  SheetTiles tiles;
  for (int i = 0; i < seeds.count; ++i) {
    if (floor > 1) UC_RETURN_IF_ERROR(call.ExpectFloors((seeds.count - i) * floor));
    absl::StatusOr<Dungeon> dungeon = call.Generate(*recipe, seeds[i], floor);
    SheetEntry& entry = entries.emplace_back(SheetEntry{seeds[i]});
    if (absl::IsAborted(dungeon.status()) || absl::IsInternal(dungeon.status())) {
      ToMessage({seeds[i], std::string(dungeon.status().message())}, *reply.add_failures());
      continue;
    }
    UC_ASSIGN_OR_RETURN(entry.dungeon, std::move(dungeon));
    UC_RETURN_IF_ERROR(tiles.Add(*entry.dungeon));
  }
  return ExportSheet(entries, options);
}

absl::StatusOr<std::vector<Dungeon>> SavedFloors(Call& call, const v1::SavedRun& run) {
  UC_RETURN_IF_ERROR(CheckLimits(run));
  std::vector<Dungeon> floors;
  SheetTiles tiles;
  for (const v1::Dungeon& saved : run.floors()) {
    absl::StatusOr<Dungeon> floor = Verified(call, saved);
    if (!floor.ok()) return OnFloor(Count(floors) + 1, floor.status());
    UC_RETURN_IF_ERROR(tiles.Add(floors.emplace_back(*std::move(floor))));
  }
  if (const std::vector<Fault> faults = CheckRun(floors); !faults.empty()) {
    return Broken("run", faults[0]);
  }
  return floors;
}

absl::StatusOr<std::vector<Dungeon>> MadeFloors(Call& call, const v1::DungeonSpec& spec) {
  UC_ASSIGN_OR_RETURN(const auto recipe, call.RecipeFor(spec));
  std::vector<Dungeon> floors;
  SheetTiles tiles;
  for (int left = FloorCount(recipe->loaded.recipe); left > 0; --left) {
    UC_RETURN_IF_ERROR(call.ExpectFloors(left));
    const Stairs stairs = floors.empty() ? Stairs() : StairsDownFrom(floors.back());
    UC_ASSIGN_OR_RETURN(Dungeon floor, call.Generate(*recipe, spec.seed(), stairs));
    UC_RETURN_IF_ERROR(tiles.Add(floors.emplace_back(std::move(floor))));
  }
  return floors;
}

absl::StatusOr<std::string> MakeSheetOfFloors(Call& call, const v1::ExportRequest& request,
                                              const ExportOptions& options) {
  if (request.has_sheet() || request.spec().floor() != 0 ||
      !(request.has_spec() || request.has_run())) {
    return absl::InvalidArgumentError(
        "a sheet of floors takes a saved `run`, or a `spec` with no `floor`, and no `sheet` of "
        "seeds");
  }
  UC_RETURN_IF_ERROR(CheckSheetOptions(options));
  UC_ASSIGN_OR_RETURN(std::vector<Dungeon> floors, request.has_run()
                                                       ? SavedFloors(call, request.run())
                                                       : MadeFloors(call, request.spec()));
  return ExportFloors(std::move(floors), options);
}

// Those of the dungeon's own floor, unless `floor` names another.
absl::StatusOr<Descriptions> DescriptionsFrom(const LoadedRecipe& loaded, const Dungeon& dungeon,
                                              int floor) {
  if (!loaded.recipe.run) return DescriptionsOf(*loaded.resolved);
  if (floor == 0) floor = std::max(dungeon.floor, 1);
  UC_RETURN_IF_ERROR(CheckFloorNumber(loaded.recipe, floor));
  return DescriptionsOf(*LoadedFloor(loaded, dungeon.seed, floor).resolved);
}

// Adds a warning to `reply` where it finds no recipe.
absl::StatusOr<Descriptions> DescriptionsFor(Call& call, const v1::ExportRequest& request,
                                             const Dungeon& dungeon, v1::ExportResponse& reply) {
  if (request.has_spec() || request.has_described_by()) {
    const v1::DungeonSpec& spec = request.has_spec() ? request.spec() : request.described_by();
    UC_ASSIGN_OR_RETURN(const auto recipe, call.RecipeFor(spec));
    return DescriptionsFrom(recipe->loaded, dungeon, spec.floor());
  }
  UC_ASSIGN_OR_RETURN(const auto own,
                      call.RecipeThatMade(request.dungeon(), {.name = dungeon.recipe}));
  if (own) return DescriptionsFrom(own->loaded, dungeon, 0);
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
    UC_ASSIGN_OR_RETURN(options.descriptions, DescriptionsFor(call, request, dungeon, reply));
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
  const absl::StatusOr<std::string> file =
      request.has_run() || request.all_floors() ? MakeSheetOfFloors(call, request, options)
      : request.has_sheet()                     ? MakeSheetOfSeeds(call, request, options, reply)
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
