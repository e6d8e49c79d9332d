// Keys, levers, pickups and interactions.
#include <algorithm>

#include "core/play/turn.h"

namespace undercroft {

Turn::Refused Turn::Do(const InteractAction& /*interact*/) {
  const Interaction* interaction = InteractionLeftIn(playable_, progress_, actor_->room);
  if (interaction == nullptr) {
    return Refusal{RefusalReason::kNothingHere, "there is nothing to use in this room"};
  }
  Try(*interaction);
  return std::nullopt;
}

Turn::Refused Turn::Do(const TakeAction& take) {
  const Entity* entity = WithinReach(take.entity);
  if (entity != nullptr && entity->category == Category::kPickup) {
    Insert(progress_.gone_entities, playable_.TileNumber(entity->position));
    EmitAbout(*entity, EventKind::kTaken);
  } else if (entity != nullptr && entity->category == Category::kKey &&
             !playable_.IsLever(*entity)) {
    PickUp(*entity);
  } else {
    return Refusal{RefusalReason::kNothingHere, "this room has no such key or pickup"};
  }
  return std::nullopt;
}

Turn::Refused Turn::Do(const UseAction& use) {
  const Entity* entity = WithinReach(use.entity);
  const Interaction* interaction = playable_.InteractionIn(actor_->room);
  if (entity == nullptr || interaction == nullptr || interaction->entity != entity->id) {
    return Refusal{RefusalReason::kNothingHere, "this room has no such thing to use"};
  }
  Try(*interaction);
  return std::nullopt;
}

Turn::Refused Turn::Do(const ThrowSwitchAction& throw_switch) {
  const Entity* lever = WithinReach(throw_switch.entity);
  if (lever == nullptr || !playable_.IsLever(*lever)) {
    return Refusal{RefusalReason::kNothingHere, "this room has no such lever"};
  }
  std::vector<std::string>& on = progress_.switches_on;
  const bool was_on = std::erase(on, lever->name) > 0;
  if (!was_on) on.insert(std::ranges::lower_bound(on, lever->name), lever->name);
  EmitAbout(*lever, was_on ? EventKind::kSwitchedOff : EventKind::kSwitchedOn);
  return std::nullopt;
}

const Entity* Turn::WithinReach(EntityRef entity) const {
  const Entity* found = FindEntity(playable_, progress_, entity);
  const bool here =
      found != nullptr && found->room == actor_->room && StillThere(playable_, progress_, *found);
  return here ? found : nullptr;
}

void Turn::PickUp(const Entity& key) {
  Erase(progress_.keys_left, playable_.TileNumber(key.position));
  Emit({EventKind::kKeyFound, key.room, 0, key.position, key.name});
}

void Turn::Try(const Interaction& interaction) {
  const KeySet keys =
      interaction.needs.empty() ? KeySet() : HoldingsOf(playable_, progress_).keys();
  outcome_.interaction = PreviewInteraction(playable_, progress_, keys, interaction, actor_);
  if (outcome_.interaction->outcome != InteractionOutcome::kDone) return;
  const OwnerId room = interaction.room;
  Insert(progress_.used_rooms, room);
  if (interaction.repeat == Repeat::kOncePerActor) Insert(actor_->used_rooms, room);

  const Point at = playable_.EntityWithId(interaction.entity)->position;
  const auto emit = [&](EventKind kind, const std::string& name, int count) {
    Emit({kind, room, 0, at, name, count});
  };
  const int step = interaction.step;
  const bool last = step == Count(playable_.RoomsOfQuest(interaction.quest));
  if (interaction.quest.empty()) {
    Tally& charges = *std::ranges::find(actor_->charges, interaction.skill, &Tally::name);
    emit(EventKind::kSkillUsed, interaction.skill, --charges.count);
  } else if (step == 1 || !last) {
    emit(step == 1 ? EventKind::kQuestStarted : EventKind::kQuestAdvanced, interaction.quest, step);
  }
  for (const Effect& effect : interaction.effects) {
    const bool gives = effect.kind == EffectKind::kGiveItem;
    if (effect.kind == EffectKind::kSignal) {
      emit(EventKind::kSignal, effect.name, 0);
    } else if (AddItems(effect.name, gives ? 1 : -1) != 0) {
      emit(gives ? EventKind::kItemGained : EventKind::kItemLost, effect.name, 0);
    }
  }
  if (!interaction.quest.empty() && last) emit(EventKind::kQuestCompleted, interaction.quest, step);
}

int Turn::AddItems(const std::string& name, int count) {
  const int had = CountOf(progress_.items, name);
  const int has = std::clamp(had + count, 0, kMaxTally);
  SetCount(progress_.items, name, has);
  return has - had;
}

}  // namespace undercroft
