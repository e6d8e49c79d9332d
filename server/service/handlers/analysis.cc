#include <algorithm>
#include <vector>

#include "core/analysis/find.h"
#include "core/formats/analysis/messages.h"
#include "core/formats/export/export.h"
#include "server/service/call.h"
#include "server/service/handlers.h"

namespace undercroft {
namespace {

using Verdicts = std::vector<absl::StatusOr<bool>>;

constexpr int kThumbnailPixels = 520;
constexpr size_t kThumbnailsBytes = 3 << 20;  // Together, so that the analysis fits in one reply.
// Of all floors, so that a browser opens the page.
constexpr size_t kRunThumbnailsBytes = 24 << 20;

template <typename Request>
absl::StatusOr<SeedRange> SeedsOf(const Request& request) {
  if (!request.has_seeds() || !request.spec().seed().empty()) {
    return absl::InvalidArgumentError("set `seeds`, and leave the spec's own seed empty");
  }
  return FromMessage(request.seeds(), kMaxSweepSeeds);
}

// Each seed is made down to `last_floor`.
absl::Status CheckSweepSize(const SeedRange& seeds, int last_floor) {
  const int most = kMaxSweepSeeds / last_floor;
  if (seeds.count <= most) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("one call makes at most ", kMaxSweepSeeds, " dungeons, which is ", most,
                   " seeds down to floor ", last_floor, ", not ", seeds.count));
}

void SetProgress(int done, const SeedRange& seeds, v1::SeedProgress& progress) {
  progress.set_done(done);
  progress.set_total(seeds.count);
}

absl::Status AddThumbnails(Call& call, const CachedRecipe& recipe, size_t most_bytes,
                           v1::Analysis& analysis) {
  size_t bytes = 0;
  for (v1::Outlier& outlier : *analysis.mutable_outliers()) {
    UC_ASSIGN_OR_RETURN(const Dungeon dungeon,
                        call.Generate(recipe, outlier.seed(), analysis.floor()));
    const int cell = std::clamp(kThumbnailPixels / std::max(dungeon.width, dungeon.height), 1, 7);
    UC_ASSIGN_OR_RETURN(std::string png, Export(dungeon, {.format = ExportFormat::kPng,
                                                          .cell_pixels = cell,
                                                          .map_only = true,
                                                          .observer = &call.observer()}));
    bytes += png.size();
    if (bytes > most_bytes) break;
    outlier.set_thumbnail(std::move(png));
  }
  return absl::OkStatus();
}

// Adds the seeds that match, up to `wanted`, and those that fail. `done` counts the seeds judged.
void AddVerdicts(const Verdicts& verdicts, const SeedRange& seeds, int wanted, int& done,
                 v1::FindSeedsResponse& reply) {
  for (size_t i = 0; i < verdicts.size() && reply.seeds_size() < wanted; ++i) {
    const std::string seed = seeds[done++];
    if (!verdicts[i].ok()) {
      ToMessage({seed, std::string(verdicts[i].status().message())}, *reply.add_failures());
    } else if (*verdicts[i]) {
      reply.add_seeds(seed);
    }
  }
}

}  // namespace

absl::Status HandleAnalyze(Call& call, const v1::AnalyzeRequest& request) {
  UC_ASSIGN_OR_RETURN(const SeedRange seeds, SeedsOf(request));
  UC_ASSIGN_OR_RETURN(const auto recipe, call.RecipeFor(request.spec()));
  const Recipe& whole = recipe->loaded.recipe;
  if (request.all_floors() && request.spec().floor() != 0) {
    return absl::InvalidArgumentError("give `all_floors` or a `floor`, not both");
  }
  const int first = std::max(request.spec().floor(), 1);
  const Bounds floors = {first, request.all_floors() ? FloorCount(whole) : first};
  UC_RETURN_IF_ERROR(CheckSweepSize(seeds, floors.max));
  const auto workers = [&](int count, SliceWork work, SliceTaker take) {
    return call.InSlices(count, work, take);
  };
  v1::AnalyzeResponse reply;
  const auto progress = [&](int done) {
    SetProgress(done, seeds, *reply.mutable_progress());
    return call.Send(reply);
  };
  UC_ASSIGN_OR_RETURN(const std::vector<Analysis> analyses,
                      Analyze(whole, floors, seeds, workers, progress));
  const size_t picture_bytes = std::min(kThumbnailsBytes, kRunThumbnailsBytes / analyses.size());
  for (int floor = floors.min; floor <= floors.max; ++floor) {
    reply.Clear();
    v1::Analysis& message = *reply.mutable_analysis();
    ToMessage(whole, analyses[floor - floors.min], message);
    *message.mutable_seeds() = request.seeds();
    if (whole.run) {
      message.set_floor(floor);
      message.set_floors(FloorCount(whole));
    }
    if (request.thumbnails()) {
      UC_RETURN_IF_ERROR(AddThumbnails(call, *recipe, picture_bytes, message));
    }
    UC_RETURN_IF_ERROR(call.Send(reply));
  }
  return absl::OkStatus();
}

absl::Status HandleFindSeeds(Call& call, const v1::FindSeedsRequest& request) {
  if (request.limit() < 0) return absl::InvalidArgumentError("`limit` must not be negative");
  UC_ASSIGN_OR_RETURN(const SeedRange seeds, SeedsOf(request));
  UC_ASSIGN_OR_RETURN(const auto recipe, call.RecipeFor(request.spec()));
  const int floor = std::max(request.spec().floor(), 1);
  UC_RETURN_IF_ERROR(CheckSweepSize(seeds, floor));
  UC_ASSIGN_OR_RETURN(const Recipe where, WithRules(LoadedFloor(recipe->loaded, seeds[0], floor),
                                                    request.where_yaml()));
  const Slices slices{seeds.count};
  const auto judge = [&](int slice, Observer& observer) {
    return JudgeSlice(recipe->loaded.recipe, floor, where, seeds, slice, observer);
  };
  int wanted = request.limit() > 0 ? request.limit() : seeds.count;
  int taken = 0;
  int done = 0;
  absl::Status status;
  const auto take = [&](const Verdicts& verdicts) {
    // A recipe that is refused on every seed is the request's fault.
    const auto refused = [](const auto& verdict) {
      return absl::IsInvalidArgument(verdict.status());
    };
    if (done == 0 && std::ranges::all_of(verdicts, refused)) {
      status = verdicts.front().status();
      return false;
    }
    v1::FindSeedsResponse reply;
    AddVerdicts(verdicts, seeds, wanted, done, reply);
    wanted -= reply.seeds_size();
    if (slices.ReportsProgress(taken++) || reply.ByteSizeLong() > 0) {
      SetProgress(done, seeds, *reply.mutable_progress());
      status = call.Send(reply);
    }
    return status.ok() && wanted > 0;
  };
  UC_RETURN_IF_ERROR(call.InSlices(slices.count(), judge, take));
  return status;
}

}  // namespace undercroft
