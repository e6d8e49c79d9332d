// Carves plans that are harsher than the planner's: any role on any site that fits, every room
// asking for up to all of its FloorCapacity, and merges wherever they are allowed.
#include "core/carve/rooms.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "core/base/bit_grid.h"
#include "core/base/walk.h"
#include "core/carve/corridors.h"
#include "core/layout/fit.h"
#include "core/layout/grid/grid_sites.h"
#include "tests/support/recipes.h"

namespace undercroft {
namespace {

using ::testing::IsEmpty;

constexpr int kSteps = 10;
constexpr int kSeeds = 12;

// Takes candidates at random, as long as they reach a new site or, now and then, close a loop.
void AddRoomsAndLinks(Random& random, Plan& plan) {
  const Sites& sites = plan.sites;
  IdVector<SiteId, RoomId> room_at(sites.sites.size());
  BitGrid dug(sites.width, sites.height);
  std::set<std::pair<SiteId, SiteId>> linked;
  room_at[SiteId(0)] = plan.rooms.Add({.site = SiteId(0)});
  for (int tries = 0; tries < 5 * sites.candidates.count(); ++tries) {
    const CandidateId id(random.Below(sites.candidates.count()));
    const Candidate& candidate = sites.candidates[id];
    const SiteId from = candidate.sites[random.Below(2)];
    const SiteId to = candidate.Across(from);
    if (!room_at[from].valid() || (room_at[to].valid() && random.Chance(90))) continue;
    bool touches = linked.contains(std::minmax(from, to));
    ForEachCorridorRect(candidate.route, candidate.width,
                        [&](Rect rect) { touches |= dug.Any(rect.Grown(1)); });
    if (touches) continue;
    ForEachCorridorRect(candidate.route, candidate.width, [&](Rect rect) { dug.Set(rect); });
    linked.insert(std::minmax(from, to));
    if (!room_at[to].valid()) room_at[to] = plan.rooms.Add({.site = to, .parent = room_at[from]});
    const LinkKind kind =
        candidate.door && random.Chance(70) ? LinkKind::kDoor : LinkKind::kCorridor;
    plan.links.Add({room_at[from], room_at[to], id, kind});
  }
  plan.IndexLinks();
}

void AssignRoles(const Recipe& recipe, Random& random, Plan& plan) {
  for (const RoomId id : plan.rooms.ids()) {
    PlanRoom& room = plan.rooms[id];
    const Site& site = plan.sites.sites[room.site];
    std::vector<Socket> sockets;
    for (const LinkId link : plan.LinksOf(id)) {
      sockets.push_back(plan.sites.candidates[plan.links[link].candidate].SocketAt(room.site));
      sockets.back().door = plan.links[link].kind == LinkKind::kDoor;
    }
    std::vector<RoleId> roles;
    for (const RoleId role : recipe.roles.ids()) {
      if (RoleFits(recipe, role, site, sockets)) roles.push_back(role);
    }
    room.role = roles.at(random.Below(Count(roles)));
    const int capacity = FloorCapacity(recipe, room.role, site);
    room.floor_needed = random.Chance(25) ? capacity : random.Below(capacity / 3 + 1);
    for (const PrefabId drawn : PrefabsOn(recipe, room.role, site)) {
      const Prefab& prefab = recipe.architecture.prefabs[drawn];
      if (prefab.capacity >= capacity && PrefabFits(prefab, site, sockets)) room.prefab = drawn;
    }
    if (room.prefab.valid()) plan.prefabs.push_back({id, room.prefab});
  }
}

void MergeAndLock(const Recipe& recipe, Random& random, Plan& plan) {
  for (PlanLink& link : plan.links) {
    PlanRoom& from = plan.rooms[link.from];
    PlanRoom& to = plan.rooms[link.to];
    if (RoleMerges(recipe, from.role) && RoleMerges(recipe, to.role) && to.super_room == 0 &&
        random.Chance(recipe.architecture.super_rooms.share)) {
      if (from.super_room == 0) from.super_room = link.from.index() + 1;
      to.super_room = from.super_room;
      link.kind = LinkKind::kOpen;
    } else if (random.Chance(40)) {
      link.secret = random.Chance(70);
      if (random.Chance(50)) link.keys = {KeyId(0)};
    }
  }
}

struct Carved {
  Plan plan;
  Canvas canvas;

  char Glyph(Point at) const { return canvas.tiles[canvas.IndexOf(at)]; }
  OwnerId Owner(Point at) const { return canvas.owners[canvas.IndexOf(at)]; }
};

Plan RandomPlan(const Recipe& recipe, const Seed& seed, int steps = kSteps) {
  Random random = seed.Stream("test", 0);
  const RoomCounts counts = {steps, steps + 1, std::vector<int>(steps + 1, 1)};
  WorkMeter meter;
  Plan plan = {.sites = MakeGridSites(recipe, counts, random, meter).value()};
  AddRoomsAndLinks(random, plan);
  AssignRoles(recipe, random, plan);
  MergeAndLock(recipe, random, plan);
  Facts facts;  // No rule selects any room.
  facts.rooms.resize(plan.rooms.size());
  plan.allowance = ContentAllowance(recipe, facts);
  return plan;
}

Carved Carve(const Recipe& recipe, int number) {
  const Seed seed(absl::StrCat(number));
  Carved map = {RandomPlan(recipe, seed)};
  WorkMeter meter;
  map.canvas = CarveRooms(recipe, map.plan, seed, meter);
  CarveCorridors(recipe, map.plan, seed, map.canvas, meter);
  return map;
}

using Faults = std::vector<std::string>;

// What the tiles say of one owner.
struct Region {
  std::vector<Point> tiles;
  Rect hull;
  int clear = 0;  // Tiles that touch no other owner.
  std::set<OwnerId> beside;
  std::set<OwnerId> touched;  // Diagonally too.
};

std::map<OwnerId, Region> RegionsOf(const Carved& map, Faults& faults) {
  std::map<OwnerId, Region> regions;
  const Rect inside = {1, 1, map.canvas.width - 2, map.canvas.height - 2};
  for (int index = 0; index < Count(map.canvas.tiles); ++index) {
    const Point at = {index % map.canvas.width, index / map.canvas.width};
    const OwnerId owner = map.Owner(at);
    if (tile::IsWalkable(map.Glyph(at)) != (owner != 0)) faults.push_back("a stray owner");
    if (owner == 0) continue;
    if (!inside.Contains(at)) return faults.push_back("an open border"), regions;
    Region& region = regions[owner];
    region.hull = region.tiles.empty() ? Brush(at, 1) : Hull(region.hull, Brush(at, 1));
    region.tiles.push_back(at);
    bool clear = true;
    for (int i = 0; i < 9; ++i) {
      const OwnerId other = map.Owner(at + Point{i % 3 - 1, i / 3 - 1});
      if (other == 0 || other == owner) continue;
      clear = false;
      region.touched.insert(other);
      if (i % 2 == 1) region.beside.insert(other);
    }
    region.clear += clear ? 1 : 0;
  }
  return regions;
}

int TilesConnectedTo(Point start, const Carved& map, Walk<int>& walk) {
  const int width = map.canvas.width;
  walk.Restart();
  walk.Reach(start.y * width + start.x);
  walk.Run([&](int index) {
    for (const Side side : kSides) {
      const Point next = Point{index % width, index / width} + Outward(side);
      if (map.Owner(next) == map.Owner(start)) walk.Reach(next.y * width + next.x);
    }
  });
  return Count(walk.reached());
}

bool IsFramed(const Carved& map, Point gate) {
  const auto past_gate = [&](Point step) {
    Point at = gate;
    while (tile::IsGate(map.Glyph(at))) at = at + step;
    return map.Glyph(at);
  };
  return std::ranges::any_of(std::array<Point, 2>{{{1, 0}, {0, 1}}}, [&](Point along) {
    const Point through = {along.y, along.x};
    return past_gate(along) == tile::kRock && past_gate(along * -1) == tile::kRock &&
           tile::IsGround(map.Glyph(gate + through)) && tile::IsGround(map.Glyph(gate - through));
  });
}

Faults FaultsOf(const Recipe& recipe, const Carved& map) {
  Faults faults;
  const Plan& plan = map.plan;
  std::map<OwnerId, Region> regions = RegionsOf(map, faults);
  std::map<OwnerId, std::set<OwnerId>> contacts;
  const auto meet = [&](OwnerId a, OwnerId b) { contacts[a].insert(b), contacts[b].insert(a); };
  for (const LinkId id : plan.links.ids()) {
    const PlanLink& link = plan.links[id];
    const bool open = link.kind == LinkKind::kOpen;
    meet(plan.OwnerOf(link.from), open ? plan.OwnerOf(link.to) : plan.OwnerOf(id));
    if (!open) meet(plan.OwnerOf(link.to), plan.OwnerOf(id));
    for (const Point gate : map.canvas.links[id].gates) {
      if (!IsFramed(map, gate)) faults.push_back(absl::StrCat("the gate at ", gate.x, ",", gate.y));
    }
  }
  for (const RoomId id : plan.rooms.ids()) {
    const PlanRoom& room = plan.rooms[id];
    const CarvedRoom& carved = map.canvas.rooms[id];
    const Region& region = regions[plan.OwnerOf(id)];
    const RoleArchitecture& role = recipe.roles[room.role].architecture;
    const Point center = plan.SiteOf(id).center;
    const auto expect = [&](bool holds, absl::string_view what) {
      if (holds) return;
      faults.push_back(
          absl::StrCat(carved.shape, carved.prefab, " at ", center.x, ",", center.y, ": ", what));
    };
    expect(map.Owner(center) == plan.OwnerOf(id), "centre");
    expect(map.Owner(carved.focus) == plan.OwnerOf(id), "focus");
    expect(region.clear >= room.floor_needed, "floor needed");
    expect(
        carved.prefab.empty() ? carved.bounds == region.hull : carved.bounds.Contains(region.hull),
        "bounds");
    expect(room.super_room != 0 || plan.SiteOf(id).reach.Contains(region.hull), "reach");
    expect(!role.only_prefabs() || !carved.prefab.empty(), "prefab");
    expect(room.super_room == 0 || carved.prefab.empty(), "a merged prefab");
    expect(room.super_room != 0 || !carved.prefab.empty() ||
               (role.width.Contains(region.hull.width) && role.height.Contains(region.hull.height)),
           "size");
  }
  Walk<int> walk(map.canvas.tiles.size());
  for (const auto& [owner, region] : regions) {
    if (region.beside != contacts[owner] || region.touched != contacts[owner]) {
      faults.push_back(absl::StrCat("the contacts of ", owner));
    }
    if (region.tiles.empty() ||
        TilesConnectedTo(region.tiles[0], map, walk) != Count(region.tiles)) {
      faults.push_back(absl::StrCat(owner, " is in pieces"));
    }
  }
  return faults;
}

void ExpectSound(const Recipe& recipe, int seeds = kSeeds) {
  for (int seed = 0; seed < seeds; ++seed) {
    ASSERT_THAT(FaultsOf(recipe, Carve(recipe, seed)), IsEmpty()) << "seed " << seed;
  }
}

// A recipe whose `chamber` fits every site, so that the random plan always has a role to give.
Recipe Roomy(absl::string_view name, std::vector<std::string> overrides = {}) {
  overrides.insert(overrides.begin(), "roles.chamber.size={min: 3, max: 48}");
  return TestRecipe(name, overrides);
}

TEST(CarveRooms, KeepsEveryPromiseInTheGridRecipes) {
  for (const char* name : {"crypt", "caverns"}) {
    SCOPED_TRACE(name);
    ExpectSound(Roomy(name));
    ExpectSound(Roomy(name, {"corridors.width={min: 1, max: 5}", "map.cell=11"}));
    ExpectSound(Roomy(name, {"map.cell=4", "corridors.width=1"}));
    ExpectSound(Roomy(name, {"map.cell=30", "map.spacing=14"}), 2);
    ExpectSound(
        Roomy(name, {"super_rooms.share=100", "shapes.warren.weight=15", "rooms.decay=70"}));
  }
}

TEST(CarveRooms, AnyDecorationGoesWithAnyOutline) {
  const std::vector<std::string> pillars = {"none", "corners", "rows",     "grid",
                                            "ring", "tombs",   "scattered"};
  const std::vector<std::string> basins = {"none", "center",  "channel", "across", "flanks",
                                           "moat", "corners", "patch",   "winding"};
  std::string shapes;
  std::string names;
  int count = 0;
  for (const char* outline : {"rectangle", "octagon", "round", "diamond", "cross", "ell", "tee",
                              "apse", "basilica", "niches", "bastion", "cave", "warren"}) {
    for (const std::string& chasm : basins) {
      ++count;
      absl::StrAppend(&shapes, "  s", count, ": {outline: ", outline, ", chasm: ", chasm,
                      ", water: ", basins[count * 4 / 3 % basins.size()],
                      ", pillars: ", pillars[count % pillars.size()], "}\n");
      absl::StrAppend(&names, "s", count, ", ");
    }
  }
  std::string roles;
  for (const Role& role : TestRecipe("crypt").roles) {
    absl::StrAppend(&roles, "  ", role.name, ": {shapes: [", names, "room]}\n");
  }
  const std::string text = absl::StrCat("extends: crypt\nshapes:\n", shapes, "roles:\n", roles);
  ExpectSound(Roomy(text), 30);
  ExpectSound(Roomy(text, {"map.cell=13", "corridors.width={min: 1, max: 3}"}), 20);
}

TEST(CarveRooms, SizeCountsFloorAndNotWalls) {
  for (const char* name : {"crypt", "caverns"}) {
    const Recipe recipe = Roomy(name, {"roles.shrine={size: 4, prefabs: []}"});
    int shrines = 0;
    for (int seed = 0; seed < 3 * kSeeds; ++seed) {
      const Carved map = Carve(recipe, seed);
      Faults faults;
      const std::map<OwnerId, Region> regions = RegionsOf(map, faults);
      for (const RoomId id : map.plan.rooms.ids()) {
        if (recipe.roles[map.plan.rooms[id].role].name != "shrine") continue;
        const Rect floor = regions.at(map.plan.OwnerOf(id)).hull;
        EXPECT_EQ(std::pair(floor.width, floor.height), std::pair(4, 4));
        ++shrines;
      }
    }
    EXPECT_GT(shrines, 3) << name;
  }
}

// Its one socket makes most entrances go round the outside.
constexpr absl::string_view kOneDoor = R"(
extends: crypt
map: {cell: 11}
prefabs:
  snail:
    map: |
      #######
      #p.@.~#
      #.O#::#
      #....e#
      ##+####
roles:
  hall: {shapes: [], prefabs: [snail]}
  lair: {shapes: [], prefabs: [snail]}
)";

TEST(CarveRooms, ARoleWithOnlyPrefabsGetsOneWhereverItsEntrancesAre) {
  ExpectSound(Roomy(kOneDoor, {"corridors.width={min: 1, max: 3}"}), 25);
  ExpectSound(Roomy(kOneDoor, {"prefabs.snail.turn=false", "super_rooms.share=50"}), 25);
}

TEST(CarveRooms, APrefabIsDrawnAsItsRoomSays) {
  const Recipe recipe = Roomy(kOneDoor);
  std::set<std::pair<int, bool>> poses;
  for (int seed = 0; seed < 25 || (poses.size() < 8 && seed < 400); ++seed) {
    const Carved map = Carve(recipe, seed);
    for (const CarvedRoom& room : map.canvas.rooms) {
      if (room.prefab != "snail") continue;
      poses.insert({room.quarter_turns, room.mirrored});
      const auto from_focus = [&room](Point step) {
        if (room.mirrored) step.x = -step.x;
        for (int turn = 0; turn < room.quarter_turns; ++turn) step = {-step.y, step.x};
        return room.focus + step;
      };
      EXPECT_EQ(map.Glyph(from_focus({2, 0})), tile::kWater);
      EXPECT_EQ(map.Glyph(from_focus({-1, 1})), tile::kPillar);
      EXPECT_EQ(map.Glyph(from_focus({0, 1})), tile::kRock);
      EXPECT_EQ(map.Glyph(from_focus({1, 1})), tile::kChasm);
      ASSERT_EQ(room.markers.size(), 2);
      for (const Marker& marker : room.markers) {
        const bool pickup = marker.category == Category::kPickup;
        EXPECT_EQ(marker.at, from_focus(pickup ? Point{-2, 0} : Point{2, 2}));
      }
    }
  }
  EXPECT_EQ(poses.size(), 8);
}

TEST(CarveRooms, DoorsOftenSitInASharedWall) {
  const Recipe recipe = Roomy("crypt");
  int doors = 0;
  int in_one_wall = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const Carved map = Carve(recipe, seed);
    for (const LinkId id : map.plan.links.ids()) {
      if (map.plan.links[id].kind != LinkKind::kDoor) continue;
      ++doors;
      in_one_wall += map.canvas.links[id].path.size() == 1 ? 1 : 0;
    }
  }
  EXPECT_GT(in_one_wall, doors / 3);
}

// Runs `pass(meter)` whole, and then cancelled at questions all through it.
template <typename Pass>
void ExpectStopsWhenCancelled(Pass pass) {
  constexpr int kLeastQuestions = 4;
  constexpr int kMostRuns = 40;
  int questions = 0;
  WorkMeter whole([&] { return ++questions < 0; });
  pass(whole);
  ASSERT_GE(questions, kLeastQuestions);
  for (int last = 1; last <= questions; last += 1 + questions / kMostRuns) {
    int asked = 0;
    int64_t steps_when_cancelled = 0;
    WorkMeter meter([&] {
      steps_when_cancelled = meter.steps();
      return ++asked == last;
    });
    pass(meter);
    ASSERT_TRUE(meter.cancelled());
    // It may finish the link in hand, but starts no other room or link.
    EXPECT_LT(meter.steps() - steps_when_cancelled, 1000) << "question " << last;
  }
}

TEST(CarveRooms, StopsWhenCancelled) {
  const Seed seed("1");
  for (const Recipe& recipe :
       {Roomy("crypt", {"map.cell=30"}), Roomy(kOneDoor, {"map.cell=30"}),
        Roomy("caverns", {"map.cell=30", "super_rooms.share=100", "shapes.warren.weight=15"})}) {
    const Plan plan = RandomPlan(recipe, seed);
    ExpectStopsWhenCancelled([&](WorkMeter& meter) { CarveRooms(recipe, plan, seed, meter); });
  }
}

TEST(CarveCorridors, StopsWhenCancelled) {
  const Seed seed("1");
  const Recipe recipe = Roomy(
      "caverns", {"map.cell=20", "map.spacing=14", "corridors.noise=6", "super_rooms.share=0"});
  const Plan plan = RandomPlan(recipe, seed, 6 * kSteps);
  WorkMeter never;
  const Canvas rooms = CarveRooms(recipe, plan, seed, never);
  ExpectStopsWhenCancelled([&](WorkMeter& meter) {
    Canvas canvas = rooms;
    CarveCorridors(recipe, plan, seed, canvas, meter);
  });
}

}  // namespace
}  // namespace undercroft
