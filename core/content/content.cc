#include "core/content/content.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/content/ecology.h"
#include "core/content/stage.h"

namespace undercroft {
namespace {

constexpr int kUsualEntitiesPerRoom = 6;

// The floor was reserved in the plan, so there is a tile. Were there none, verification would
// find the room's centre taken twice.
Point SureTile(RoomId room, Point anchor, Random& random, const Stage& stage) {
  std::optional<Point> at = stage.floor.Near(room, anchor, random);
  if (!at) at = stage.floor.Insist(room, anchor);
  return at.value_or(stage.plan.SiteOf(room).center);
}

// For a key or a quest's thing: its marker, else the focus, which a boss keeps for itself.
Point PlaceOfHonour(RoomId room, Category category, Random& random, const Stage& stage) {
  if (const std::optional<Point> marker = stage.floor.AtMarker(room, category)) return *marker;
  const PlanRoom& planned = stage.plan.rooms[room];
  Point anchor = stage.canvas.rooms[room].focus;
  if (stage.recipe.roles[planned.role].traits.arena) {
    anchor = anchor + Sign(anchor - stage.floor.Doorway(room, planned.links.front())) * 2;
  }
  return SureTile(room, anchor, random, stage);
}

void PlaceEnds(int spawn_tiles, Random& random, Stage& stage) {
  Dungeon& dungeon = stage.dungeon;
  const RoomId entry(0);
  dungeon.spawn_tiles.reserve(spawn_tiles);
  for (int tile = 0; tile < spawn_tiles; ++tile) {
    dungeon.spawn_tiles.push_back(SureTile(entry, stage.plan.SiteOf(entry).center, random, stage));
    stage.floor.Reserve(dungeon.spawn_tiles.back());
  }
  const RoomId exit(stage.plan.steps);
  dungeon.exit_point = SureTile(exit, stage.canvas.rooms[exit].focus, random, stage);
  stage.floor.Reserve(dungeon.exit_point);
}

void PlaceKeys(Random& random, Stage& stage) {
  for (const PlanKey& key : stage.plan.keys) {
    EntityKind kind = {.name = key.name, .category = Category::kKey};
    if (key.kind.valid()) kind.properties = stage.recipe.entity_kinds[key.kind].properties;
    stage.Put(kind, key.room, PlaceOfHonour(key.room, Category::kKey, random, stage));
  }
}

void PlaceStations(const std::vector<Station>& stations, Random& random, Stage& stage) {
  const Population& population = stage.recipe.population;
  Gameplay& gameplay = stage.dungeon.gameplay;
  gameplay.fog = population.fog;
  gameplay.skills.reserve(population.skills.size());
  for (const SkillSpec& spec : population.skills) gameplay.skills.push_back(spec.skill);

  std::array<bool, kMaxQuests> placed = {};
  gameplay.interactions.reserve(stations.size());
  for (const Station& station : stations) {
    const InteractionSpec& errand = InteractionOf(population, station);
    stage.quotas.Add(station.room, stage.quotas.CountersOf(errand.thing));
    const Point at = PlaceOfHonour(station.room, Category::kQuest, random, stage);
    const Entity& thing = stage.Put(stage.recipe.entity_kinds[errand.thing], station.room, at);
    Interaction& interaction = gameplay.interactions.emplace_back(Interaction{
        .room = thing.room, .entity = thing.id, .needs = errand.needs, .effects = errand.effects});
    if (station.quest >= 0) {
      placed[station.quest] = true;
      interaction.quest = population.quests[station.quest].name;
      interaction.step = station.step + 1;
    } else {
      interaction.skill = population.skills[station.skill].skill.name;
      interaction.repeat = population.skills[station.skill].repeat;
    }
  }
  for (int index = 0; index < Count(population.quests); ++index) {
    if (!placed[index]) continue;
    const QuestSpec& quest = population.quests[index];
    gameplay.quests.push_back(
        {quest.name, quest.description, Count(quest.steps), quest.properties});
  }
}

// `demands` are the room's own, with the enemies last.
void FillRoom(RoomId room, absl::Span<const Demand> demands, Random random, Stage& stage) {
  Muster muster(room, Random(random.Next()), stage);
  const Random loot(random.Next());
  const Random hazards(random.Next());
  const Random props(random.Next());
  std::array<int, kCategoryNames.size()> demanded = {};
  const auto count_of = [&](Category category) -> int& {
    return demanded[static_cast<size_t>(category)];
  };
  for (; !demands.empty() && demands.front().content.category != Category::kEnemy;
       demands.remove_prefix(1)) {
    PlaceDemandedThing(demands.front(), random, stage);
    ++count_of(demands.front().content.category);
  }
  muster.PlaceDemanded(demands);
  muster.PlaceBoss();
  Furnish(room, Category::kPickup, count_of(Category::kPickup), loot, stage);
  stage.dungeon.rooms[room.index()].encounter = muster.Finish();
  Furnish(room, Category::kHazard, count_of(Category::kHazard), hazards, stage);
  Furnish(room, Category::kProp, count_of(Category::kProp), props, stage);
}

// Where rooms share a maximum, those that are filled first get most of it: the boss, then the other
// set pieces, then the rest by lot.
std::vector<RoomId> FillingOrder(Random random, const Stage& stage) {
  std::vector<RoomId> rooms;
  rooms.reserve(stage.plan.rooms.size());
  for (const RoomId room : stage.plan.rooms.ids()) rooms.push_back(room);
  random.Shuffle(rooms);
  size_t front = 0;
  for (int precedence = kTopPrecedence; precedence > 0; --precedence) {
    for (size_t index = front; index < rooms.size(); ++index) {
      const Role& role = stage.recipe.roles[stage.plan.rooms[rooms[index]].role];
      if (role.traits.precedence == precedence) std::swap(rooms[front++], rooms[index]);
    }
  }
  return rooms;
}

}  // namespace

void PlaceContent(const Recipe& recipe, const Plan& plan, const Allotment& allotment,
                  const Canvas& canvas, const Seed& seed, Dungeon& dungeon) {
  Stage stage = {recipe,
                 plan,
                 canvas,
                 dungeon,
                 Floor(plan, canvas),
                 Quotas(recipe, plan),
                 Menus(recipe, plan)};
  stage.prizes.resize(plan.rooms.size());
  dungeon.entities.reserve(kUsualEntitiesPerRoom * plan.rooms.size());

  // These are part of the layout, so they go first and draw from a stream of their own.
  Random fixtures = seed.Stream("fixtures", 0);
  PlaceEnds(allotment.spawn_tiles, fixtures, stage);
  PlaceKeys(fixtures, stage);
  PlaceStations(allotment.stations, fixtures, stage);

  std::vector<Demand> demands = allotment.demands;
  for (const Demand& demand : demands) stage.quotas.Add(demand.room, demand.content.rules);
  stage.spare_entities = kMaxEntities - Count(dungeon.entities) - Count(demands);
  SettleDemands(demands, stage);

  for (const RoomId room : FillingOrder(seed.Stream("filling", 0), stage)) {
    const auto own = std::ranges::equal_range(demands, room, {}, &Demand::room);
    FillRoom(room, absl::MakeConstSpan(demands).subspan(own.begin() - demands.begin(), own.size()),
             seed.Stream("content", plan.rooms[room].site.index()), stage);
  }
}

}  // namespace undercroft
