// The `sites` pass asks often whether it is still wanted, and stops when it is not.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "core/layout/clusters/cluster_sites.h"
#include "core/layout/grid/grid_sites.h"
#include "tests/core/layout/site_checks.h"
#include "tests/support/recipes.h"

namespace undercroft {
namespace {

absl::Status MakeSites(const Recipe& recipe, const RoomCounts& counts, WorkMeter& meter) {
  if (recipe.map.layout == Layout::kGrid) {
    return MakeGridSites(recipe, counts, Random(1), meter).status();
  }
  std::vector<Snapshot> snapshots;
  return MakeClusterSites(recipe, counts, Random(1), meter, &snapshots).status();
}

// Cancels the pass at each of its questions in turn.
void ExpectToStopAtEveryQuestion(const Recipe& recipe, const RoomCounts& counts) {
  int questions = 0;
  WorkMeter whole([&] { return ++questions < 0; });
  ASSERT_EQ(MakeSites(recipe, counts, whole), absl::OkStatus());
  ASSERT_GE(questions, 3);
  for (int last = 1; last <= questions; ++last) {
    int asked = 0;
    int64_t steps_when_told = 0;
    WorkMeter meter([&] {
      steps_when_told = meter.steps();
      return ++asked == last;
    });
    ASSERT_TRUE(absl::IsCancelled(MakeSites(recipe, counts, meter))) << "question " << last;
    EXPECT_LT(meter.steps() - steps_when_told, whole.steps() / 4) << "question " << last;
  }
}

TEST(CancelledSites, AGridStops) {
  ExpectToStopAtEveryQuestion(TestRecipe("crypt"), CountsOf(900, 1500));
}

TEST(CancelledSites, ClustersWithASetPathStop) {
  ExpectToStopAtEveryQuestion(TestRecipe("keep"), CountsOf(60, 90));
}

TEST(CancelledSites, ClustersWithAnOpenPathStop) {
  ExpectToStopAtEveryQuestion(TestRecipe("ruins"), {.branch_rooms = 90});
}

}  // namespace
}  // namespace undercroft
