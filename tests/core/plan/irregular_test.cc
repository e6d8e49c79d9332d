// The planner knows sites, not layouts: here it gets boxes dropped at random.
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "core/carve/corridors.h"
#include "core/carve/rooms.h"
#include "core/content/content.h"
#include "core/generate/assemble.h"
#include "core/plan/passes.h"
#include "core/verify/rules.h"
#include "core/verify/verify.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

constexpr int kSide = 130;

// Offers a straight way from `a` east or south to `b`, if their boxes face each other.
void OfferLink(SiteId a, SiteId b, bool level, Random& random, Sites& sites) {
  const auto seen = [level](Rect box) {
    return level ? box : Rect{box.y, box.x, box.height, box.width};
  };
  const Rect from = seen(sites.sites[a].box);
  const Rect to = seen(sites.sites[b].box);
  const Bounds rows = {std::max(from.y, to.y) + 1, std::min(from.bottom(), to.bottom()) - 2};
  if (to.x < from.right() || rows.min > rows.max) return;
  const Rect way = seen({from.right(), random.Within(rows), to.x - from.right(), 1});
  for (const SiteId other : sites.sites.ids()) {
    if (other != a && other != b && Gap(sites.sites[other].box, way) < 1) return;
  }
  Candidate& candidate = sites.candidates.emplace_back();
  candidate.sites = {a, b};
  candidate.route = {{way.x, way.y}, {way.right() - 1, way.bottom() - 1}};
  candidate.weight = way.area();
  candidate.door = way.area() < 6;
}

Sites ScatteredSites(int steps, Random random) {
  Sites sites = {.width = kSide, .height = kSide, .district_of_step = std::vector(steps + 1, 0)};
  for (int tries = 0; tries < 3000; ++tries) {
    const Bounds size = sites.sites.count() < 5 ? Bounds{15, 19} : Bounds{6, 11};
    Rect box = {0, 0, random.Within(size), random.Within(size)};
    box.x = random.Between(1, kSide - 1 - box.width);
    box.y = random.Between(1, kSide - 1 - box.height);
    const auto too_near = [&](const Site& site) { return Gap(site.box, box) < 3; };
    if (std::ranges::none_of(sites.sites, too_near)) sites.sites.Add({box, box, box.center()});
  }
  for (const SiteId a : sites.sites.ids()) {
    for (const SiteId b : sites.sites.ids()) {
      for (const bool level : {true, false}) OfferLink(a, b, level, random, sites);
    }
  }
  IndexCandidates(sites);
  return sites;
}

TEST(Planner, MakesASoundDungeonOnAnIrregularSiteGraph) {
  const Recipe recipe = TestRecipe("crypt", {"locks.count=3", "branches.loops=2"});
  for (int round = 1; round <= 25; ++round) {
    SCOPED_TRACE(round);
    const Seed seed(absl::StrCat(round));
    Effort effort = {.attempts = 1};
    WorkMeter meter;
    Budget budget(effort, meter);
    const RoomCounts counts = OrFail(PlaceLandmarks(recipe, seed.Stream("a", 0), effort));
    const Sites sites = ScatteredSites(*counts.steps, seed.Stream("b", 0));
    budget.StartAttempt(sites.sites.count());
    Draft draft(recipe, counts, sites, budget);
    OrFail(LayCriticalPath(seed.Stream("c", 0), draft));
    OrFail(GrowBranches(seed.Stream("d", 0), draft));
    OrFail(PlaceLocks(seed.Stream("e", 0), draft));
    AddLoops(seed.Stream("f", 0), draft);
    Plan plan = OrFail(FinishPlan(seed, draft));
    plan.sites = sites;

    Canvas canvas = CarveRooms(recipe, plan, seed, meter);
    CarveCorridors(recipe, plan, seed, canvas, meter);
    Dungeon dungeon = Assemble(recipe, plan, canvas);
    PlaceContent(recipe, plan, canvas, seed, meter, dungeon);
    std::vector<Fault> faults = CheckGuarantees(dungeon);
    if (faults.empty()) CheckRules(recipe, dungeon, faults);
    for (const Fault& fault : faults) ADD_FAILURE() << fault.message;
  }
}

}  // namespace
}  // namespace undercroft
