#include "core/formats/recipe/sections/quests.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace undercroft {
namespace {

using Text = absl::string_view;

constexpr NameKind kItemNames = {"item"};
constexpr NameKind kSignalNames = {"signal"};
constexpr int kMaxTextBytes = 1024;

constexpr Named<Repeat> kRepeats[] = {{Repeat::kOnce, "once"},
                                      {Repeat::kOncePerActor, "once_per_actor"},
                                      {Repeat::kAlways, "always"}};
constexpr Named<FogMode> kFogModes[] = {{FogMode::kRoom, "room"}, {FogMode::kCluster, "cluster"}};

void RefusePast(const Fields& at, size_t count, int limit, Text noun) {
  if (count > static_cast<size_t>(limit)) {
    at.Fail(absl::StrCat("past the limit of ", limit, " ", noun));
  }
}

void ReadLocalSelector(Fields& fields, Text key, Selector& selector, Text help) {
  fields.Rooms(key, selector, help);
  if (selector.before || selector.after || selector.near) {
    fields.At(key).Fail("takes only is, not, place and progress here");
  }
}

void ReadText(Fields& fields, std::string& text) {
  fields.Description();
  fields.String("text", text, "What players are told of it.");
  RefusePast(fields.At("text"), text.size(), kMaxTextBytes, "bytes");
}

void AddNeed(Text item, InteractionSpec& interaction) {
  if (std::ranges::find(interaction.needs, item) == interaction.needs.end())
    interaction.needs.emplace_back(item);
}

// Keys with no names are key_1, key_2 and so on, and a dungeon is to have the first few. Those that
// only some dungeons have take another number where an item has theirs.
void RefuseNumberedKeyName(const Fields& at, const std::string& item, const LockSpec& locks) {
  const int sure_keys = locks.count ? locks.count->min : 1;
  for (int number = 1; locks.keys.empty() && number <= sure_keys; ++number) {
    if (item != absl::StrCat("key_", number)) continue;
    at.Fail(absl::StrCat("the item ", Quoted(item),
                         " has the name of a key: with none in locks.keys, they are key_1, key_2 "
                         "and so on. Rename the item"));
  }
}

// The party holds keys and items alike, by name, so such an item would open a door.
void RefuseKeyName(const Fields& at, const std::string& item, const Recipe& recipe) {
  for (const EntityKindId id : recipe.entity_kinds.ids()) {
    const std::string& name = recipe.entity_kinds[id].name;
    if (recipe.entity_kinds[id].category != Category::kKey) continue;
    // Further keys take the names in locks.keys, with a number.
    const bool numbered = std::ranges::count(recipe.locks.keys, id) > 0;
    if (numbered ? !absl::StartsWith(item, name) : item != name) continue;
    at.Fail(absl::StrCat("the item ", Quoted(item), " is named like the key ", Quoted(name)));
  }
  if (std::ranges::count(recipe.keys, item, &KeySpec::name) > 0) {
    at.Fail(absl::StrCat("the item ", Quoted(item), " has the name of one of `keys`"));
  }
}

// Adds to an interaction that may already take items.
void ReadInteraction(Fields& fields, Recipe& recipe, InteractionSpec& interaction) {
  fields.NewName("thing", interaction.thing, kQuestNames, "The entity that stands for it.")
      .Required();
  Properties properties;
  fields.OwnProperties(properties);
  if (fields.reading() && !properties.empty()) {
    Properties& known = recipe.entity_kinds[interaction.thing].properties;
    if (!known.empty() && known != properties) {
      fields.At("properties").Fail("this thing has other properties elsewhere");
    }
    known = properties;
  }
  ReadLocalSelector(fields, "rooms", interaction.rooms,
                    "The rooms that it may be in. Default: all.");
  ReadLocalSelector(fields, "prefer", interaction.prefer, "Among those, the rooms to try first.");
  fields.EachName("needs", kItemNames, "Items that the party must hold.",
                  [&](Text item) { AddNeed(item, interaction); });

  std::vector<std::string> gives;
  std::vector<std::string> signals;
  fields.Strings("gives", gives, "Items that the party gains.").Declares(kItemNames);
  fields.Strings("signals", signals, "Events for the game to act on.").Declares(kSignalNames);
  for (const std::string& item : gives) {
    RefuseKeyName(fields.At("gives"), item, recipe);
    interaction.effects.push_back({EffectKind::kGiveItem, item});
  }
  for (const std::string& signal : signals)
    interaction.effects.push_back({EffectKind::kSignal, signal});
  RefusePast(fields, interaction.needs.size(), kMaxInteractionParts, "needs");
  RefusePast(fields, interaction.effects.size(), kMaxInteractionParts, "items and signals");
}

// `held` is what the quest's earlier steps leave the party with.
InteractionSpec ReadStep(Fields& fields, Recipe& recipe, std::multiset<std::string>& held) {
  InteractionSpec interaction;
  fields.Description();
  fields.EachName("takes", kItemNames, "Items that the party must hold, and gives up.",
                  [&](Text item) {
                    AddNeed(item, interaction);
                    interaction.effects.push_back({EffectKind::kTakeItem, std::string(item)});
                  });
  ReadInteraction(fields, recipe, interaction);
  const auto require = [&](const std::string& item) {
    if (held.contains(item)) return true;
    fields.Fail(absl::StrCat("needs ", Quoted(item),
                             ", which no earlier step of this quest leaves the party with"));
    return false;
  };
  for (const std::string& item : interaction.needs) require(item);
  for (const Effect& effect : interaction.effects) {
    if (effect.kind == EffectKind::kGiveItem) {
      RefuseNumberedKeyName(fields.At("gives"), effect.name, recipe.locks);
      held.insert(effect.name);
    }
    if (effect.kind == EffectKind::kTakeItem && require(effect.name)) {
      held.erase(held.find(effect.name));
    }
  }
  return interaction;
}

QuestSpec ReadQuest(const std::string& name, Fields& fields, Recipe& recipe) {
  QuestSpec quest = {name};
  ReadText(fields, quest.description);
  fields.Int("chance", quest.chance, kPercent, "Percent of dungeons that have it.");
  fields.Flag("optional", quest.optional, "Leave it out where a step finds no room.");
  std::multiset<std::string> held;
  fields
      .List("steps", "What must be done, in order, each in a room of its own.",
            [&](Fields& step) { quest.steps.push_back(ReadStep(step, recipe, held)); })
      .Required()
      .NotEmpty();
  RefusePast(fields.At("steps"), quest.steps.size(), kMaxQuestSteps, "steps");
  fields.OwnProperties(quest.properties);
  return quest;
}

SkillSpec ReadSkill(const std::string& name, Fields& fields, Recipe& recipe) {
  SkillSpec spec = {{.name = name, .charges = 1}};
  ReadText(fields, spec.skill.description);
  fields.Int("charges", spec.skill.charges, {0, kMaxCharges}, "What each actor joins with.");
  fields.Int("weight", spec.weight, kWeights, "How often a skill room asks for it.");
  fields.Word("repeat", spec.repeat, kRepeats, "How often one such room can be used.");
  ReadInteraction(fields, recipe, spec.interaction);
  return spec;
}

void RefuseEmptyName(const std::string& name, const Fields& fields) {
  if (name.empty()) fields.Fail("needs a name");
}

}  // namespace

void ReadQuestsAndSkills(Fields& top, Recipe& recipe) {
  Population& population = recipe.population;
  top.Each("quests", "Errands from room to room.",
           [&](const std::string& name, Fields& fields) {
             RefuseEmptyName(name, fields);
             population.quests.push_back(ReadQuest(name, fields, recipe));
           })
      .AtMost(kMaxQuests);
  top.Each("skills", "What skill rooms ask for.",
           [&](const std::string& name, Fields& fields) {
             RefuseEmptyName(name, fields);
             population.skills.push_back(ReadSkill(name, fields, recipe));
           })
      .AtMost(kMaxSkills);
  top.Group("play", "How the dungeon is played.", [&](Fields& play) {
    play.Word("fog", population.fog, kFogModes, "What entering a room reveals.");
    play.Range("spawn_tiles", population.spawn_tiles, {1, 64},
               "Free tiles in the entry: as many as it has floor for.");
    play.Int("min_skill_rooms", population.min_skill_rooms, {0, kMaxRooms},
             "Skill rooms to make up from any rooms that the skills and the rules allow.");
  });
}

}  // namespace undercroft
