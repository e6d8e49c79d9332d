// Every key under `map`, `corridors` and `clusters`, measured in the dungeon.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/generate/generate.h"
#include "tests/core/keys/settings.h"
#include "tests/core/layout/dungeons.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr int kSeeds = 6;

// Two kinds of cluster, which set the dungeon's size. Every room has content of each category.
constexpr absl::string_view kTwoKinds = R"(
extends: []
map: {layout: clusters}
clusters: {ward: {order: 1, count: 1, rooms: 10}, yard: {order: 2, count: 1, rooms: 10}}
roles:
  entry: {}
  exit: {}
  room: {enemies: {chance: 100}, hazards: {chance: 100}, loot: {chance: 100}}
productions: {onward: {only: {rooms: [room]}}}
arc: {whole: {production: onward, tension: {from: 50, to: 50}}}
branches: {production: onward}
bestiary: {rat: {cost: 1}}
hazards: {spikes: {}}
loot: {coin: {}}
)";

// A recipe, and the kind of cluster in it that a `*` in a key stands for.
struct Subject {
  absl::string_view recipe;
  std::string kind;

  std::vector<Dungeon> With(absl::string_view key, const absl::AlphaNum& value, Overrides more = {},
                            int seeds = kSeeds) const {
    more.push_back(Set(std::string(key), value, kind));
    return DungeonsOf(recipe, more, seeds);
  }
  // Every room, where there is no kind.
  bool Has(const Dungeon& dungeon, OwnerId room) const {
    return kind.empty() || dungeon.clusters[dungeon.rooms[room - 1].cluster - 1].kind == kind;
  }
  std::vector<Link> LinksIn(const Dungeon& dungeon) const {
    std::vector<Link> links = dungeon.links;
    std::erase_if(links, [&](const Link& link) {
      const bool road =
          dungeon.rooms[link.from_room - 1].cluster != dungeon.rooms[link.to_room - 1].cluster;
      return link.kind == LinkKind::kOpen || !Has(dungeon, link.from_room) ||
             (road && !kind.empty());
    });
    return links;
  }
};

std::vector<Subject> Grids() { return {{kPlainRooms}, {"crypt"}, {"caverns"}}; }
std::vector<Subject> Kinds() {
  return {{kTwoKinds, "ward"}, {"ruins", "forum"}, {"keep", "court"}};
}
std::vector<Subject> Wholes() {
  return {{kPlainRooms}, {kTwoKinds}, {"crypt"}, {"caverns"}, {"ruins"}, {"keep"}};
}

// Each subject of a corridor key, with the key as that subject spells it. The built-in kinds have
// corridors of their own, which the recipe's do not reach.
std::vector<std::pair<Subject, absl::string_view>> CorridorSubjects(absl::string_view whole,
                                                                    absl::string_view of_kind) {
  std::vector<std::pair<Subject, absl::string_view>> subjects = {{{kTwoKinds}, whole}};
  for (const Subject& subject : Grids()) subjects.emplace_back(subject, whole);
  for (const Subject& subject : Kinds()) subjects.emplace_back(subject, of_kind);
  return subjects;
}

std::vector<int> OfLinks(const Subject& subject, const std::vector<Dungeon>& dungeons,
                         const std::function<int(const Dungeon&, const Link&)>& measure) {
  std::vector<int> values;
  for (const Dungeon& dungeon : dungeons) {
    for (const Link& link : subject.LinksIn(dungeon)) values.push_back(measure(dungeon, link));
  }
  EXPECT_THAT(values, Not(IsEmpty())) << subject.recipe;
  return values;
}

std::vector<int> OfRooms(const Subject& subject, const std::vector<Dungeon>& dungeons,
                         const std::function<int(const Room&)>& measure) {
  std::vector<int> values;
  for (const Dungeon& dungeon : dungeons) {
    for (const Room& room : dungeon.rooms) {
      if (subject.Has(dungeon, room.id)) values.push_back(measure(room));
    }
  }
  EXPECT_THAT(values, Not(IsEmpty())) << subject.recipe;
  return values;
}

double Mean(const std::vector<int>& values) {
  double sum = 0;
  for (const int value : values) sum += value;
  return sum / static_cast<double>(values.size());
}

double MeanArea(const Subject& subject, const std::vector<Dungeon>& dungeons) {
  return Mean(OfRooms(subject, dungeons, [](const Room& room) { return room.bounds.area(); }));
}

// Between the centres of linked rooms.
double MeanStride(const Subject& subject, const std::vector<Dungeon>& dungeons) {
  return Mean(OfLinks(subject, dungeons, [](const Dungeon& dungeon, const Link& link) {
    return Chebyshev(dungeon.rooms[link.from_room - 1].center,
                     dungeon.rooms[link.to_room - 1].center);
  }));
}

// The number of rooms in each cluster of the subject's kind.
std::vector<int> ClusterSizes(const Subject& subject, const Dungeon& dungeon) {
  std::vector<int> sizes;
  for (const Cluster& cluster : dungeon.clusters) {
    if (cluster.kind != subject.kind) continue;
    sizes.push_back(
        static_cast<int>(std::ranges::count(dungeon.rooms, cluster.id, &Room::cluster)));
  }
  return sizes;
}

TEST(MapKeys, LayoutDecidesWhetherThereAreClusters) {
  for (const Subject& subject : {Subject{kPlainRooms}, {"crypt"}, {"caverns"}, {"keep"}}) {
    for (const Dungeon& dungeon : subject.With("map.layout", "grid")) {
      EXPECT_THAT(dungeon.clusters, IsEmpty());
    }
    EXPECT_THAT(OfRooms(subject, subject.With("map.layout", "clusters"), &Room::cluster),
                Each(testing::Gt(0)));
  }
}

TEST(MapKeys, WidthAndHeightAreExactAloneOrTogether) {
  for (const Subject& subject : Wholes()) {
    for (const int side : {50, 700}) {
      for (const Dungeon& dungeon : subject.With("map.width", side, {}, 2)) {
        EXPECT_EQ(dungeon.width, side);
      }
      for (const Dungeon& dungeon : subject.With("map.height", side, {}, 2)) {
        EXPECT_EQ(dungeon.height, side);
      }
    }
    for (const Dungeon& dungeon : subject.With("map.width", 131, {"map.height=117"}, 2)) {
      EXPECT_EQ(std::pair(dungeon.width, dungeon.height), std::pair(131, 117));
    }
  }
}

TEST(MapKeys, WidthAndHeightAtTheirLimits) {
  for (const absl::string_view recipe : {kPlainRooms, kTwoKinds}) {
    const Subject subject = {recipe};
    for (const char* key : {"map.width", "map.height"}) {
      EXPECT_THAT(MessageOf(Generate(TestRecipe(recipe, {Set(key, 1)}), "1").status()),
                  HasSubstr("the map is too small"));
    }
    EXPECT_EQ(subject.With("map.width", kMaxMapSide, {"map.height=40"}, 1).at(0).width,
              kMaxMapSide);
    EXPECT_EQ(subject.With("map.height", kMaxMapSide, {"map.width=40"}, 1).at(0).height,
              kMaxMapSide);
  }
}

TEST(MapKeys, LargerCellsGiveLargerRoomsFartherApart) {
  for (const Subject& subject : Grids()) {
    double stride = 0;
    for (const int cell : {3, 9, 20, kMaxRoomSide}) {
      const double next = MeanStride(subject, subject.With("map.cell", cell, {}, 6));
      EXPECT_GT(next, std::max<double>(stride, cell)) << subject.recipe << cell;
      stride = next;
    }
    EXPECT_LT(MeanArea(subject, subject.With("map.cell", 3)),
              MeanArea(subject, subject.With("map.cell", 12)));
  }
}

TEST(MapKeys, SpacingMovesRoomsApart) {
  const auto expect_apart = [](const Subject& subject, absl::string_view key) {
    const double least = MeanStride(subject, subject.With(key, 1));
    EXPECT_EQ(least, MeanStride(subject, subject.With(key, 3))) << subject.recipe;
    const double middle = MeanStride(subject, subject.With(key, 9));
    EXPECT_GT(middle, least + 2) << subject.recipe;
    EXPECT_GT(MeanStride(subject, subject.With(key, 16)), middle + 4) << subject.recipe;
  };
  for (const Subject& subject : Wholes()) expect_apart(subject, "map.spacing");
  for (const Subject& subject : Kinds()) expect_apart(subject, "clusters.*.spacing");
}

TEST(CorridorKeys, OnlyFlexOnesSlant) {
  const auto slants = [](const Dungeon&, const Link& link) {
    int count = 0;
    for (size_t i = 1; i < link.path.size(); ++i) {
      const Point along = link.path[i] - link.path[i - 1];
      count += along.x != 0 && along.y != 0 ? 1 : 0;
    }
    return count;
  };
  const Overrides roomy = {"corridors.noise=0", "map.spacing=8"};
  for (const auto& [subject, key] :
       CorridorSubjects("corridors.mode", "clusters.*.corridors.mode")) {
    EXPECT_THAT(OfLinks(subject, subject.With(key, "straight", roomy), slants), Each(0));
    EXPECT_GT(Mean(OfLinks(subject, subject.With(key, "flex", roomy), slants)), 0.1)
        << subject.recipe;
  }
}

TEST(CorridorKeys, NoiseAddsPointsToTheirPaths) {
  const auto points = [](const Dungeon&, const Link& link) { return Count(link.path); };
  for (const auto& [subject, key] :
       CorridorSubjects("corridors.noise", "clusters.*.corridors.noise")) {
    const Overrides roomy = {"corridors.mode=straight", "map.spacing=12"};
    double before = 0;
    for (const int noise : {0, 1, 6}) {
      const double mean = Mean(OfLinks(subject, subject.With(key, noise, roomy), points));
      EXPECT_GT(mean, before) << subject.recipe << noise;
      before = mean;
    }
  }
}

TEST(CorridorKeys, EveryLinkHasTheWidth) {
  const auto width = [](const Dungeon&, const Link& link) { return link.width; };
  for (const auto& [subject, key] :
       CorridorSubjects("corridors.width", "clusters.*.corridors.width")) {
    for (const int tiles : {1, 2, kMaxCorridorWidth}) {
      EXPECT_THAT(OfLinks(subject, subject.With(key, tiles), width), Each(tiles)) << subject.recipe;
    }
    const std::vector<int> rolled =
        OfLinks(subject, subject.With(key, "{min: 2, max: 4}", {"map.spacing=6"}), width);
    EXPECT_THAT(std::set(rolled.begin(), rolled.end()), ElementsAre(2, 3, 4)) << subject.recipe;
  }
}

TEST(CorridorKeys, DoorChanceRunsFromNoDoorsToOneAtEveryEnd) {
  const auto plain_doors = [](const Dungeon& dungeon, const Link& link) {
    const auto is_door = [&](Point at) { return dungeon.TileAt(at) == tile::kDoor; };
    return static_cast<int>(std::ranges::count_if(link.gates, is_door));
  };
  // A corridor that is too short for two gates has one.
  const auto open_ends = [](const Dungeon&, const Link& link) {
    const int ends = Manhattan(link.path.front(), link.path.back()) >= 7 ? 2 : 1;
    if (link.gates.empty()) return ends;
    const bool two_gates = Chebyshev(link.gates.front(), link.gates.back()) >= link.width;
    return two_gates ? 0 : ends - 1;
  };
  for (const auto& [subject, key] :
       CorridorSubjects("corridors.door_chance", "clusters.*.corridors.door_chance")) {
    // A production that asks for a door gets it.
    Overrides unasked;
    if (subject.recipe == "crypt" || subject.recipe == "caverns") {
      unasked = {"productions.buildup.watch.link=any"};
    }
    EXPECT_THAT(OfLinks(subject, subject.With(key, 0, unasked), plain_doors), Each(0))
        << subject.recipe;
    EXPECT_THAT(OfLinks(subject, subject.With(key, 100), open_ends), Each(0)) << subject.recipe;
    const double half = Mean(OfLinks(subject, subject.With(key, 50), open_ends));
    EXPECT_GT(half, 0) << subject.recipe;
    EXPECT_LT(half, 1.5) << subject.recipe;
  }
}

TEST(ClusterKeys, DescriptionAndPropertiesMoveNothing) {
  for (const Subject& subject : Kinds()) {
    const Dungeon plain = DungeonsOf(subject.recipe, {}, 1).at(0);
    EXPECT_EQ(subject.With("clusters.*.description", "Anything.", {}, 1).at(0).digest,
              plain.digest);
    const Dungeon noted = subject.With("clusters.*.properties", "{music: drums}", {}, 1).at(0);
    EXPECT_EQ(noted.tiles, plain.tiles);
    for (const Cluster& cluster : noted.clusters) {
      EXPECT_EQ(std::ranges::count(cluster.properties, Property{"music", "drums"}),
                cluster.kind == subject.kind ? 1 : 0);
    }
  }
}

TEST(ClusterKeys, OrderPutsAKindFirstOrLast) {
  for (const Subject& subject : Kinds()) {
    for (const Dungeon& dungeon : subject.With("clusters.*.order", 0)) {
      EXPECT_TRUE(subject.Has(dungeon, dungeon.critical_path.front())) << subject.recipe;
    }
    for (const Dungeon& dungeon : subject.With("clusters.*.order", 1000)) {
      EXPECT_TRUE(subject.Has(dungeon, dungeon.critical_path.back())) << subject.recipe;
    }
  }
}

TEST(ClusterKeys, CountIsExact) {
  for (const Subject& subject : Kinds()) {
    for (const int count : {0, 1, 4}) {
      for (const Dungeon& dungeon : subject.With("clusters.*.count", count)) {
        EXPECT_EQ(Count(ClusterSizes(subject, dungeon)), count) << subject.recipe;
      }
    }
    std::set<int> rolled;
    for (const Dungeon& dungeon : subject.With("clusters.*.count", "{min: 1, max: 2}", {}, 12)) {
      rolled.insert(Count(ClusterSizes(subject, dungeon)));
    }
    EXPECT_THAT(rolled, testing::IsSubsetOf({1, 2})) << subject.recipe;
    if (subject.recipe == kTwoKinds) {
      EXPECT_THAT(rolled, ElementsAre(1, 2));
    }
  }
  const Subject ward = Kinds()[0];
  const Dungeon most = ward.With("clusters.*.count", 500, {"clusters.ward.rooms=1"}, 1).at(0);
  EXPECT_THAT(ClusterSizes(ward, most), testing::AllOf(testing::SizeIs(500), Each(1)));
}

TEST(ClusterKeys, RoomsAreExactWhereTheKindsSetTheSize) {
  for (const Subject& subject :
       {Kinds()[0], Kinds()[1], {"ruins", "outskirts"}, {"ruins", "temple"}}) {
    for (const int rooms : {2, 11, 30}) {
      for (const Dungeon& dungeon : subject.With("clusters.*.rooms", rooms, {}, 12)) {
        EXPECT_THAT(ClusterSizes(subject, dungeon), ElementsAre(rooms))
            << subject.kind << " seed " << dungeon.seed;
      }
    }
  }
  const Subject ward = Kinds()[0];
  for (const int rooms : {1, 500}) {
    EXPECT_THAT(ClusterSizes(ward, ward.With("clusters.*.rooms", rooms, {}, 1).at(0)),
                ElementsAre(rooms));
  }
}

TEST(ClusterKeys, RoomsAreAProportionWhereThePathIsSet) {
  const Subject court = Kinds()[2];
  const auto rooms = [&](int asked) {
    return Count(OfRooms(court, court.With("clusters.*.rooms", asked, {"clusters.court.count=1"}),
                         &Room::id));
  };
  EXPECT_LT(rooms(1), rooms(9));
  EXPECT_LT(rooms(9), rooms(20));
}

TEST(ClusterKeys, LargerPlotsGiveLargerRoomsFartherApart) {
  for (const Subject& subject : Kinds()) {
    double stride = 0;
    for (const int size : {3, 12, kMaxRoomSide}) {
      // A street has the size of its role.
      const Overrides plain = {Set("clusters.*.street", "null", subject.kind)};
      const double next =
          MeanStride(subject, subject.With("clusters.*.room_size", size,
                                           subject.kind == "forum" ? plain : Overrides(), 3));
      EXPECT_GT(next, std::max<double>(stride, size)) << subject.recipe << size;
      stride = next;
    }
    EXPECT_LT(MeanArea(subject, subject.With("clusters.*.room_size", 3)),
              MeanArea(subject, subject.With("clusters.*.room_size", 14)));
  }
}

TEST(ClusterKeys, TightRoomsFillMoreOfTheirCluster) {
  for (const Subject& subject : Kinds()) {
    EXPECT_GT(MeanArea(subject, subject.With("clusters.*.packing", "tight", {}, 12)),
              MeanArea(subject, subject.With("clusters.*.packing", "loose", {}, 12)))
        << subject.recipe;
  }
}

TEST(ClusterKeys, MarginKeepsOtherClustersAway) {
  for (const Subject& subject : Kinds()) {
    int before = -1;
    for (const int margin : {0, 20, 64}) {
      int nearest = kEndless;
      for (const Dungeon& dungeon : subject.With("clusters.*.margin", margin)) {
        for (const Cluster& own : dungeon.clusters) {
          for (const Cluster& other : dungeon.clusters) {
            if (own.kind != subject.kind || own.id == other.id) continue;
            nearest = std::min(nearest, Gap(own.bounds, other.bounds));
          }
        }
      }
      EXPECT_GE(nearest, margin) << subject.recipe;
      EXPECT_LT(nearest, margin + 20) << subject.recipe;
      EXPECT_GT(nearest, std::exchange(before, nearest)) << subject.recipe;
    }
  }
}

TEST(ClusterKeys, FogReachesThatFarWithinTheMap) {
  for (const Subject& subject : Kinds()) {
    for (const int fog : {0, 9, 64}) {
      const Dungeon dungeon = subject.With("clusters.*.fog", fog, {}, 1).at(0);
      for (const Cluster& cluster : dungeon.clusters) {
        const int reach = cluster.kind == subject.kind ? fog : ClusterKind().fog;
        EXPECT_EQ(cluster.fog,
                  Intersection(cluster.bounds.Grown(reach), {0, 0, dungeon.width, dungeon.height}));
      }
    }
  }
}

TEST(ClusterKeys, ProductionsGiveTheRolesOfItsRoomsAlone) {
  const Overrides marked = {"roles.marked={}", "productions.marks={only: {rooms: [marked]}}"};
  const std::set<std::string> fixed = {"entry", "exit", "boss", "miniboss"};
  for (const Subject& subject : Kinds()) {
    for (const bool path : {true, false}) {
      const char* key = path ? "clusters.*.path_production" : "clusters.*.branch_production";
      int found = 0;
      for (const Dungeon& dungeon : subject.With(key, "marks", marked)) {
        for (const Room& room : dungeon.rooms) {
          if (fixed.contains(room.role) || !room.flow.empty()) continue;
          const bool expected = subject.Has(dungeon, room.id) && OnPath(dungeon, room.id) == path;
          EXPECT_EQ(room.role == "marked", expected) << subject.recipe << key << dungeon.seed;
          found += expected ? 1 : 0;
        }
      }
      EXPECT_GT(found, 0);
    }
  }
}

TEST(ClusterKeys, ChancesRunFromNoRoomToAllThatTheirRolesFill) {
  for (const auto& [key, category] : {std::pair("clusters.*.enemy_chance", Category::kEnemy),
                                      {"clusters.*.hazard_chance", Category::kHazard},
                                      {"clusters.*.pickup_chance", Category::kPickup}}) {
    // 1 for each of the kind's rooms that has some, and 0 for the others.
    const auto filled = [key = key, category = category](const Subject& subject, int chance) {
      std::vector<int> rooms;
      for (const Dungeon& dungeon : subject.With(key, chance, {}, 12)) {
        for (const Room& room : dungeon.rooms) {
          const bool own_fight = room.role == "miniboss" && category == Category::kEnemy;
          if (!subject.Has(dungeon, room.id) || room.role == "entry" || own_fight) continue;
          const auto in_room = [&](const Entity& entity) {
            return entity.room == room.id && entity.category == category;
          };
          rooms.push_back(std::ranges::any_of(dungeon.entities, in_room) ? 1 : 0);
        }
      }
      return Mean(rooms);
    };
    for (const Subject& subject : Kinds()) {
      EXPECT_EQ(filled(subject, 0), 0) << subject.recipe << key;
      EXPECT_NEAR(filled(subject, 50) / filled(subject, 100), 0.5, 0.25) << subject.recipe << key;
    }
    EXPECT_EQ(filled(Kinds()[0], 100), 1) << "for " << key;
  }
}

}  // namespace
}  // namespace undercroft
