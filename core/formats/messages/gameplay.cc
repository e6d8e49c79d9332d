#include "core/formats/messages/gameplay.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/formats/messages/vocabulary.h"

namespace undercroft {
namespace {

template <typename Enum>
absl::StatusOr<Enum> Known(absl::string_view field, int value, Enum last) {
  if (value < 0 || value > static_cast<int>(last) + 1) {
    return absl::InvalidArgumentError(absl::StrCat(field, " has the unknown value ", value));
  }
  return static_cast<Enum>(std::max(value - 1, 0));
}

void ToMessage(const Interaction& interaction, v1::Interaction& message) {
  message.set_room(interaction.room);
  message.set_entity(interaction.entity);
  message.set_quest(interaction.quest);
  message.set_step(interaction.step);
  message.set_skill(interaction.skill);
  for (const std::string& need : interaction.needs) message.add_needs(need);
  for (const Effect& effect : interaction.effects) {
    v1::Effect& added = *message.add_effects();
    added.set_kind(ValueOf<v1::EffectKind>(effect.kind));
    added.set_name(effect.name);
  }
  message.set_repeat(ValueOf<v1::Repeat>(interaction.repeat));
}

absl::StatusOr<Interaction> FromMessage(const v1::Interaction& message) {
  Interaction interaction = {.room = message.room(),
                             .entity = message.entity(),
                             .quest = message.quest(),
                             .step = message.step(),
                             .skill = message.skill(),
                             .needs = {message.needs().begin(), message.needs().end()}};
  for (const v1::Effect& effect : message.effects()) {
    if (effect.kind() == v1::EFFECT_KIND_UNSPECIFIED) {
      return absl::InvalidArgumentError(
          absl::StrCat("an effect in room ", message.room(), " has no kind"));
    }
    UC_ASSIGN_OR_RETURN(const EffectKind kind,
                        Known("an effect's kind", effect.kind(), EffectKind::kSignal));
    interaction.effects.push_back({kind, effect.name()});
  }
  UC_ASSIGN_OR_RETURN(interaction.repeat,
                      Known("an interaction's repeat", message.repeat(), Repeat::kAlways));
  return interaction;
}

}  // namespace

void ToMessage(const Encounter& encounter, v1::Encounter& message) {
  message.set_tactic(ValueOf<v1::Tactic>(encounter.tactic));
  message.set_level(encounter.level);
  message.set_budget(encounter.budget);
  message.set_spent(encounter.spent);
}

void ToMessage(const Gameplay& gameplay, v1::Gameplay& message) {
  message.set_fog(ValueOf<v1::FogMode>(gameplay.fog));
  for (const Quest& quest : gameplay.quests) {
    v1::Quest& added = *message.add_quests();
    added.set_name(quest.name);
    added.set_description(quest.description);
    added.set_steps(quest.steps);
    ToMessage(quest.properties, *added.mutable_properties());
  }
  for (const Skill& skill : gameplay.skills) {
    v1::Skill& added = *message.add_skills();
    added.set_name(skill.name);
    added.set_description(skill.description);
    added.set_charges(skill.charges);
  }
  for (const Interaction& interaction : gameplay.interactions) {
    ToMessage(interaction, *message.add_interactions());
  }
}

absl::StatusOr<Encounter> FromMessage(const v1::Encounter& message) {
  UC_ASSIGN_OR_RETURN(const Tactic tactic,
                      Known("an encounter's tactic", message.tactic(), Tactic::kBoss));
  return Encounter{tactic, message.level(), message.budget(), message.spent()};
}

absl::StatusOr<Gameplay> FromMessage(const v1::Gameplay& message) {
  Gameplay gameplay;
  UC_ASSIGN_OR_RETURN(gameplay.fog, Known("the fog mode", message.fog(), FogMode::kCluster));
  for (const v1::Quest& quest : message.quests()) {
    gameplay.quests.push_back(
        {quest.name(), quest.description(), quest.steps(), FromMessage(quest.properties())});
  }
  for (const v1::Skill& skill : message.skills()) {
    gameplay.skills.push_back({skill.name(), skill.description(), skill.charges()});
  }
  for (const v1::Interaction& each : message.interactions()) {
    UC_ASSIGN_OR_RETURN(Interaction interaction, FromMessage(each));
    gameplay.interactions.push_back(std::move(interaction));
  }
  return gameplay;
}

}  // namespace undercroft
