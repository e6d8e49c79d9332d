#include "core/analysis/graph_metrics.h"

#include <gtest/gtest.h>

#include <set>

#include "core/analysis/histogram.h"
#include "core/analysis/playthrough.h"

namespace undercroft {
namespace {

Dungeon Graph(const std::vector<std::string>& roles, const std::vector<std::pair<int, int>>& links,
              std::vector<OwnerId> path) {
  Dungeon dungeon = {.critical_path = std::move(path)};
  for (const std::string& role : roles) dungeon.rooms.push_back({Count(dungeon.rooms) + 1, role});
  for (const auto& [from, to] : links) {
    dungeon.links.push_back({Count(roles) + Count(dungeon.links) + 1, from, to});
  }
  return dungeon;
}

// The path is 1, 2, 3. Rooms 4 and then 5 hang off room 2.
Dungeon Fork() {
  return Graph({"entry", "hall", "exit", "hall", "cell"}, {{1, 2}, {2, 3}, {2, 4}, {4, 5}},
               {1, 2, 3});
}

TEST(GraphMetrics, HashIgnoresIdsOrderAndTheDirectionOfTwoWayLinks) {
  const Dungeon renumbered =
      Graph({"cell", "hall", "exit", "hall", "entry"}, {{1, 2}, {4, 5}, {3, 4}, {2, 4}}, {5, 4, 3});
  EXPECT_EQ(GraphMetrics(Fork()).Hash(), GraphMetrics(renumbered).Hash());
  EXPECT_EQ(GraphMetrics(Fork()).LinkMotifs(), GraphMetrics(renumbered).LinkMotifs());
}

TEST(GraphMetrics, HashSeesRolesShapeAndSortsOfLink) {
  std::vector<Dungeon> variants(12, Fork());
  variants[1].rooms[4].role = "vault";
  std::swap(variants[2].rooms[3].role, variants[2].rooms[4].role);
  variants[3].links[3].from_room = 2;
  variants[4].links[2].secret = true;
  variants[5].links[2].keys = {"key"};
  variants[6].links[2].kind = LinkKind::kDrop;
  variants[7].links[2] = {8, 4, 2, LinkKind::kDrop};
  variants[8].links[2].keys = {"key"};
  variants[8].keys = {{"key", KeyKind::kSpent}};
  variants[9].links[2].shut_by = {"key"};
  variants[10].links[2].opens_from = 2;
  variants[11].links[2].opens_from = 4;
  std::set<uint64_t> hashes;
  for (const Dungeon& variant : variants) hashes.insert(GraphMetrics(variant).Hash());
  EXPECT_EQ(hashes.size(), variants.size());
}

TEST(GraphMetrics, MeasuresTheShortestLoopThroughEachLink) {
  WorkMeter meter;
  EXPECT_EQ(GraphMetrics(Fork()).LoopLengths(meter), (Bounds{0, 0}));
  // A ring of seven, which a chord cuts into loops of three and six.
  const Dungeon ring =
      Graph(std::vector<std::string>(7, "hall"),
            {{1, 2}, {2, 3}, {3, 4}, {4, 5}, {5, 6}, {6, 7}, {7, 1}, {1, 3}}, {1, 2});
  EXPECT_EQ(GraphMetrics(ring).LoopLengths(meter), (Bounds{3, 6}));
}

void AddKey(Dungeon& dungeon, const std::string& name, OwnerId room, std::vector<OwnerId> opens) {
  dungeon.entities.push_back({Count(dungeon.entities) + 1, Category::kKey, name, room});
  dungeon.solution.push_back({name, room, std::move(opens)});
}

SolutionPlayed Play(const Dungeon& dungeon) {
  WorkMeter meter;
  return PlaySolution(dungeon, meter);
}

TEST(SolutionPlayed, CountsTheWayThereAndBackRoundLocks) {
  Dungeon dungeon = Fork();
  EXPECT_EQ(Play(dungeon).links_walked, 2);
  dungeon.links[1].keys = {"key"};
  AddKey(dungeon, "key", 5, {7});
  EXPECT_EQ(Play(dungeon).links_walked, 6);
  // A door that the key opens shortens the way back, but not the way there. So does a barred one.
  dungeon.links.push_back({.id = 10, .from_room = 2, .to_room = 5, .keys = {"key"}});
  EXPECT_EQ(Play(dungeon).links_walked, 5);
  dungeon.links.back() = {.id = 10, .from_room = 2, .to_room = 5, .opens_from = 5};
  EXPECT_EQ(Play(dungeon).links_walked, 5);
}

TEST(SolutionPlayed, SpendsAKeyOnlyWhereTheSolutionSays) {
  Dungeon dungeon = Fork();
  dungeon.keys = {{"small", KeyKind::kSpent}};
  dungeon.links[1].keys = {"small"};
  dungeon.links.push_back({.id = 10, .from_room = 2, .to_room = 5, .keys = {"small"}});
  AddKey(dungeon, "small", 5, {7});
  EXPECT_EQ(Play(dungeon).links_walked, 6);
}

TEST(SolutionPlayed, CountsTheLocksThatArePassedBeforeTheirKeys) {
  Dungeon dungeon = Fork();
  dungeon.links[1].keys = {"late"};
  dungeon.links[2].keys = {"early"};
  AddKey(dungeon, "early", 1, {8});
  AddKey(dungeon, "late", 5, {7});
  EXPECT_EQ(Play(dungeon).keys, 2);
  EXPECT_EQ(Play(dungeon).locks_seen_first, 1);
}

TEST(Likeness, IsTheShareOfMotifsInCommon) {
  EXPECT_EQ(Likeness({1, 2, 2}, {1, 2, 2}), 10'000);
  EXPECT_EQ(Likeness({1, 2, 2, 5}, {2, 3, 4, 5}), 5'000);
  EXPECT_EQ(Likeness({1}, {2}), 0);
}

TEST(Histogram, GivesPercentilesAndBinsThatHoldEveryValue) {
  Histogram values;
  for (int value = 100; value >= 1; --value) values.Add(value);
  for (const int percent : {5, 50, 95, 100}) EXPECT_EQ(values.Percentile(percent), percent);
  EXPECT_EQ(values.Percentile(0), 1);
  const std::vector<Histogram::Bin> bins = values.Bins(24);
  ASSERT_EQ(bins.size(), 20);
  for (const Histogram::Bin& bin : bins) EXPECT_EQ(bin.count, 5);
  EXPECT_EQ(bins.back().max, 100);
}

}  // namespace
}  // namespace undercroft
