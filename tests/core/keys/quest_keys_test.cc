// Every key of `quests`, `skills` and `play`, measured in the dungeon.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/core/keys/bases.h"

namespace undercroft::key_tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Ge;
using testing::Le;
using testing::Pair;
using testing::SizeIs;

// A step is an item of a list, so its keys are written inside it.
std::string Part(const std::string& key, const std::string& value) {
  return absl::StrCat(key.substr(key.rfind('.') + 1), ": ", value);
}

std::string Steps(const std::vector<Settings>& steps) {
  std::vector<std::string> items;
  items.reserve(steps.size());
  for (const Settings& parts : steps) items.push_back("{" + absl::StrJoin(parts, ", ") + "}");
  return Set("quests.*.steps", "[" + absl::StrJoin(items, ", ") + "]");
}

std::vector<Interaction> Named(const Dungeon& dungeon, std::string Interaction::* owner) {
  std::vector<Interaction> found = dungeon.gameplay.interactions;
  std::erase_if(found, [&](const Interaction& each) { return each.*owner != "it"; });
  std::ranges::stable_sort(found, {}, &Interaction::step);
  return found;
}

const Entity& ThingOf(const Dungeon& dungeon, const Interaction& interaction) {
  return *std::ranges::find(dungeon.entities, interaction.entity, &Entity::id);
}

const std::string& RoleOf(const Dungeon& dungeon, const Interaction& interaction) {
  return dungeon.rooms[interaction.room - 1].role;
}

std::vector<std::pair<EffectKind, std::string>> EffectsOf(const Interaction& interaction) {
  std::vector<std::pair<EffectKind, std::string>> effects;
  effects.reserve(interaction.effects.size());
  for (const Effect& effect : interaction.effects) effects.emplace_back(effect.kind, effect.name);
  return effects;
}

class QuestKeys : public OnEachBase {
 protected:
  static int PercentWithQuest(const Settings& settings, int seeds = kSeeds) {
    int found = 0;
    for (const Dungeon& dungeon : With(settings, seeds)) {
      found += Named(dungeon, &Interaction::quest).empty() ? 0 : 1;
    }
    return 100 * found / seeds;
  }

  // `it` is the only skill with any weight, and no quest takes a room.
  static Settings OneSkill() {
    Settings settings = {Set("skills.*.thing", "rune_stone"), "play.min_skill_rooms=0"};
    const Recipe recipe = TestRecipe(GetParam());
    for (const SkillSpec& spec : recipe.population.skills) {
      settings.push_back(Set("skills.*.weight", 0, spec.skill.name));
    }
    for (const QuestSpec& quest : recipe.population.quests) {
      settings.push_back(Set("quests.*.chance", 0, quest.name));
    }
    for (const Role& role : recipe.roles) {
      settings.push_back(Set("roles.*.skill_chance", 0, role.name));
    }
    return settings;
  }
};

TEST_P(QuestKeys, AQuestsChance) {
  const auto percent = [](int chance) {
    return PercentWithQuest({Steps({{"thing: bell"}}), Set("quests.*.chance", chance)}, 40);
  };
  EXPECT_EQ(percent(0), 0);
  EXPECT_THAT(percent(50), AllOf(Ge(30), Le(70)));
  EXPECT_EQ(percent(100), 100);
}

TEST_P(QuestKeys, OnlyAnOptionalQuestIsLeftOut) {
  const std::string nowhere = Steps({{"thing: bell", "rooms: {is: exit, place: branch}"}});
  EXPECT_EQ(PercentWithQuest({nowhere, Set("quests.*.optional", "true")}), 0);
  EXPECT_EQ(PercentWithQuest({Steps({{"thing: bell"}}), Set("quests.*.optional", "true")}), 100);
  EXPECT_FALSE(Generate(TestRecipe(GetParam(), {nowhere, Set("quests.*.optional", "false")}), "1",
                        {.max_attempts = 2})
                   .ok());
}

TEST_P(QuestKeys, AQuestIsAsWritten) {
  const Settings settings = {
      Steps({{Part("quests.*.steps.thing", "bell"), Part("quests.*.steps.rooms", "{is: exit}"),
              Part("quests.*.steps.gives", "[rope, wax]"), "properties: {note: loud}"},
             {"thing: well", Part("quests.*.steps.prefer", "{is: entry}"),
              Part("quests.*.steps.needs", "wax"), Part("quests.*.steps.takes", "rope"),
              Part("quests.*.steps.signals", "rung")}}),
      Set("quests.*.text", "Ring it."), Set("quests.*.properties.*", "urgent")};
  for (const Dungeon& dungeon : With(settings)) {
    const auto quest = std::ranges::find(dungeon.gameplay.quests, "it", &Quest::name);
    ASSERT_NE(quest, dungeon.gameplay.quests.end());
    EXPECT_EQ(quest->description, "Ring it.");
    EXPECT_EQ(quest->properties, (Properties{{"note", "urgent"}}));
    const std::vector<Interaction> steps = Named(dungeon, &Interaction::quest);
    ASSERT_THAT(steps, SizeIs(2));
    EXPECT_EQ(ThingOf(dungeon, steps[0]).name, "bell");
    EXPECT_EQ(ThingOf(dungeon, steps[0]).properties, (Properties{{"note", "loud"}}))
        << "quests.*.steps.properties.*";
    EXPECT_EQ(RoleOf(dungeon, steps[0]), "exit");
    EXPECT_EQ(RoleOf(dungeon, steps[1]), "entry");
    EXPECT_THAT(EffectsOf(steps[0]), ElementsAre(Pair(EffectKind::kGiveItem, "rope"),
                                                 Pair(EffectKind::kGiveItem, "wax")));
    EXPECT_THAT(steps[1].needs, ElementsAre("rope", "wax"));
    EXPECT_THAT(EffectsOf(steps[1]), ElementsAre(Pair(EffectKind::kTakeItem, "rope"),
                                                 Pair(EffectKind::kSignal, "rung")));
  }
  ExpectChangesNothing(settings, "quests.*.description");
  EXPECT_EQ(With({Steps({{"thing: bell", Part("quests.*.steps.description", "A note")}})}, 1)
                .at(0)
                .digest,
            With({Steps({{"thing: bell"}})}, 1).at(0).digest);
}

TEST_P(QuestKeys, AQuestMayHaveTheMostSteps) {
  for (const Dungeon& dungeon :
       With({Steps(std::vector<Settings>(kMaxQuestSteps, {"thing: a"}))})) {
    EXPECT_THAT(Named(dungeon, &Interaction::quest), SizeIs(kMaxQuestSteps));
  }
}

TEST_P(QuestKeys, SkillRoomsFollowChanceAndWeight) {
  const auto percent = [](int chance, int weight, int other) {
    return PercentOfChambers(
        OneSkill() + Settings{Set("roles.*.skill_chance", chance, "chamber"),
                              Set("skills.*.weight", weight), "skills.other.thing=anvil",
                              Set("skills.*.weight", other, "other")},
        [](const Dungeon& dungeon, const Room& room) {
          return std::ranges::count(Named(dungeon, &Interaction::skill), room.id,
                                    &Interaction::room) > 0;
        },
        25);
  };
  EXPECT_EQ(percent(0, 1, 0), 0);
  EXPECT_THAT(percent(50, 1, 0), AllOf(Ge(33), Le(67)));
  EXPECT_EQ(percent(100, 10'000, 0), 100);
  EXPECT_EQ(percent(100, 0, 1), 0);
  EXPECT_THAT(percent(100, 3, 1), AllOf(Ge(60), Le(90)));
}

TEST_P(QuestKeys, ASkillIsAsWritten) {
  for (const auto& [charges, word, repeat] : {std::tuple(0, "once", Repeat::kOnce),
                                              {1, "once_per_actor", Repeat::kOncePerActor},
                                              {kMaxCharges, "always", Repeat::kAlways}}) {
    const Settings settings =
        OneSkill() + Settings{"play.min_skill_rooms=1",
                              Set("skills.*.text", "Reads runes."),
                              Set("skills.*.charges", charges),
                              Set("skills.*.repeat", word),
                              Set("skills.*.rooms", "{is: [entry, exit]}"),
                              Set("skills.*.prefer", "{is: exit}"),
                              Set("skills.*.needs", "lens"),
                              Set("skills.*.gives", "lore"),
                              Set("skills.*.signals", "read"),
                              Set("skills.*.properties.*", "oak"),
                              Steps({{"thing: shelf", "gives: lens", "rooms: {is: entry}"}})};
    for (const Dungeon& dungeon : With(settings)) {
      const Skill& skill = *std::ranges::find(dungeon.gameplay.skills, "it", &Skill::name);
      EXPECT_EQ(skill.description, "Reads runes.");
      EXPECT_EQ(skill.charges, charges);
      const Interaction use = Named(dungeon, &Interaction::skill).at(0);
      EXPECT_EQ(use.repeat, repeat);
      EXPECT_EQ(RoleOf(dungeon, use), "exit");
      EXPECT_EQ(ThingOf(dungeon, use).name, "rune_stone");
      EXPECT_EQ(ThingOf(dungeon, use).properties, (Properties{{"note", "oak"}}));
      EXPECT_THAT(use.needs, ElementsAre("lens"));
      EXPECT_THAT(EffectsOf(use), ElementsAre(Pair(EffectKind::kGiveItem, "lore"),
                                              Pair(EffectKind::kSignal, "read")));
    }
    ExpectChangesNothing(settings, "skills.*.description");
  }
}

TEST_P(QuestKeys, SkillRoomsAreMadeUpToTheLeastOrToEveryRoom) {
  for (const int least : {0, 5, kMaxRooms}) {
    for (const Dungeon& dungeon : With(OneSkill() + Settings{Set("play.min_skill_rooms", least)})) {
      EXPECT_THAT(Named(dungeon, &Interaction::skill),
                  SizeIs(std::min(least, Count(dungeon.rooms))));
    }
  }
}

TEST_P(QuestKeys, FogAndSpawnTiles) {
  EXPECT_EQ(With({Set("play.fog", "room")}, 1).at(0).gameplay.fog, FogMode::kRoom);
  EXPECT_EQ(With({Set("play.fog", "cluster")}, 1).at(0).gameplay.fog, FogMode::kCluster);
  for (const int tiles : {1, 64}) {
    for (const Dungeon& dungeon :
         With({Set("play.spawn_tiles", tiles), "roles.entry.size={min: 11, max: 13}"})) {
      EXPECT_THAT(dungeon.spawn_tiles, SizeIs(tiles));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Recipes, QuestKeys, Bases(), BaseName);

}  // namespace
}  // namespace undercroft::key_tests
