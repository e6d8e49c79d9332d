// Enemies, hazards, loot and props: their tables, and how much of each a role gets.
#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/sections/quests.h"
#include "core/formats/recipe/sections/sections.h"

namespace undercroft {
namespace {

using Text = absl::string_view;

constexpr Bounds kDepths = {1, 100};
constexpr Bounds kScales = {0, 10'000};
constexpr int kMaxGroup = 32;
constexpr int kMaxFollowerKinds = 8;
constexpr int kMaxGrowths = 32;
constexpr Bounds kPatchSizes = {1, 10'000};
constexpr Named<Spot> kSpots[] = {{Spot::kAnywhere, "anywhere"}, {Spot::kWall, "wall"},
                                  {Spot::kCorner, "corner"},     {Spot::kFocus, "focus"},
                                  {Spot::kWay, "way"},           {Spot::kWater, "water"}};
constexpr Named<Tactic> kTactics[] = {{Tactic::kNone, "none"},
                                      {Tactic::kRoam, "roam"},
                                      {Tactic::kGuard, "guard"},
                                      {Tactic::kBoss, "boss"}};

void ReadContent(Fields& content, Population& population) {
  content.Int("depth", population.depth, kDepths, "How far down this floor is.");
  content.Int("players", population.players, {1, 64},
              "The size of the party. More only adds enemies.");
  content.Group("budget", "What a room's enemies may cost together.", [&](Fields& budget) {
    BudgetSpec& spec = population.budget;
    budget.Int("calm", spec.calm, kScales, "At tension 0, for one player at depth 1.");
    budget.Int("tense", spec.tense, kScales, "The same at tension 100.");
    budget.Int("per_depth", spec.per_depth, kScales, "Percent more for each further depth.");
    budget.Int("per_player", spec.per_player, kScales, "Percent more for each further player.");
    budget.Int("dense", spec.dense, kScales, "Percent of the usual, in rooms tagged `dense`.");
  });
}

void ReadHabitat(const Recipe& recipe, Fields& fields, Habitat& habitat) {
  fields.Labels("is", habitat.is, "Rooms with this role, tag or cluster kind, or any of a list.");
  fields.Labels("not", habitat.is_not, "Rooms without this role, tag or cluster kind, or a list.");
  bool water = false;
  if (fields.Flag("water", water, "Only rooms with water, or only rooms without.")
          .NoDefault()
          .given()) {
    habitat.water = water;
  }
  fields.OpenRange("depth", habitat.depth, kDepths, "The values of content.depth.").NoDefault();
  fields.OpenRange("tension", habitat.tension, kPercent, "The room's tension.").NoDefault();
  ReadTerrain(fields, "beside", recipe, "", habitat.beside,
              "Only tiles next to this terrain, or any of a list.");
}

Growth ReadGrowth(const Recipe& recipe, const std::string& name, Fields& fields) {
  Growth growth = {name};
  fields.Description();
  ReadTerrain(fields, "terrain", recipe, ".", growth.terrain, "What it covers the floor with.")
      .Required();
  fields.Group("habitat", "The rooms that it grows in, and what a patch starts beside.",
               [&](Fields& habitat) { ReadHabitat(recipe, habitat, growth.habitat); });
  fields.Int("chance", growth.chance, kPercent, "Percent of dungeons that have it.");
  fields.Int("share", growth.share, kPercent, "Percent of its rooms in which a patch starts.");
  fields.Range("size", growth.size, kPatchSizes, "Tiles in a patch, as far as there is floor.");
  return growth;
}

TableEntry ReadEntry(const Recipe& recipe, EntityKindId kind, Fields& fields) {
  TableEntry entry = {kind};
  fields.Int("weight", entry.weight, kWeights,
             "How often it is drawn. At 0 it comes only as a follower, or for a rule.");
  fields.Word("spot", entry.spot, kSpots,
              "Where in its room it stands, while such a tile is free.");
  fields.Group("habitat", "Where it is drawn. Every key must match.", [&](Fields& habitat) {
    ReadHabitat(recipe, habitat, entry.habitat);
    ReadTerrain(habitat, "terrain", recipe, entry.spot == Spot::kWater ? "~" : ".~",
                entry.habitat.terrain, "Only tiles of this terrain, or any of a list.");
  });
  fields.Range("group", entry.group, {1, kMaxGroup},
               "How many come together, as far as floor, rules and an enemy's budget allow.");
  if (entry.spot == Spot::kWater) {
    if (entry.habitat.water == false)
      fields.At("spot").Fail("is water, but habitat.water is false");
    entry.habitat.water = true;
  }
  return entry;
}

void ReadTable(Fields& top, const Recipe& recipe, Text key, const NameKind& kind, Text help,
               Table& table) {
  top.Entities(key, kind, help, [&](EntityKindId id, Fields& fields) {
    table.push_back(ReadEntry(recipe, id, fields));
  });
}

// Leaves the kinds' numbers where indexes into the bestiary belong, for RelateCreatures.
TableEntry ReadCreature(const Recipe& recipe, EntityKindId kind, Fields& fields) {
  TableEntry entry = ReadEntry(recipe, kind, fields);
  fields.Int("cost", entry.cost, {1, 1000}, "What each one takes from a room's budget.");
  fields.Flag("boss", entry.boss, "It leads the fight in rooms whose tactic is `boss`.");
  const auto read_follower = [&](const std::string& name, Fields& count) {
    Follower& follower = entry.followers.emplace_back(Follower{count.NumberOf(kEnemyNames, name)});
    count.Range(kItself, follower.count, {0, kMaxGroup}, "How many.");
  };
  fields.Each("followers", "The enemies that it leads, as far as the budget allows.", read_follower)
      .KeysAre(kEnemyNames);
  if (Count(entry.followers) > kMaxFollowerKinds) {
    fields.At("followers").Fail(absl::StrCat("past the limit of ", kMaxFollowerKinds, " kinds"));
  }
  fields.EachName(
      "lives_with", kEnemyNames, "Other enemies that may share its room.",
      [&](Text name) { entry.lives_with.push_back(fields.NumberOf(kEnemyNames, name)); });
  return entry;
}

// Living together is mutual, and a leader lives with the kinds that follow it.
void RelateCreatures(Table& bestiary) {
  const auto index_of = [&](int kind) {
    const auto found =
        std::ranges::lower_bound(bestiary, EntityKindId(kind), {}, &TableEntry::kind);
    return static_cast<int>(found - bestiary.begin());
  };
  std::vector<std::vector<int>> company(bestiary.size());
  const auto relate = [&](int one, int other) {
    company[one].push_back(other);
    company[other].push_back(one);
  };
  for (int index = 0; index < Count(bestiary); ++index) {
    for (const int kind : bestiary[index].lives_with) relate(index, index_of(kind));
    for (Follower& follower : bestiary[index].followers) {
      follower.entry = index_of(follower.entry);
      relate(index, follower.entry);
    }
  }
  for (int index = 0; index < Count(bestiary); ++index) {
    std::ranges::stable_sort(company[index]);
    bestiary[index].lives_with = company[index];
  }
}

void ReadChances(Fields& fields, Text help, Chances& chances) {
  fields.Int("chance", chances.usual, kPercent, help);
  fields.Int("dead_end_chance", chances.dead_end, kPercent,
             "The chance in a dead end that holds no key or quest's thing. Unset: `chance`.");
  fields.Int("key_chance", chances.key, kPercent,
             "The chance in a room that holds a key or a lever. Unset: `chance`.");
}

void ReadFill(Fields& role, Text key, Text help, Fill& fill) {
  role.Group(key, help, [&](Fields& fields) {
    ReadChances(fields, "Percent of its rooms that get any.", fill.chances);
    fields.Range("draws", fill.draws, {0, kMaxGroup},
                 "Draws from the table, in such a room, while it has floor.");
  });
}

// A role that says nothing is filled as its tags suggest.
RolePopulation UsualPopulation(const Role& role, const Population& population) {
  RolePopulation usual = {
      .enemy_chances = {60}, .hazards = {{15}}, .loot = {{25}}, .props = {{70}, {1, 2}}};
  if ((role.labels & population.dense).any()) usual.enemy_chances.usual = 100;
  if ((role.labels & population.safe).any()) {
    usual.enemy_chances = usual.hazards.chances = {0};
  }
  return usual;
}

void ReadRole(Fields& fields, RolePopulation& role) {
  fields.Group("enemies", "Its encounter.", [&](Fields& enemies) {
    ReadChances(enemies, "Percent of its rooms that have one. Unset: 100 if `dense`, 0 if `safe`.",
                role.enemy_chances);
    enemies.Int("budget", role.enemy_budget, kScales, "Percent of the usual budget.");
    enemies.Word("tactic", role.tactic, kTactics, "How the enemies stand.");
    if (role.tactic == Tactic::kNone) role.enemy_budget = 0;
  });
  ReadFill(fields, "hazards", "Its hazards. Unless set, a `safe` role has none.", role.hazards);
  ReadFill(fields, "loot", "Its pickups.", role.loot);
  ReadFill(fields, "props", "Its furnishings.", role.props);
  fields.Int("skill_chance", role.skill_chance, kPercent,
             "Percent of its rooms that are skill rooms.");
}

LabelSet LabelIfDeclared(const Fields& top, Text name) {
  const int label = top.NumberOf(kLabelNames, name);
  return label < 0 ? LabelSet() : LabelSet().set(label);
}

}  // namespace

void ReadPopulation(Fields& top, Recipe& recipe) {
  Population& population = recipe.population;
  population.dense = LabelIfDeclared(top, "dense");
  population.safe = LabelIfDeclared(top, "safe");
  top.Group("content", "What scales the encounters.",
            [&](Fields& content) { ReadContent(content, population); });
  top.Entities("bestiary", kEnemyNames, "The enemies.", [&](EntityKindId id, Fields& fields) {
    population.bestiary.push_back(ReadCreature(recipe, id, fields));
  });
  RelateCreatures(population.bestiary);
  ReadTable(top, recipe, "hazards", kHazardNames, "The traps and other dangers.",
            population.hazards);
  ReadTable(top, recipe, "loot", kPickupNames, "The pickups.", population.loot);
  ReadTable(top, recipe, "props", kPropNames, "The furnishings.", population.props);
  const auto add_growth = [&](const std::string& name, Fields& fields) {
    population.growth.push_back(ReadGrowth(recipe, name, fields));
  };
  top.Each("growth", "Patches of terrain that spread across rooms.", add_growth)
      .AtMost(kMaxGrowths);
  top.Roles([&](Role& role, Fields& fields) {
    role.population = UsualPopulation(role, population);
    ReadRole(fields, role.population);
  });
  ReadQuestsAndSkills(top, recipe);
}

}  // namespace undercroft
