#include "core/generate/generate.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/carve/corridors.h"
#include "core/carve/features.h"
#include "core/carve/rooms.h"
#include "core/content/content.h"
#include "core/content/growth.h"
#include "core/generate/assemble.h"
#include "core/generate/details.h"
#include "core/generate/landscaping.h"
#include "core/layout/clusters/cluster_sites.h"
#include "core/layout/grid/grid_sites.h"
#include "core/layout/landscape.h"
#include "core/layout/needs.h"
#include "core/layout/outline_fit.h"
#include "core/layout/screens/screen_sites.h"
#include "core/model/digest.h"
#include "core/plan/elbow_room.h"
#include "core/plan/key_demands.h"
#include "core/plan/leeway.h"
#include "core/plan/passes.h"
#include "core/plan/replay.h"
#include "core/plan/sketch.h"
#include "core/plan/sketch_layout.h"
#include "core/run/floor_recipe.h"
#include "core/verify/rules.h"
#include "core/verify/verify.h"

namespace undercroft {
namespace {

// Each has more spare sites than the last. A seed that fails this many will hardly pass the next.
constexpr int kMostAttempts = 40;
// After this many, the features, outline and chain that the recipe leaves to chance give way.
constexpr int kAttemptsWithWishes = 2;

// Tells the observer, if there is one, of each pass in turn, and asks it whether to go on.
class PassReporter {
 public:
  explicit PassReporter(Observer* observer)
      : observer_(observer),
        details_(observer != nullptr && observer->WantsDetails()),
        meter_(MeterFor(observer)) {}

  WorkMeter& meter() { return meter_; }
  absl::Status CheckWanted() {
    return meter_.Ask() ? absl::CancelledError("cancelled") : absl::OkStatus();
  }
  void StartAttempt(int attempt) {
    report_.index = 0;
    report_.attempt = attempt;
  }
  // Where a pass may put drawings of its stages; null if nobody wants them.
  std::vector<Snapshot>* snapshots() { return details_ ? &report_.snapshots : nullptr; }

  // A pass that was cancelled part-way is not reported, as its result means nothing.
  template <typename Result>
  absl::Status Ended(const Result& result) {
    if (observer_ != nullptr && !meter_.cancelled()) {
      AddCounts(result, report_);
      if (details_) AddDetails(result, report_);
      observer_->PassEnded(report_);
      ++report_.index;
      report_.digest = 0;
      report_.snapshots.clear();
    }
    return CheckWanted();
  }

 private:
  Observer* observer_;
  bool details_;
  WorkMeter meter_;
  PassReport report_;
};

absl::StatusOr<Sites> MakeSites(const Recipe& recipe, const RoomCounts& counts, Random random,
                                PassReporter& passes) {
  switch (recipe.map.layout) {
    case Layout::kGrid:
      return MakeGridSites(recipe, counts, random, passes.meter());
    case Layout::kClusters:
      return MakeClusterSites(recipe, counts, random, passes.meter(), passes.snapshots());
    case Layout::kScreens:
      return MakeScreenSites(recipe, counts, random, passes.meter());
  }
  return absl::InternalError("unknown layout");
}

// The `sites` pass. Where the layout refuses, it takes wishes out of `counts` and asks again.
absl::StatusOr<Sites> LayOut(const Recipe& recipe, const std::optional<Sketch>& sketch,
                             Random random, Budget& budget, RoomCounts& counts,
                             PassReporter& passes) {
  absl::StatusOr<Sites> made = sketch ? LayOutSketch(recipe, *sketch, random, budget)
                                      : MakeSites(recipe, counts, random, passes);
  if (!sketch && absl::IsInvalidArgument(made.status()) && counts.landscape.GiveWay()) {
    made = MakeSites(recipe, counts, random, passes);
  }
  if (!sketch && absl::IsInvalidArgument(made.status()) &&
      TrimElbowRoom(recipe, budget.effort(), counts)) {
    made = MakeSites(recipe, counts, random, passes);
  }
  UC_ASSIGN_OR_RETURN(Sites sites, std::move(made));
  UC_RETURN_IF_ERROR(CheckLakes(recipe, counts.landscape, sites));
  UC_RETURN_IF_ERROR(FitInOutline(recipe, counts.landscape, sites, passes.meter()));
  sites.outline = counts.landscape.outline;
  MarkBridges(sites);
  if (!sketch) MarkPrefabSites(recipe, counts, sites);
  return sites;
}

// The six passes that search. Only they can fail for want of luck. Where a flow is the whole
// dungeon, the first four work from a sketch of it.
absl::StatusOr<Plan> AttemptPlan(const Recipe& recipe, const Seed& seed, Tactics tactics,
                                 Budget& budget, PassReporter& passes) {
  const int attempt = ++budget.effort().attempts;
  const auto stream = [&](absl::string_view pass) { return seed.Stream(pass, attempt); };
  passes.StartAttempt(attempt);

  Landscape landscape = RollLandscape(recipe, seed);
  if (attempt > kAttemptsWithWishes) landscape.GiveWay();
  std::optional<Sketch> sketch;
  RoomCounts counts;
  if (recipe.path.flows.empty()) {
    UC_ASSIGN_OR_RETURN(counts, PlaceLandmarks(recipe, stream("landmarks"), budget.effort()));
  } else {
    tactics.trusts_growth = tactics.trusts_growth && recipe.branches.rooms;
    UC_ASSIGN_OR_RETURN(sketch, SketchFlow(recipe, ChooseFlow(recipe, seed), tactics,
                                           stream("landmarks"), budget, landscape));
    counts = sketch->counts;
  }
  counts.last_resort = tactics.leeway == Leeway::kLastResort;
  counts.roomy = tactics.roomy;
  if (!sketch)
    counts.drawn_landmarks = RollDrawnLandmarks(recipe, counts, seed.Stream("drawings", 0));
  counts.landscape = std::move(landscape);
  UC_RETURN_IF_ERROR(passes.Ended(counts));
  UC_ASSIGN_OR_RETURN(Sites sites, LayOut(recipe, sketch, stream("sites"), budget, counts, passes));
  UC_RETURN_IF_ERROR(passes.Ended(sites));

  budget.StartAttempt(sites.sites.count());
  Draft draft(recipe, counts, sites, budget, tactics);
  UC_RETURN_IF_ERROR(sketch ? ReplayFlow(sketch->skeleton, stream("critical_path"), draft)
                            : LayCriticalPath(stream("critical_path"), draft));
  UC_RETURN_IF_ERROR(passes.Ended(draft));
  UC_RETURN_IF_ERROR((sketch ? GrowSideRooms : GrowBranches)(stream("branches"), draft));
  UC_RETURN_IF_ERROR(passes.Ended(draft));
  UC_RETURN_IF_ERROR(PlaceLocks(stream("locks"), draft));
  UC_RETURN_IF_ERROR(passes.Ended(draft));
  AddLoops(stream("loops"), draft);
  UC_ASSIGN_OR_RETURN(Plan plan, FinishPlan(seed, draft));
  UC_RETURN_IF_ERROR(passes.Ended(draft));
  plan.sites = std::move(sites);
  UC_RETURN_IF_ERROR(
      FinishLandscape(recipe, counts.landscape, stream("landscape"), plan, passes.meter()));
  return plan;
}

absl::StatusOr<Plan> SearchPlan(const Recipe& recipe, const Seed& seed, int most_attempts,
                                Effort& effort, PassReporter& passes) {
  Budget budget(effort, passes.meter());
  absl::Status bad_luck;
  do {
    const bool late = effort.attempts >= most_attempts / 2 || budget.half_spent();
    absl::StatusOr<Plan> plan =
        AttemptPlan(recipe, seed, TacticsAfter(effort.attempts, late), budget, passes);
    // A cancelled search may have cut corners, so its failure says nothing.
    UC_RETURN_IF_ERROR(passes.CheckWanted());
    if (plan.ok()) return plan;
    // A later attempt asks for more space, so what it is refused says nothing of the recipe.
    if (!absl::IsAborted(plan.status()) && effort.attempts == 1) return plan.status();
    if (absl::IsAborted(plan.status())) bad_luck = plan.status();
  } while (effort.attempts < most_attempts && !budget.Hopeless());
  return budget.GiveUp(bad_luck);
}

// What the planner works from, where a flow is the whole dungeon and that is not the recipe itself.
absl::StatusOr<std::optional<Recipe>> RecipeForFlow(const Recipe& recipe, const Seed& seed,
                                                    WorkMeter& meter) {
  if (recipe.path.flows.empty()) return std::optional<Recipe>();
  UC_ASSIGN_OR_RETURN(std::vector<FlowChoice> flows, FlowsFromEntry(recipe, seed, meter));
  if (flows.size() == recipe.path.flows.size()) {
    return std::optional<Recipe>(WithRulesForKeys(recipe, ChooseFlow(recipe, seed)));
  }
  Recipe narrowed = recipe;
  narrowed.path.flows = std::move(flows);
  std::optional<Recipe> for_keys = WithRulesForKeys(narrowed, ChooseFlow(narrowed, seed));
  if (!for_keys) for_keys = std::move(narrowed);
  return for_keys;
}

void PlaceInRun(const FloorPlace& place, Dungeon& dungeon) {
  dungeon.floor = place.number;
  dungeon.floors = place.count;
  if (place.stairs) dungeon.origin = *place.stairs - dungeon.EntryPoint();
}

absl::Status Verify(const Recipe& recipe, const Dungeon& dungeon, WorkMeter& meter) {
  std::vector<Fault> faults = CheckGuarantees(dungeon, meter);
  if (faults.empty()) CheckRules(recipe, dungeon, faults, meter);
  if (faults.empty() || meter.cancelled()) return absl::OkStatus();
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

WorkMeter MeterFor(Observer* observer) {
  if (observer == nullptr) return {};
  return WorkMeter([observer] { return observer->Cancelled(); });
}

absl::Status CheckSeed(absl::string_view seed) {
  if (!seed.empty() && seed.size() <= kMaxSeedBytes) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(seed.empty() ? "the seed is empty" : "the seed is too long", "; give 1 to ",
                   kMaxSeedBytes, " bytes of text"));
}

absl::StatusOr<Dungeon> Generate(const Recipe& recipe, absl::string_view seed_text,
                                 const GenerateOptions& options) {
  if (recipe.run) return Generate(FloorRecipe(recipe, seed_text, 1), seed_text, options);
  Effort own_effort;
  Effort& effort = options.effort != nullptr ? *options.effort : own_effort;
  effort = {};
  UC_RETURN_IF_ERROR(CheckSeed(seed_text));
  const Seed seed = Seed(seed_text).OfFloor(recipe.floor.number);
  PassReporter passes(options.observer);
  const int attempts = options.max_attempts > 0 ? options.max_attempts : kMostAttempts;

  UC_ASSIGN_OR_RETURN(const std::optional<Recipe> for_flow,
                      RecipeForFlow(recipe, seed, passes.meter()));
  UC_ASSIGN_OR_RETURN(const Plan plan,
                      SearchPlan(for_flow ? *for_flow : recipe, seed, attempts, effort, passes));
  Canvas canvas = CarveRooms(recipe, plan, seed, passes.meter());
  UC_RETURN_IF_ERROR(passes.Ended(canvas));
  CarveCorridors(recipe, plan, seed, canvas, passes.meter());
  CarveFeatures(recipe, plan, seed, canvas, passes.meter());
  UC_RETURN_IF_ERROR(passes.Ended(canvas));
  AddGrowth(recipe, plan, seed, canvas, passes.meter());
  Dungeon dungeon = Assemble(recipe, plan, canvas);
  PlaceContent(recipe, plan, canvas, seed, passes.meter(), dungeon);
  UC_RETURN_IF_ERROR(passes.Ended(dungeon));
  PlaceInRun(recipe.floor, dungeon);
  UC_RETURN_IF_ERROR(Verify(recipe, dungeon, passes.meter()));
  Sign(recipe, seed_text, dungeon);
  UC_RETURN_IF_ERROR(passes.Ended(dungeon));
  return dungeon;
}

}  // namespace undercroft
