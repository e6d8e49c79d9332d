// Breaks generated dungeons in many ways, and expects each break to be named.

#include <algorithm>
#include <optional>

#include "tests/core/verify/samples.h"

namespace undercroft {
namespace {

// Breaks the dungeon and returns words that the fault must hold, or nothing if it has no such part.
using Words = std::optional<std::string>;
using Break = std::function<Words(Dungeon&)>;

void ExpectNamed(const std::string& guarantee, const Break& spoil) {
  int broken = 0;
  for (Dungeon dungeon : Samples()) {
    const Words words = spoil(dungeon);
    if (!words) continue;
    ++broken;
    ASSERT_THAT(CheckGuarantees(dungeon), HasFault(guarantee, *words))
        << dungeon.recipe << " " << dungeon.seed;
  }
  EXPECT_GT(broken, 0) << "no sample could be broken this way";
}

// Breaks the first item of the dungeon's `list` that `wanted` accepts.
template <typename Item>
void ExpectNamed(const std::string& guarantee, const std::string& words,
                 std::vector<Item> Dungeon::* list,
                 std::type_identity_t<std::function<bool(const Item&)>> wanted,
                 std::type_identity_t<std::function<void(Dungeon&, Item&)>> spoil) {
  SCOPED_TRACE(words);
  ExpectNamed(guarantee, [&](Dungeon& dungeon) -> Words {
    const auto item = std::find_if((dungeon.*list).begin(), (dungeon.*list).end(), wanted);
    if (item == (dungeon.*list).end()) return std::nullopt;
    spoil(dungeon, *item);
    return words;
  });
}

void ExpectNamed(const std::string& guarantee, const std::string& words,
                 const std::function<void(Dungeon&)>& spoil) {
  SCOPED_TRACE(words);
  ExpectNamed(guarantee, [&](Dungeon& dungeon) -> Words {
    spoil(dungeon);
    return words;
  });
}

constexpr auto kRooms = &Dungeon::rooms;
constexpr auto kLinks = &Dungeon::links;
constexpr auto kEntities = &Dungeon::entities;
constexpr auto kClusters = &Dungeon::clusters;
constexpr auto kAny = [](const auto&) { return true; };
bool IsBoss(const Room& room) { return room.role == "boss"; }
bool IsOpen(const Link& link) { return link.kind == LinkKind::kOpen; }
bool IsLocked(const Link& link) { return !link.keys.empty(); }
bool IsSecret(const Link& link) { return link.secret; }
bool IsGated(const Link& link) { return !link.gates.empty(); }
bool IsKey(const Entity& entity) { return entity.category == Category::kKey; }
bool IsEnemy(const Entity& entity) { return entity.category == Category::kEnemy; }

Link& PathLink(Dungeon& dungeon, size_t step) {
  const auto rooms = std::minmax(dungeon.critical_path[step], dungeon.critical_path[step + 1]);
  return *std::find_if(dungeon.links.begin(), dungeon.links.end(), [&](const Link& link) {
    return std::minmax(link.from_room, link.to_room) == rooms;
  });
}

Entity& KeyNamed(Dungeon& dungeon, const std::string& name) {
  return *std::find_if(dungeon.entities.begin(), dungeon.entities.end(),
                       [&](const Entity& entity) { return IsKey(entity) && entity.name == name; });
}

TEST(Verify, FindsGeneratedDungeonsSound) {
  for (const Dungeon& dungeon : Samples())
    EXPECT_THAT(CheckGuarantees(dungeon), testing::IsEmpty());
}

TEST(Verify, NamesBrokenTiles) {
  ExpectNamed("tiles", "border is walkable at (5, 0)",
              [](Dungeon& d) { SetTile(d, {5, 0}, '.', 1); });
  ExpectNamed("tiles", "border is walkable",
              [](Dungeon& d) { SetTile(d, {d.width - 1, d.height - 1}, '~', 1); });
  ExpectNamed("tiles", "'.' at (0, 0) is walkable but has no owner",
              [](Dungeon& d) { d.tiles[0] = '.'; });
  ExpectNamed("tiles", "'X' at (1, 0) is not a tile", [](Dungeon& d) { d.tiles[1] = 'X'; });
  ExpectNamed("tiles", "blocks but belongs to room 1",
              [](Dungeon& d) { SetTile(d, d.rooms[0].center, 'O', 1); });
  ExpectNamed("tiles", "center of room 1",
              [](Dungeon& d) { d.rooms[0].center = d.rooms[1].center; });
  ExpectNamed("tiles", "outside its bounds", [](Dungeon& d) { --d.rooms[0].bounds.width; });
  ExpectNamed("tiles", "(boss) are not connected", kRooms, IsBoss, [](Dungeon& d, Room& room) {
    for (const Side side : kSides) SetTile(d, room.center + Outward(side), 'O', 0);
  });
}

TEST(Verify, NamesAGraphThatIsNotTheMap) {
  ExpectNamed("graph", "share more than one link",
              [](Dungeon& d) { AddLink(d, d.links[0].to_room, d.links[0].from_room); });
  ExpectNamed("graph", "its rooms share no edge", [](Dungeon& d) {
    AddLink(d, d.critical_path.front(), d.critical_path.back(), LinkKind::kOpen);
  });
  ExpectNamed("graph", "no link says so", kLinks, IsOpen, [](Dungeon&, Link& link) {
    link.kind = LinkKind::kCorridor;
    link.width = 1;
  });
  ExpectNamed("graph", "is open but has a tile", kLinks, IsGated,
              [](Dungeon&, Link& link) { link.kind = LinkKind::kOpen; });
  ExpectNamed("graph", "leaves its tiles", kLinks, IsGated,
              [](Dungeon&, Link& link) { link.path.push_back({0, 0}); });
  ExpectNamed("graph", "from its path", kLinks, IsGated,
              [](Dungeon&, Link& link) { link.path.clear(); });
  ExpectNamed("graph", "cannot be walked", kLinks, IsGated, [](Dungeon& d, Link& link) {
    std::vector<OwnerId> owners = OwnersOf(d);
    std::replace(owners.begin(), owners.end(), link.id, link.from_room);
    SetOwners(d, owners);
  });
}

TEST(Verify, NamesOpeningsThatAreMissingFromTheLists) {
  ExpectNamed("gates", "is not listed", kLinks, IsGated,
              [](Dungeon&, Link& link) { link.gates.pop_back(); });
  ExpectNamed("form", "is missing", [](Dungeon& d) { d.links.erase(d.links.begin()); });
  ExpectNamed("form", "missing from rooms and links", [](Dungeon& d) {
    while (IsOpen(d.links.back())) d.links.pop_back();
    d.links.pop_back();
  });
}

TEST(Verify, NamesBrokenGates) {
  ExpectNamed("gates", "twice", kLinks, IsGated,
              [](Dungeon&, Link& link) { link.gates.push_back(Point(link.gates[0])); });
  ExpectNamed("gates", "not one of its gate tiles", kLinks, IsGated,
              [](Dungeon& d, Link& link) { SetTile(d, link.gates[0], '.', link.id); });
  ExpectNamed("gates", "give it no lock", kLinks, IsLocked,
              [](Dungeon&, Link& link) { link.keys.clear(); });
  ExpectNamed("gates", "give it no secret door", kLinks, IsSecret,
              [](Dungeon&, Link& link) { link.secret = false; });
  ExpectNamed("gates", "has no gate 'L'", kLinks, IsLocked,
              [](Dungeon& d, Link&) { std::replace(d.tiles.begin(), d.tiles.end(), 'L', '+'); });
  ExpectNamed("gates", "has no gate 'S'", [](Dungeon& d) { PathLink(d, 0).secret = true; });
}

TEST(Verify, NamesABrokenPath) {
  ExpectNamed("path", "2 rooms have the role entry", kRooms, IsBoss,
              [](Dungeon&, Room& room) { room.role = "entry"; });
  ExpectNamed("path", "0 rooms have the role exit",
              [](Dungeon& d) { d.rooms[d.critical_path.back() - 1].role = "hall"; });
  ExpectNamed("path", "does not run from", [](Dungeon& d) { d.critical_path.pop_back(); });
  ExpectNamed("path", "no link does",
              [](Dungeon& d) { d.critical_path.erase(d.critical_path.begin() + 1); });
  ExpectNamed("path", "twice", [](Dungeon& d) { d.critical_path[2] = d.critical_path[0]; });
  ExpectNamed("path", "which is secret", [](Dungeon& d) { PathLink(d, 1).secret = true; });
  ExpectNamed("path", "up a drop", [](Dungeon& d) {
    Link& link = PathLink(d, 0);
    link = {link.id, d.critical_path[1], d.critical_path[0], LinkKind::kDrop, false, {}, {}, {}, 1};
  });
  ExpectNamed("path", "with a shortcut to", [](Dungeon& d) {
    d.rooms[d.critical_path[2] - 1].flow.clear();  // A flow may draw one.
    AddLink(d, d.critical_path[0], d.critical_path[2]).secret = true;
  });
  ExpectNamed("path", "(boss) can be avoided", [](Dungeon& d) {
    AddLink(d, d.critical_path[0], d.critical_path.back(), LinkKind::kDrop);
  });
  ExpectNamed("path", "(boss) is not on the critical path",
              [](Dungeon& d) { d.rooms.back().role = "boss"; });
  ExpectNamed("path", "(boss) is not on the critical path", [](Dungeon& d) {
    d.rooms.back().role = "boss";
    d.rooms.back().flow = "hub";
  });
  ExpectNamed("path", "order must number", [](Dungeon& d) { d.rooms[3].order = d.rooms[4].order; });
  ExpectNamed("path", "order does not rise", [](Dungeon& d) {
    std::swap(d.rooms[d.critical_path[1] - 1].order, d.rooms[d.critical_path[2] - 1].order);
  });
  ExpectNamed("path", "tension 101", [](Dungeon& d) { d.rooms[0].tension = 101; });
}

TEST(Verify, NamesEachKeyThatIsMovedBehindItsLock) {
  for (size_t step = 0; step < 3; ++step) {
    ExpectNamed("solvable", [&](Dungeon& d) -> Words {
      if (step >= d.solution.size() || d.solution[step].opens.empty()) return std::nullopt;
      const Link& lock = d.links[d.solution[step].opens[0] - d.rooms.size() - 1];
      Entity& key = KeyNamed(d, d.solution[step].key);
      key.room = lock.to_room;
      key.position = d.rooms[lock.to_room - 1].center;
      return "the key \"" + key.name + "\", in room " + std::to_string(key.room);
    });
  }
}

TEST(Verify, NamesBrokenKeys) {
  ExpectNamed("solvable", "which is nowhere", kEntities, IsKey,
              [](Dungeon&, Entity& key) { key.category = Category::kProp; });
  ExpectNamed("solvable", "\"spare\" has no lock", kEntities, IsEnemy,
              [](Dungeon&, Entity& entity) {
                entity.category = Category::kKey;
                entity.name = "spare";
              });
  ExpectNamed("solvable", "are both the key", kEntities, IsKey, [](Dungeon& d, Entity& key) {
    d.entities.back().category = Category::kKey;
    d.entities.back().name = key.name;
  });
  ExpectNamed("solvable", "guards no room", kLinks, IsLocked, [](Dungeon& d, Link&) {
    for (const Link& link : std::vector(d.links)) {
      if (IsLocked(link)) AddLink(d, link.from_room, link.to_room);
    }
  });
}

TEST(Verify, NamesAFalseSolution) {
  constexpr auto kSolution = &Dungeon::solution;
  const auto opens = [](const SolutionStep& step) { return !step.opens.empty(); };
  ExpectNamed("solvable", "leaves out the key", kSolution, kAny,
              [](Dungeon& d, SolutionStep&) { d.solution.pop_back(); });
  ExpectNamed("solvable", "twice", kSolution, kAny,
              [](Dungeon& d, SolutionStep& step) { d.solution.push_back(SolutionStep(step)); });
  ExpectNamed("solvable", "but it is in", kSolution, kAny,
              [](Dungeon& d, SolutionStep& step) { step.room = d.critical_path.back(); });
  ExpectNamed("solvable", "omits that the key", kSolution, opens,
              [](Dungeon&, SolutionStep& step) { step.opens.clear(); });
  ExpectNamed("solvable", "which it does not", kSolution, opens,
              [](Dungeon&, SolutionStep& step) { step.opens.push_back(OwnerId(step.opens[0])); });
}

void ExpectQuestFault(const std::string& words,
                      const std::function<void(Dungeon&, Interaction&)>& spoil) {
  ExpectNamed("solvable", [&](Dungeon& d) -> Words {
    for (Interaction& each : d.gameplay.interactions) {
      if (each.step != 1) continue;
      spoil(d, each);
      return words;
    }
    return std::nullopt;
  });
}

TEST(Verify, NamesQuestsThatCannotBeCompleted) {
  ExpectQuestFault("needs \"grail\"",
                   [](Dungeon&, Interaction& step) { step.needs.emplace_back("grail"); });
  ExpectQuestFault("no room has its step 1", [](Dungeon&, Interaction& step) { step.step = 2; });
  ExpectQuestFault("either a quest or a skill",
                   [](Dungeon&, Interaction& step) { step.skill = "lore"; });
  ExpectQuestFault("skill \"flying\", which is not listed", [](Dungeon&, Interaction& step) {
    step.skill = "flying";
    step.quest.clear();
  });
  ExpectQuestFault("must be used once",
                   [](Dungeon&, Interaction& step) { step.repeat = Repeat::kAlways; });
  ExpectQuestFault("not among its needs", [](Dungeon&, Interaction& step) {
    step.effects.push_back({EffectKind::kTakeItem, "grail"});
  });
  ExpectQuestFault("gives or takes the key", [](Dungeon& d, Interaction& step) {
    step.effects.push_back({EffectKind::kGiveItem, d.solution.at(0).key});
  });
  ExpectQuestFault("no quest entity",
                   [](Dungeon& d, Interaction& step) { step.entity = d.entities.back().id; });
  ExpectQuestFault("no name of its own", [](Dungeon& d, Interaction&) {
    d.gameplay.quests.push_back(Quest(d.gameplay.quests[0]));
  });
}

TEST(Verify, NamesMisplacedEntities) {
  ExpectNamed("entities", "not on floor or water", kEntities, IsEnemy,
              [](Dungeon& d, Entity& entity) { SetTile(d, entity.position, 'O', 0); });
  ExpectNamed("entities", "not on floor or water of room 1", kEntities, IsEnemy,
              [](Dungeon&, Entity& entity) { entity.room = 1; });
  ExpectNamed("entities", "not on floor or water", kLinks, IsGated,
              [](Dungeon& d, Link& link) { d.entities[0].position = link.gates[0]; });
  ExpectNamed("entities", "already taken", [](Dungeon& d) {
    d.entities[1].room = d.entities[0].room;
    d.entities[1].position = d.entities[0].position;
  });
  ExpectNamed("entities", "a spawn tile", [](Dungeon& d) {
    d.entities[0].room = d.critical_path[0];
    d.entities[0].position = d.spawn_tiles[0];
  });
  ExpectNamed("entities", "no spawn tile", [](Dungeon& d) { d.spawn_tiles.clear(); });
  ExpectNamed("entities", "the exit point",
              [](Dungeon& d) { d.exit_point = d.rooms[d.critical_path[1] - 1].center; });
}

TEST(Verify, NamesBrokenClusters) {
  ExpectNamed("clusters", "not within the bounds", kClusters, kAny,
              [](Dungeon&, Cluster& cluster) { cluster.bounds.width = 1; });
  ExpectNamed("clusters", "less than the margin", kClusters, kAny,
              [](Dungeon& d, Cluster& cluster) {
                cluster.margin = Gap(cluster.bounds, d.clusters.back().bounds) + 1;
              });
  ExpectNamed("clusters", "does not cover", kClusters, kAny,
              [](Dungeon&, Cluster& cluster) { cluster.fog = cluster.bounds.Grown(-1); });
  ExpectNamed("clusters", "lack its cluster's kind", kClusters, kAny,
              [](Dungeon&, Cluster& cluster) { cluster.kind = "other"; });
  ExpectNamed("clusters", "is not linked to", kClusters, kAny, [](Dungeon& d, Cluster&) {
    d.rooms[d.critical_path.back() - 1].cluster = d.rooms[0].cluster;
  });
  ExpectNamed("clusters", "has no rooms", kClusters, kAny, [](Dungeon& d, Cluster& cluster) {
    d.clusters.push_back(Cluster(cluster));
    d.clusters.back().id = static_cast<int>(d.clusters.size());
  });
  ExpectNamed("form", "not clipped to the map", kClusters, kAny,
              [](Dungeon& d, Cluster& cluster) { cluster.fog.width = d.width + 1; });
}

TEST(Verify, StopsAtAHundredFaults) {
  Dungeon dungeon = Samples()[0];
  dungeon.tiles.assign(dungeon.tiles.size(), '+');
  EXPECT_EQ(CheckGuarantees(dungeon).size(), kMaxFaults);
}

}  // namespace
}  // namespace undercroft
