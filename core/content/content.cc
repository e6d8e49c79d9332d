#include "core/content/content.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "core/content/encounter.h"
#include "core/content/furnish.h"
#include "core/content/placement.h"
#include "core/layout/entry.h"
#include "core/plan/prefab_ledger.h"

namespace undercroft {
namespace {

constexpr int kUsualEntitiesPerRoom = 6;  // Only for reserving memory.
// Tiles behind the focus of an arena, seen from its door, so that the boss stands in front.
constexpr int kBehindBoss = 2;
constexpr int kRoomyArea = 64;   // Tiles of bounds, in which one draw of each kind leaves space.
constexpr int kLandingSide = 7;  // Tiles round the stairs of a run, for the entry below them.

// The floor was reserved in the plan, so there is a tile. Were there none, verification would
// find the room's centre taken twice.
Point SureTile(RoomId room, Point anchor, Random& random, Placement& placement) {
  std::optional<Point> at = placement.tiles.Nearest(room, anchor, random);
  if (!at) at = placement.tiles.Insist(room, anchor);
  return at.value_or(placement.plan.SiteOf(room).center);
}

// For a key or a quest's thing: its marker, else the focus, which a boss keeps for itself.
Point FocalTile(RoomId room, Category category, Random& random, Placement& placement) {
  if (const std::optional<Point> marker = placement.tiles.AtMarker(room, category)) return *marker;
  const PlanRoom& planned = placement.plan.rooms[room];
  Point anchor = placement.canvas.rooms[room].focus;
  if (placement.recipe.roles[planned.role].traits.arena) {
    anchor = anchor +
             Sign(anchor - placement.tiles.Doorway(room, placement.plan.LinksOf(room).front())) *
                 kBehindBoss;
  }
  return SureTile(room, anchor, random, placement);
}

// The floor below may have to build its entry round these stairs. So they keep from the edge of the
// map and of any outline, or else take the middle of their room, which has floor all round.
bool SuitsStairs(Point at, const Recipe& recipe) {
  const MapSpec& map = recipe.map;
  if (recipe.floor.number == 0 || !map.width || !map.height) return true;
  const Rect landing = Brush(at, kLandingSide);
  return TakesFloor(map, nullptr, landing) &&
         std::ranges::all_of(map.outlines, [&](const Outline& outline) {
           return TakesFloor(map, &outline, landing) || !TakesFloor(map, &outline, Brush(at, 1));
         });
}

void PlaceEnds(Random& random, Placement& placement) {
  Dungeon& dungeon = placement.dungeon;
  const int spawn_tiles = placement.plan.spawn_tiles;
  const RoomId entry(0);
  dungeon.spawn_tiles.reserve(spawn_tiles);
  const std::optional<Point> set = placement.recipe.path.entry_at;
  const Point anchor = set.value_or(placement.plan.SiteOf(entry).center);
  for (int tile = 0; tile < spawn_tiles; ++tile) {
    dungeon.spawn_tiles.push_back(set && tile == 0 ? *set
                                                   : SureTile(entry, anchor, random, placement));
    placement.tiles.Reserve(dungeon.spawn_tiles.back());
  }
  dungeon.entry_point = dungeon.spawn_tiles.front();
  const RoomId exit(placement.plan.steps);
  dungeon.exit_point = SureTile(exit, placement.canvas.rooms[exit].focus, random, placement);
  if (!SuitsStairs(dungeon.exit_point, placement.recipe)) {
    const Point middle = placement.plan.SiteOf(exit).center;
    dungeon.exit_point =
        placement.tiles.IsFree(exit, middle) ? middle : SureTile(exit, middle, random, placement);
  }
  placement.tiles.Reserve(dungeon.exit_point);
}

void PlaceKeys(Random& random, Placement& placement) {
  for (const PlanKey& key : placement.plan.keys) {
    EntityKind kind = {.name = key.name, .category = Category::kKey};
    if (key.kind.valid()) kind.properties = placement.recipe.entity_kinds[key.kind].properties;
    placement.Put(kind, key.room, FocalTile(key.room, Category::kKey, random, placement));
    placement.fixtures[key.room].key = true;
  }
}

void PlaceInteractions(Random& random, Placement& placement) {
  const Population& population = placement.recipe.population;
  Gameplay& gameplay = placement.dungeon.gameplay;
  gameplay.fog = population.fog;
  gameplay.skills.reserve(population.skills.size());
  for (const SkillSpec& spec : population.skills) gameplay.skills.push_back(spec.skill);

  std::array<bool, kMaxQuests> placed = {};
  gameplay.interactions.reserve(placement.plan.interactions.size());
  for (const PlanInteraction& planned : placement.plan.interactions) {
    const InteractionSpec& spec = planned.SpecIn(population);
    const Point at = FocalTile(planned.room, Category::kQuest, random, placement);
    const Entity& thing =
        placement.Put(placement.recipe.entity_kinds[spec.thing], planned.room, at);
    placement.fixtures[planned.room].quest = true;
    Interaction& interaction = gameplay.interactions.emplace_back(Interaction{
        .room = thing.room, .entity = thing.id, .needs = spec.needs, .effects = spec.effects});
    if (planned.quest >= 0) {
      placed[planned.quest] = true;
      interaction.quest = population.quests[planned.quest].name;
      interaction.step = planned.step + 1;
    } else {
      interaction.skill = population.skills[planned.skill].skill.name;
      interaction.repeat = population.skills[planned.skill].repeat;
    }
  }
  for (int index = 0; index < Count(population.quests); ++index) {
    if (!placed[index]) continue;
    const QuestSpec& quest = population.quests[index];
    gameplay.quests.push_back(
        {quest.name, quest.description, Count(quest.steps), quest.properties});
  }
}

bool MayHave(RoomId room, Category category, const Placement& placement) {
  const RolePopulation& role = placement.RoleOf(room);
  const Chances& chances = category == Category::kEnemy    ? role.enemy_chances
                           : category == Category::kHazard ? role.hazards.chances
                           : category == Category::kPickup ? role.loot.chances
                                                           : role.props.chances;
  return placement.ChanceIn(room, chances) > 0 && placement.ClusterChance(room, category) > 0;
}

// What the legend of the room's prefab names: either what is booked already, or what is optional.
void PlaceDrawn(RoomId room, bool optional, EncounterBuilder& encounter, Placement& placement) {
  for (Marker marker : placement.canvas.rooms[room].markers) {
    if (!marker.kind.valid() || marker.optional != optional) continue;
    if (!optional && marker.at == placement.recipe.path.entry_at) {
      marker.at = placement.tiles.Insist(room, marker.at).value_or(marker.at);
    }
    if (optional) {
      const RuleSet counters = placement.allowance.CountersOf(marker.kind);
      if (!placement.tiles.IsFree(room, marker.at) || !MayHave(room, marker.category, placement) ||
          !placement.Admits(room, counters)) {
        continue;
      }
      placement.Book(room, counters);
    }
    if (marker.category == Category::kEnemy) {
      encounter.PlaceDrawn(marker);
    } else {
      placement.Put(placement.recipe.entity_kinds[marker.kind], room, marker.at);
    }
  }
}

// `demands` are the room's own, with the enemies last.
EncounterBuilder FillRoom(RoomId room, absl::Span<const Demand> demands, Random random,
                          Placement& placement) {
  EncounterBuilder encounter(room, Random(random.Next()), placement);
  Random things(random.Next());
  PlaceDrawn(room, /*optional=*/false, encounter, placement);
  ByCategory<int> demanded;
  for (; !demands.empty() && demands.front().content.category != Category::kEnemy;
       demands.remove_prefix(1)) {
    PlaceDemandedThing(demands.front(), things, placement);
    ++demanded[demands.front().content.category];
  }
  encounter.PlaceDemanded(demands);
  PlaceDrawn(room, /*optional=*/true, encounter, placement);
  encounter.PlaceBoss();
  const auto furnisher = [&](Category category) {
    return Furnisher(room, category, demanded[category], Random(random.Next()), placement);
  };
  Furnisher loot = furnisher(Category::kPickup);
  Furnisher hazards = furnisher(Category::kHazard);
  Furnisher props = furnisher(Category::kProp);
  loot.PutFirst();  // Guards stand in front of it.
  // What is optional could take the last tile of a small room, so there it waits for an owed enemy.
  const bool tight =
      encounter.OwesEnemy() && placement.canvas.rooms[room].bounds.area() < kRoomyArea;
  for (Furnisher* each : {&hazards, &props}) {
    if (!tight || each->owed()) each->PutFirst();
  }
  encounter.Spend();
  for (Furnisher* each : {&loot, &hazards, &props}) each->PutRest();
  return encounter;
}

// A drawn arena's focus is the boss's.
void KeepArenasFoci(Placement& placement) {
  for (const RoomId room : placement.plan.rooms.ids()) {
    if (!placement.recipe.roles[placement.plan.rooms[room].role].traits.arena) continue;
    if (const std::optional<Point> at = placement.tiles.AtDrawnFocus(room)) {
      placement.tiles.KeepOpen(*at);
    }
  }
}

// Where rooms share a maximum, those that are filled first get most of it: those with
// precedence, and then the rest in a random order.
std::vector<RoomId> FillingOrder(Random random, const Placement& placement) {
  std::vector<RoomId> rooms;
  rooms.reserve(placement.plan.rooms.size());
  for (const RoomId room : placement.plan.rooms.ids()) rooms.push_back(room);
  random.Shuffle(rooms);
  size_t front = 0;
  for (int precedence = kTopPrecedence; precedence > 0; --precedence) {
    for (size_t index = front; index < rooms.size(); ++index) {
      const Role& role = placement.recipe.roles[placement.plan.rooms[rooms[index]].role];
      if (role.traits.precedence == precedence) std::swap(rooms[front++], rooms[index]);
    }
  }
  return rooms;
}

}  // namespace

void PlaceContent(const Recipe& recipe, const Plan& plan, Canvas& canvas, const Seed& seed,
                  WorkMeter& meter, Dungeon& dungeon) {
  const PrefabLedger drawn(recipe, plan, canvas.prefabs);
  Placement placement = {recipe,
                         plan,
                         canvas,
                         dungeon,
                         meter,
                         TileFinder(plan, canvas, meter),
                         drawn.allowance(),
                         ChoiceCache(recipe, plan)};
  placement.prizes.resize(plan.rooms.size());
  placement.fixtures.resize(plan.rooms.size());
  dungeon.entities.reserve(kUsualEntitiesPerRoom * plan.rooms.size());

  // These are part of the layout, so they go first and draw from a stream of their own.
  Random fixtures = seed.Stream("fixtures", 0);
  KeepArenasFoci(placement);
  PlaceEnds(fixtures, placement);
  PlaceKeys(fixtures, placement);
  PlaceInteractions(fixtures, placement);

  std::vector<Demand> demands = drawn.DemandsLeft();
  placement.spare_entities = kMaxEntities - drawn.entities();
  SettleDemands(demands, placement);

  const std::vector<RoomId> order = FillingOrder(seed.Stream("filling", 0), placement);
  std::vector<EncounterBuilder> encounters;
  encounters.reserve(order.size());
  for (const RoomId room : order) {
    if (meter.cancelled()) return;
    const auto own = std::ranges::equal_range(demands, room, {}, &Demand::room);
    encounters.push_back(FillRoom(
        room, absl::MakeConstSpan(demands).subspan(own.begin() - demands.begin(), own.size()),
        seed.Stream("content", plan.rooms[room].site.index()), placement));
  }
  // One player at a time, so that the dungeon for a larger party only adds to a smaller one's.
  for (int players = 2; players <= recipe.population.players; ++players) {
    for (EncounterBuilder& encounter : encounters) {
      if (!meter.Spend()) return;
      encounter.Reinforce(players);
    }
  }
  for (size_t i = 0; i < order.size(); ++i) {
    dungeon.rooms[order[i].index()].encounter = encounters[i].Specification();
  }
}

}  // namespace undercroft
