#include "core/layout/clusters/cluster_sites.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

#include "core/layout/clusters/spanning_tree.h"
#include "core/layout/clusters/tree.h"
#include "tests/core/layout/site_checks.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// One kind of cluster, whose rooms suit every role.
constexpr absl::string_view kVillages = R"(
extends: [base/grammar]
map: {layout: clusters}
clusters: {village: {}}
)";

absl::StatusOr<Sites> TrySites(const Recipe& recipe, const RoomCounts& counts, int seed,
                               std::vector<Snapshot>* snapshots = nullptr) {
  WorkMeter meter;
  return MakeClusterSites(recipe, counts, Random(seed), meter, snapshots);
}

Sites SitesOf(const Recipe& recipe, const RoomCounts& counts, int seed) {
  return OrFail(TrySites(recipe, counts, seed));
}

void ExpectSound(const Recipe& recipe, const RoomCounts& counts, int seeds) {
  for (int seed = 0; seed < seeds; ++seed) {
    ASSERT_EQ(SiteFault(recipe, counts, SitesOf(recipe, counts, seed)), "")
        << recipe.name << " " << testing::PrintToString(recipe.overrides) << ", "
        << counts.steps.value_or(-1) << " steps, seed " << seed;
  }
}

std::vector<std::string> KindsOf(const Recipe& recipe, const Sites& sites) {
  std::vector<std::string> kinds;
  kinds.reserve(sites.clusters.size());
  for (const ClusterSite& cluster : sites.clusters) {
    kinds.push_back(recipe.cluster_kinds[cluster.kind].name);
  }
  return kinds;
}

TEST(ClusterSites, KeepTheirPromisesAtEverySize) {
  for (const char* name : {"ruins", "keep"}) {
    const Recipe recipe = TestRecipe(name);
    ExpectSound(recipe, {}, 20);
    ExpectSound(recipe, {.branch_rooms = 60}, 2);
    ExpectSound(recipe, CountsOf(8, 0), 40);
    ExpectSound(recipe, CountsOf(16, 24), 20);
    ExpectSound(recipe, CountsOf(60, 0), 3);
    ExpectSound(recipe, CountsOf(8, 120), 2);
    ExpectSound(recipe, CountsOf(140, 259), 1);
  }
}

TEST(ClusterSites, FillAMapOfASetSize) {
  for (const std::vector<std::string>& size :
       std::vector<std::vector<std::string>>{{"map.width=600", "map.height=70"},
                                             {"map.width=70", "map.height=600"},
                                             {"map.width=110", "map.height=110"},
                                             {"map.width=1400", "map.height=1400"},
                                             {"map.width=60"},
                                             {"map.height=45"}}) {
    ExpectSound(TestRecipe("ruins", size), {}, 4);
    ExpectSound(TestRecipe("keep", size), CountsOf(16, 24), 4);
  }
}

TEST(ClusterSites, AMapThatIsTooSmallIsRefused) {
  for (const auto& [width, height] : {std::pair(12, 12), {1, 1}, {40, 40}, {2000, 12}}) {
    const Recipe recipe = TestRecipe(
        "keep", {absl::StrCat("map.width=", width), absl::StrCat("map.height=", height)});
    const absl::Status status = TrySites(recipe, CountsOf(16, 24), 1).status();
    EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument);
    EXPECT_THAT(MessageOf(status), HasSubstr("map is too small"));
  }
}

TEST(ClusterSites, ClustersOfOneOrTwoRoomsAreConnected) {
  for (const char* rooms : {"clusters.village.rooms=1", "clusters.village.rooms=2"}) {
    const Recipe recipe = TestRecipe(kVillages, {rooms, "clusters.village.count=12"});
    ExpectSound(recipe, {}, 20);
    ExpectSound(recipe, CountsOf(14, 0), 20);
  }
}

TEST(ClusterSites, EqualRoomsWhoseCentresLineUpAreConnected) {
  const std::vector<std::string> equal = {"clusters.village.room_size=5", "map.height=9"};
  ExpectSound(TestRecipe(kVillages, equal), CountsOf(12, 0), 20);
  ExpectSound(TestRecipe(kVillages, {equal[0]}), CountsOf(16, 24), 20);
}

TEST(ClusterSites, OneClusterCanHoldAWholeDungeon) {
  const Recipe recipe = TestRecipe(kVillages, {"clusters.village.count=1"});
  ExpectSound(recipe, CountsOf(70, 130), 3);
  EXPECT_EQ(SitesOf(recipe, CountsOf(70, 130), 0).clusters.size(), 1);
}

TEST(ClusterSites, ARecipeWithNoKindsGetsPlainClusters) {
  ExpectSound(TestRecipe("crypt", {"map.layout=clusters"}), CountsOf(16, 24), 10);
}

TEST(ClusterSites, KindsComeInTheirOrderAndCounts) {
  const Recipe recipe = TestRecipe(
      kVillages, {"clusters.village={order: 2, count: 2}", "clusters.abbey={order: 3, count: 1}",
                  "clusters.wharf={order: 1, count: 1}", "clusters.waste={count: 0}"});
  for (const RoomCounts& counts : {RoomCounts{}, CountsOf(8, 0), CountsOf(40, 60)}) {
    EXPECT_THAT(KindsOf(recipe, SitesOf(recipe, counts, 1)),
                ElementsAre("wharf", "village", "village", "abbey"));
  }
}

TEST(ClusterSites, KindsWithNoCountRepeat) {
  const Recipe recipe = TestRecipe("keep");
  std::map<std::string, int> clusters;
  for (const std::string& kind : KindsOf(recipe, SitesOf(recipe, CountsOf(140, 259), 1))) {
    ++clusters[kind];
  }
  EXPECT_EQ(clusters["donjon"], 1);
  EXPECT_GE(clusters["bailey"], 8);
  EXPECT_GE(clusters["court"], 8);
}

TEST(ClusterSites, RoomsThatAShortPathCannotPassStandInClustersOffIt) {
  const Sites sites = SitesOf(TestRecipe("keep"), CountsOf(12, 300), 1);
  EXPECT_GE(sites.district_of_step.front(), 20);
  EXPECT_LT(sites.width, 2 * sites.height);
}

TEST(ClusterSites, APathTooShortForItsClustersIsRefused) {
  const Recipe recipe = TestRecipe(kVillages, {"clusters.village.count=12"});
  EXPECT_THAT(MessageOf(TrySites(recipe, CountsOf(8, 0), 1).status()),
              HasSubstr("8 steps cannot cross 12 clusters"));
}

TEST(ClusterSites, StretchMovesSitesApart) {
  // Rooms that want a door would close up again.
  const Recipe recipe = TestRecipe("keep", {"productions.buildup.watch.link=any"});
  RoomCounts counts = CountsOf(16, 24);
  counts.stretch_percent = 200;
  const Sites sites = SitesOf(recipe, counts, 1);
  for (const Candidate& candidate : sites.candidates) {
    EXPECT_GE(Gap(sites.sites[candidate.sites[0]].box, sites.sites[candidate.sites[1]].box), 12);
  }
}

TEST(ClusterSites, StraightRoutesAreSquareAndFlexOnesSlant) {
  const auto slants = [](const char* mode) {
    const Recipe recipe = TestRecipe(kVillages, {mode, "corridors.width={min: 1, max: 3}"});
    int count = 0;
    std::map<int, int> widths;
    for (const Candidate& candidate : SitesOf(recipe, CountsOf(16, 24), 1).candidates) {
      ++widths[candidate.width];
      for (size_t i = 1; i < candidate.route.size(); ++i) {
        const Point along = candidate.route[i] - candidate.route[i - 1];
        count += along.x != 0 && along.y != 0 ? 1 : 0;
      }
    }
    EXPECT_EQ(widths.size(), 3);
    return count;
  };
  EXPECT_EQ(slants("corridors.mode=straight"), 0);
  EXPECT_GT(slants("corridors.mode=flex"), 10);
}

TEST(ClusterSites, AnOpenPathIsTheLongestPathOfTheTree) {
  const Recipe recipe =
      TestRecipe(kVillages, {"clusters.village.count=1", "clusters.village.rooms=30"});
  for (int seed = 0; seed < 20; ++seed) {
    const Sites sites = SitesOf(recipe, {}, seed);
    std::vector<Edge> tree;
    WorkMeter meter;
    for (const CandidateId id : ClusterTree(sites, SiteId(), meter)) {
      tree.push_back(
          {sites.candidates[id].sites[0].index(), sites.candidates[id].sites[1].index()});
    }
    int diameter = 0;
    for (int site = 0; site < sites.sites.count(); ++site) {
      diameter =
          std::max(diameter, std::ranges::max(RootAt(site, sites.sites.count(), tree).depth));
    }
    EXPECT_EQ(Count(sites.proposed_path) - 1, diameter);
    EXPECT_EQ(RootAt(sites.proposed_path[0].index(), sites.sites.count(), tree)
                  .depth[sites.proposed_path.back().index()],
              diameter);
  }
}

TEST(ClusterSites, SnapshotsShowEachStepAndChangeNothing) {
  const Recipe recipe = TestRecipe("ruins");
  std::vector<Snapshot> drawings;
  const Sites sites = OrFail(TrySites(recipe, {}, 3, &drawings));
  EXPECT_EQ(sites.proposed_path, SitesOf(recipe, {}, 3).proposed_path);
  ASSERT_EQ(drawings.size(), 4);
  EXPECT_THAT((std::vector{drawings[0].name, drawings[1].name, drawings[2].name, drawings[3].name}),
              ElementsAre("scatter", "relaxation", "triangulation", "tree"));
  const auto crowded_pairs = [](const Snapshot& drawing) {
    int pairs = 0;
    for (const Snapshot::Box& a : drawing.boxes) {
      for (const Snapshot::Box& b : drawing.boxes) {
        pairs += &a < &b && a.kind == b.kind && Gap(a.rect, b.rect) < 3 ? 1 : 0;
      }
    }
    return pairs;
  };
  EXPECT_GT(crowded_pairs(drawings[0]), 0);
  EXPECT_EQ(crowded_pairs(drawings[1]), 0);
  EXPECT_GT(drawings[2].lines.size(), 2 * sites.sites.size());
  EXPECT_EQ(std::ranges::count(drawings[3].lines, "path", &Snapshot::Line::kind),
            Count(sites.proposed_path) - 1);
}

}  // namespace
}  // namespace undercroft
