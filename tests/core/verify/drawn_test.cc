// Contacts, gates and link paths, on small maps where every tile matters.

#include "tests/core/verify/samples.h"

namespace undercroft {
namespace {

using ::testing::IsEmpty;

// '1' and '2' are floor of the entry and the exit. Every other walkable tile belongs to the link
// between them, which has the barriers that its gates show and a path along row 2.
Dungeon Drawn(const std::vector<std::string>& rows) {
  Dungeon dungeon = BareGraph(2);
  dungeon.width = static_cast<int>(rows[0].size());
  dungeon.height = static_cast<int>(rows.size());
  dungeon.tiles.clear();
  Link& link = AddLink(dungeon, 1, 2);
  std::vector<OwnerId> owners;
  for (int y = 0; y < dungeon.height; ++y) {
    for (int x = 0; x < dungeon.width; ++x) {
      const char glyph = rows[y][x];
      const bool in_room = glyph == '1' || glyph == '2';
      dungeon.tiles += in_room ? '.' : glyph;
      owners.push_back(in_room ? glyph - '0' : tile::IsWalkable(glyph) ? link.id : 0);
      if (tile::IsGate(glyph)) link.gates.push_back({x, y});
      if (glyph == 'L') link.keys = {"iron"};
      if (glyph == 'S') link.secret = true;
      if (glyph == 'D') link.kind = LinkKind::kDrop;
    }
  }
  SetOwners(dungeon, owners);
  dungeon.rooms[0].center = {1, 2};
  dungeon.rooms[1].center = dungeon.exit_point = {dungeon.width - 2, 2};
  dungeon.rooms[0].bounds = {1, 1, 2, dungeon.height - 2};
  dungeon.rooms[1].bounds = {dungeon.width - 3, 1, 2, dungeon.height - 2};
  link.path = {dungeon.rooms[0].center, dungeon.rooms[1].center};
  link.width = 2;
  dungeon.critical_path = {1, 2};
  dungeon.spawn_tiles = {{1, 2}};
  if (!link.keys.empty()) {
    AddKey(dungeon, "iron", 1);
    dungeon.entities[0].position = {1, 1};
    dungeon.solution = {{"iron", 1, {link.id}}};
  }
  return dungeon;
}

// With a row of rock above and below.
std::vector<Fault> FaultsOf(std::vector<std::string> rows) {
  const std::string rock(rows[0].size(), '#');
  rows.insert(rows.begin(), rock);
  rows.push_back(rock);
  return CheckGuarantees(Drawn(rows));
}

constexpr char kUnframed[] = "is not a straight line between rock or pillars";

TEST(Gates, MayBeWideAndStandBetweenPillars) {
  EXPECT_THAT(FaultsOf({"#11#22#",  //
                        "#11+22#",  //
                        "#11#22#"}),
              IsEmpty());
  EXPECT_THAT(FaultsOf({"#11.O...#22#",  //
                        "#11.L.D..22#",  //
                        "#11.L.D..22#"}),
              HasFault("gates", "drop of link 3 (rooms 1-2) can be passed round"));
  EXPECT_THAT(FaultsOf({"#11.O.#.#22#",  //
                        "#11.L.D..22#",  //
                        "#11.L.D..22#"}),
              IsEmpty());
}

TEST(Gates, MayNotFaceAPillarOrStandBackToBack) {
  EXPECT_THAT(FaultsOf({"#11.+O#22#",  //
                        "#11.+..22#"}),
              HasFault("gates", kUnframed));
  EXPECT_THAT(FaultsOf({"#11##22#",  //
                        "#11++22#"}),
              HasFault("gates", kUnframed));
  EXPECT_THAT(FaultsOf({"#11##22#",  //
                        "#11LD22#"}),
              HasFault("gates", kUnframed));
}

TEST(Gates, MayNotStandInACornerOrBesideAChasm) {
  EXPECT_THAT(FaultsOf({"#11.+###22#",  //
                        "#11#....22#"}),
              HasFault("gates", kUnframed));
  EXPECT_THAT(FaultsOf({"#11:22#",  //
                        "#11+22#"}),
              HasFault("gates", kUnframed));
}

TEST(Gates, CannotBePassedRound) {
  EXPECT_THAT(FaultsOf({"#11#####22#",  //
                        "#11..L..22#",  //
                        "#11#.#.#22#",  //
                        "#11#...#22#"}),
              HasFault("gates", "lock of link 3 (rooms 1-2) can be passed round"));
}

TEST(Gates, CannotBePassedRoundDiagonally) {
  EXPECT_THAT(FaultsOf({"#11######22#",  //
                        "#11..S...22#",  //
                        "#11#.#.##22#",  //
                        "#11#..###22#"}),
              HasFault("gates", "secret door of link 3 (rooms 1-2) can be passed round"));
}

TEST(Gates, PutALockBeforeItsDrop) {
  EXPECT_THAT(FaultsOf({"#11###22#",  //
                        "#11D.L22#"}),
              HasFault("gates", "stands behind the drop"));
  EXPECT_THAT(FaultsOf({"#11###22#",  //
                        "#11D.D22#"}),
              HasFault("gates", "has 2 drops"));
}

TEST(Contacts, CountCornersAsTouchingButNotAsAWay) {
  EXPECT_THAT(FaultsOf({"#11#222#",  //
                        "#11.#22#"}),
              HasFault("graph", "share no edge with room 2"));
  EXPECT_THAT(FaultsOf({"#111###22#",  //
                        "#11.+..22#",  //
                        "#11####22#",  //
                        "#111###22#",  //
                        "####22222#"}),
              HasFault("graph", "room 1 (entry) touches room 2 (exit) at (3, 4)"));
}

TEST(Contacts, DoNotWrapFromOneRowToTheNext) {
  EXPECT_THAT(FaultsOf({"111#222",  //
                        "111+222"}),
              testing::Not(HasFault("graph", "touches")));
}

TEST(LinkPaths, CoverTilesUpToAHalfBeyondTheWidth) {
  std::vector<std::string> rows = {"#11###22#",  //
                                   "#11...22#",  //
                                   "#11#.#22#",  //
                                   "#11#.#22#"};
  EXPECT_THAT(FaultsOf(rows), IsEmpty());
  rows.emplace_back("#11#.#22#");
  EXPECT_THAT(FaultsOf(rows),
              HasFault("graph", "the tile (4, 5) of link 3 (rooms 1-2) is more than 2.5"));
}

TEST(LinkPaths, MaySlantButNotCrossRock) {
  Dungeon dungeon = Drawn({"############",  //
                           "#11...###22#",  //
                           "#11##....22#",  //
                           "############"});
  dungeon.links[0].path = {{3, 1}, {8, 2}};
  EXPECT_THAT(CheckGuarantees(dungeon), IsEmpty());
  dungeon.links[0].path = {{3, 1}, {10, 2}};
  EXPECT_THAT(CheckGuarantees(dungeon),
              HasFault("graph", "leaves its tiles and its rooms at (6, 1)"));
}

}  // namespace
}  // namespace undercroft
