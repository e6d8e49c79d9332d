#include "core/analysis/graph_metrics.h"

#include <gtest/gtest.h>

#include <set>

#include "core/analysis/histogram.h"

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
  std::vector<Dungeon> variants(8, Fork());
  variants[1].rooms[4].role = "vault";
  std::swap(variants[2].rooms[3].role, variants[2].rooms[4].role);
  variants[3].links[3].from_room = 2;
  variants[4].links[2].secret = true;
  variants[5].links[2].keys = {"key"};
  variants[6].links[2].kind = LinkKind::kDrop;
  variants[7].links[2] = {8, 4, 2, LinkKind::kDrop};
  std::set<uint64_t> hashes;
  for (const Dungeon& variant : variants) hashes.insert(GraphMetrics(variant).Hash());
  EXPECT_EQ(hashes.size(), variants.size());
}

TEST(GraphMetrics, KeyBacktrackingCountsTheWayThereAndBackRoundLocks) {
  Dungeon dungeon = Fork();
  EXPECT_EQ(GraphMetrics(dungeon).KeyBacktracking(), 0);
  dungeon.links[1].keys = {"key"};
  dungeon.solution = {{"key", 5, {7}}};
  EXPECT_EQ(GraphMetrics(dungeon).KeyBacktracking(), 4);
  // A door that the key opens shortens the way back, but not the way there.
  dungeon.links.push_back({.id = 10, .from_room = 2, .to_room = 5, .keys = {"key"}});
  dungeon.solution[0].opens.push_back(10);
  EXPECT_EQ(GraphMetrics(dungeon).KeyBacktracking(), 3);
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
