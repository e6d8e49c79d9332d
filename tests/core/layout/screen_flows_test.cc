// Drawn graphs on the lattice of screens.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/load.h"
#include "core/layout/screens/cell_search.h"
#include "tests/core/layout/dungeons.h"
#include "tests/core/layout/screen_checks.h"

namespace undercroft {
namespace {

using testing::HasSubstr;
using Graph = std::vector<CellRoom>;

constexpr Point kAnySize = {kEndless, kEndless};

void Join(int a, int b, Graph& graph) {
  if (a == b || std::ranges::count(graph[a].neighbours, b) > 0) return;
  graph[a].neighbours.push_back(b);
  graph[b].neighbours.push_back(a);
}

// Grown on the lattice, so it is known to fit.
Graph GrownGraph(int rooms, int loop_chance, Random& random) {
  std::vector<Point> cells = {{}};
  Graph graph(rooms);
  while (Count(cells) < rooms) {
    const int from = random.Below(Count(cells));
    const Point to = cells[from] + Outward(kSides[random.Below(4)]);
    const int there = static_cast<int>(std::ranges::find(cells, to) - cells.begin());
    if (there == Count(cells)) {
      cells.push_back(to);
    } else if (!random.Chance(loop_chance)) {
      continue;
    }
    Join(from, there, graph);
  }
  return graph;
}

bool MayStand(const Graph& graph, const std::vector<Point>& cells, int room) {
  return std::ranges::count(cells, cells[room]) == 1 &&
         std::ranges::all_of(graph[room].neighbours, [&](int other) {
           return other >= Count(cells) || Manhattan(cells[room], cells[other]) == 1;
         });
}

// Each room's first neighbour is an earlier one.
bool FitsByBruteForce(const Graph& graph, std::vector<Point> cells = {{}}) {
  if (cells.size() == graph.size()) return true;
  const int room = Count(cells);
  cells.emplace_back();
  return std::ranges::any_of(kSides, [&](Side side) {
    cells.back() = cells[graph[room].neighbours[0]] + Outward(side);
    return MayStand(graph, cells, room) && FitsByBruteForce(graph, cells);
  });
}

TEST(CellSearch, PlacesGraphsThatWereGrownOnTheLattice) {
  Random random(1);
  WorkMeter meter;
  for (int round = 0; round < 60; ++round) {
    const Graph graph = GrownGraph(10 + round, round % 4 * 20, random);
    const std::vector<Point> cells = SearchCells(graph, kAnySize, 2'000'000, random, meter).cells;
    ASSERT_EQ(cells.size(), graph.size()) << round;
    for (int room = 0; room < Count(cells); ++room) ASSERT_TRUE(MayStand(graph, cells, room));
  }
}

TEST(CellSearch, AgreesWithBruteForceOnWhatFits) {
  Random random(2);
  WorkMeter meter;
  std::map<bool, int> verdicts;
  for (int round = 0; round < 300; ++round) {
    Graph graph(10);
    std::vector<int> colours(graph.size());
    for (int room = 1; room < Count(graph); ++room) {
      const int parent = random.Between(std::max(0, room - 3), room - 1);
      colours[room] = 1 - colours[parent];
      Join(parent, room, graph);
    }
    for (int extra = 0; extra < 5; ++extra) {
      const int a = random.Below(Count(graph));
      const int b = random.Below(Count(graph));
      if (colours[a] != colours[b]) Join(a, b, graph);
    }
    const CellSearch search = SearchCells(graph, kAnySize, 1'000'000, random, meter);
    const bool fits = FitsByBruteForce(graph);
    ASSERT_EQ(!search.cells.empty(), fits) << round;
    ASSERT_EQ(search.exhausted, !fits) << round;
    ++verdicts[fits];
  }
  EXPECT_GT(std::min(verdicts[false], verdicts[true]), 30);
}

TEST(CellSearch, StopsWhenItIsCancelled) {
  Random random(3);
  WorkMeter meter([] { return true; });
  const CellSearch search =
      SearchCells(GrownGraph(300, 0, random), kAnySize, kEndless, random, meter);
  EXPECT_TRUE(search.cells.empty());
  EXPECT_FALSE(search.exhausted);
}

// Any room that the links name besides `gate` and `stairs` is one of `rooms`.
std::string Drawn(absl::string_view rooms, absl::string_view links) {
  std::string text =
      "extends: []\nmap: {layout: screens}\nroles: {entry: {}, exit: {}, room: {}}\n"
      "productions: {any: {only: {rooms: room}}}\npath: {flow: it}\n"
      "flows: {it: {rooms: {gate: entry, stairs: exit";
  for (const char room : rooms) absl::StrAppend(&text, ", ", std::string(1, room), ": room");
  return absl::StrCat(text, "}, links: [", links, "]}}\n");
}

std::string WhyRefused(const std::string& text, const Overrides& overrides = {}) {
  return std::string(LoadRecipe({.text = text, .overrides = overrides}).status().message());
}

constexpr absl::string_view kLoop =
    "[gate, a], [a, stairs], [a, b], "
    "{from: b, to: gate, through: {rooms: {min: 0, max: 6}, production: any}}";

TEST(FlowsOnScreens, RollOnlyTheStretchesThatCloseTheirCycles) {
  std::set<size_t> sizes;
  std::set<std::string> maps;
  for (const Dungeon& dungeon : DungeonsOf(Drawn("ab", kLoop), {}, 40)) {
    ExpectScreens(dungeon, 13, 9);
    ExpectCropped(dungeon);
    sizes.insert(dungeon.rooms.size());
    maps.insert(dungeon.tiles);
  }
  EXPECT_THAT(sizes, testing::ElementsAre(5U, 7U, 9U));
  EXPECT_GT(maps.size(), 15U);
}

TEST(FlowsOnScreens, TakeSideRoomsAndKeepToASetMap) {
  const Overrides more = {"branches={rooms: 3, production: any}", "map.width=71", "map.height=31"};
  for (const Dungeon& dungeon : DungeonsOf(Drawn("ab", kLoop), more, 20)) {
    ExpectScreens(dungeon, 13, 9);
    EXPECT_EQ(std::ranges::count(dungeon.rooms, "", &Room::name) % 2, 0);
    EXPECT_GE(dungeon.rooms.size(), 8U);
    EXPECT_EQ(std::pair(dungeon.width, dungeon.height), std::pair(71, 31));
  }
}

TEST(FlowsOnScreens, TurnToSuitTheSocketsOfPrefabs) {
  const Overrides upright = {
      "map.screen={width: 3, height: 3}", "roles.room.prefabs=it",
      R"(prefabs.it={turn: false, map: "##+##\n#...#\n#...#\n#...#\n##+##"})"};
  const std::string line = Drawn("abc", "[gate, a], [a, b], [b, c], [c, stairs]");
  for (const Dungeon& dungeon : DungeonsOf(line, upright, 10)) EXPECT_EQ(dungeon.width, 5);
  EXPECT_THAT(WhyRefused(Drawn("ab", kLoop), upright),
              HasSubstr("\"a\" has 3 links, and no prefab"));
}

TEST(FlowsOnScreens, AreRefusedWithTheCause) {
  EXPECT_THAT(WhyRefused(Drawn("abcd", "[gate, a], [a, b], [a, c], [a, d], [a, stairs]")),
              HasSubstr("\"a\" has 5 links"));
  EXPECT_THAT(WhyRefused(Drawn("ab", "[gate, a], [a, b], [b, gate], [b, stairs]")),
              HasSubstr("\"gate\", \"a\", \"b\" has an odd number"));
  EXPECT_THAT(WhyRefused(Drawn("", "{from: gate, to: stairs, kind: corridor}")),
              HasSubstr("corridor"));
  EXPECT_THAT(WhyRefused(Drawn("abc",
                               "[gate, a], [gate, b], [gate, c], [a, stairs], [b, stairs], "
                               "[c, stairs]")),
              HasSubstr("there is no way"));
  EXPECT_THAT(WhyRefused(Drawn("ab", kLoop), {"map.height=11"}), HasSubstr("map's set size"));
}

}  // namespace
}  // namespace undercroft
