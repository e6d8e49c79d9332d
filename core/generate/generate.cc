#include "core/generate/generate.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/carve/corridors.h"
#include "core/carve/rooms.h"
#include "core/content/content.h"
#include "core/generate/assemble.h"
#include "core/generate/details.h"
#include "core/layout/clusters/cluster_sites.h"
#include "core/layout/grid/grid_sites.h"
#include "core/model/digest.h"
#include "core/plan/passes.h"
#include "core/verify/rules.h"
#include "core/verify/verify.h"

namespace undercroft {
namespace {

constexpr int kMostAttempts = 40;

// Tells the observer, if there is one, of each pass in turn.
class Progress {
 public:
  explicit Progress(Observer* observer)
      : observer_(observer), details_(observer != nullptr && observer->WantsDetails()) {}

  void StartAttempt(int attempt) {
    report_.index = 0;
    report_.attempt = attempt;
  }
  bool Cancelled() {
    cancelled_ = cancelled_ || (observer_ != nullptr && observer_->Cancelled());
    return cancelled_;
  }
  absl::Status Check() {
    return Cancelled() ? absl::CancelledError("cancelled") : absl::OkStatus();
  }
  // Where a pass may put drawings of its stages; null if nobody wants them.
  std::vector<Snapshot>* snapshots() { return details_ ? &report_.snapshots : nullptr; }

  template <typename Result>
  absl::Status PassEnded(const Result& result) {
    if (observer_ == nullptr) return absl::OkStatus();
    AddCounts(result, report_);
    if (details_) AddDetails(result, report_);
    observer_->PassEnded(report_);
    ++report_.index;
    report_.digest = 0;
    report_.snapshots.clear();
    return Check();
  }

 private:
  Observer* observer_;
  bool details_;
  bool cancelled_ = false;
  PassReport report_;
};

struct Blueprint {
  Plan plan;
  Allotment allotment;
};

// The six passes that search. Only they can fail for want of luck.
absl::StatusOr<Blueprint> AttemptPlan(const Recipe& recipe, const Seed& seed, Budget& budget,
                                      Progress& progress) {
  const int attempt = ++budget.effort().attempts;
  const auto stream = [&](absl::string_view pass) { return seed.Stream(pass, attempt); };
  progress.StartAttempt(attempt);

  UC_ASSIGN_OR_RETURN(const RoomCounts counts,
                      PlaceLandmarks(recipe, stream("landmarks"), budget.effort()));
  UC_RETURN_IF_ERROR(progress.PassEnded(counts));
  WorkMeter meter([&] { return progress.Cancelled(); });
  UC_ASSIGN_OR_RETURN(Sites sites, recipe.map.layout == Layout::kGrid
                                       ? MakeGridSites(recipe, counts, stream("sites"), meter)
                                       : MakeClusterSites(recipe, counts, stream("sites"), meter,
                                                          progress.snapshots()));
  UC_RETURN_IF_ERROR(progress.PassEnded(sites));

  budget.StartAttempt(sites.sites.count());
  Draft draft(recipe, counts, sites, budget);
  UC_RETURN_IF_ERROR(LayCriticalPath(stream("critical_path"), draft));
  UC_RETURN_IF_ERROR(progress.PassEnded(draft));
  UC_RETURN_IF_ERROR(GrowBranches(stream("branches"), draft));
  UC_RETURN_IF_ERROR(progress.PassEnded(draft));
  UC_RETURN_IF_ERROR(PlaceLocks(stream("locks"), draft));
  UC_RETURN_IF_ERROR(progress.PassEnded(draft));
  AddLoops(stream("loops"), draft);
  UC_RETURN_IF_ERROR(progress.PassEnded(draft));

  Blueprint blueprint = {FinishPlan(stream("tension"), draft)};
  blueprint.plan.sites = std::move(sites);
  UC_ASSIGN_OR_RETURN(blueprint.allotment,
                      AllotContent(recipe, seed, attempt, blueprint.plan, budget.effort()));
  return blueprint;
}

absl::StatusOr<Blueprint> SearchPlan(const Recipe& recipe, const Seed& seed, int most_attempts,
                                     Effort& effort, Progress& progress) {
  const auto cancelled = [&] { return progress.Cancelled(); };
  Budget budget(effort, cancelled);
  absl::Status bad_luck;
  do {
    absl::StatusOr<Blueprint> blueprint = AttemptPlan(recipe, seed, budget, progress);
    // A cancelled search may have cut corners, so not even its success counts.
    UC_RETURN_IF_ERROR(progress.Check());
    if (blueprint.ok()) return blueprint;
    // A later attempt asks for more space, so what it is refused says nothing of the recipe.
    if (!absl::IsAborted(blueprint.status()) && effort.attempts == 1) return blueprint.status();
    if (absl::IsAborted(blueprint.status())) bad_luck = blueprint.status();
  } while (effort.attempts < most_attempts && !budget.Hopeless());
  return budget.GiveUp(recipe, bad_luck);
}

absl::Status Verify(const Recipe& recipe, const Dungeon& dungeon) {
  std::vector<Fault> faults = CheckGuarantees(dungeon);
  if (faults.empty()) CheckRules(recipe, dungeon, faults);
  if (faults.empty()) return absl::OkStatus();
  return absl::InternalError(
      absl::StrCat("the dungeon failed its own verification, which is a bug: ", faults[0].guarantee,
                   ": ", faults[0].message));
}

void Sign(const Recipe& recipe, absl::string_view seed, Dungeon& dungeon) {
  dungeon.seed = std::string(seed);
  dungeon.recipe = recipe.name;
  dungeon.overrides = recipe.overrides;
  dungeon.generator_version = kGeneratorVersion;
  dungeon.fingerprint = recipe.fingerprint;
  Digests digests = ComputeDigests(dungeon);
  dungeon.digest = std::move(digests.digest);
  dungeon.layout_digest = std::move(digests.layout_digest);
}

}  // namespace

absl::StatusOr<Dungeon> Generate(const Recipe& recipe, absl::string_view seed_text,
                                 const GenerateOptions& options) {
  Effort own_effort;
  Effort& effort = options.effort != nullptr ? * options.effort = {} : own_effort;
  if (seed_text.empty() || seed_text.size() > kMaxSeedBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat(seed_text.empty() ? "the seed is empty" : "the seed is too long",
                     "; give 1 to ", kMaxSeedBytes, " bytes of text"));
  }
  const Seed seed(seed_text);
  Progress progress(options.observer);
  const int attempts = options.max_attempts > 0 ? options.max_attempts : kMostAttempts;

  UC_ASSIGN_OR_RETURN(const Blueprint blueprint,
                      SearchPlan(recipe, seed, attempts, effort, progress));
  const Plan& plan = blueprint.plan;
  Canvas canvas = CarveRooms(recipe, plan, seed);
  UC_RETURN_IF_ERROR(progress.PassEnded(canvas));
  CarveCorridors(recipe, plan, seed, canvas);
  UC_RETURN_IF_ERROR(progress.PassEnded(canvas));
  Dungeon dungeon = Assemble(recipe, plan, canvas);
  PlaceContent(recipe, plan, blueprint.allotment, canvas, seed, dungeon);
  UC_RETURN_IF_ERROR(progress.PassEnded(dungeon));
  UC_RETURN_IF_ERROR(Verify(recipe, dungeon));
  Sign(recipe, seed_text, dungeon);
  UC_RETURN_IF_ERROR(progress.PassEnded(dungeon));
  return dungeon;
}

}  // namespace undercroft
