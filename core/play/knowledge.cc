#include "core/play/knowledge.h"

#include <algorithm>
#include <utility>

namespace undercroft {

bool Shows(const Playable& playable, const Progress& progress, ExitId exit) {
  const Link& link = playable.LinkOf(exit);
  return !link.secret || Has(progress.found_secrets, link.id);
}

bool SeenThrough(const Playable& playable, const Progress& progress, ExitId exit) {
  const Link& link = playable.LinkOf(exit);
  return (link.keys.empty() && link.kind != LinkKind::kDrop) ||
         Has(progress.walked_links, link.id) || FogLiftsAlong(playable, exit);
}

bool FogLiftsAlong(const Playable& playable, ExitId exit) {
  const int cluster = playable.RoomOf(playable.Start(exit)).cluster;
  return playable.dungeon().gameplay.fog == FogMode::kCluster && !playable.LinkOf(exit).secret &&
         cluster != 0 && playable.RoomOf(playable.End(exit)).cluster == cluster;
}

std::vector<std::string> Missing(const Playable& playable, const Progress& progress,
                                 const std::vector<std::string>& names) {
  const auto entered = [&](OwnerId room) { return Has(progress.entered_rooms, room); };
  std::vector<std::string> missing;
  for (const std::string& name : names) {
    if (CountOf(progress.items, name) == 0 &&
        std::ranges::none_of(playable.RoomsOfKey(name), entered)) {
      missing.push_back(name);
    }
  }
  return missing;
}

int StepsDone(const Playable& playable, const Progress& progress, absl::string_view quest) {
  int done = 0;
  for (const OwnerId room : playable.RoomsOfQuest(quest)) {
    if (!Has(progress.used_rooms, room)) break;
    ++done;
  }
  return done;
}

InteractionResult PreviewInteraction(const Playable& playable, const Progress& progress,
                                     const Interaction& interaction, const Actor* actor) {
  if ((interaction.repeat == Repeat::kOnce && Has(progress.used_rooms, interaction.room)) ||
      (actor != nullptr && Has(actor->used_rooms, interaction.room))) {
    return {InteractionOutcome::kUsedUp};
  }
  if (!interaction.quest.empty() &&
      StepsDone(playable, progress, interaction.quest) + 1 < interaction.step) {
    return {InteractionOutcome::kTooEarly};
  }
  std::vector<std::string> missing = Missing(playable, progress, interaction.needs);
  if (!missing.empty()) return {InteractionOutcome::kNeedsItems, std::move(missing)};
  if (actor != nullptr && !interaction.skill.empty() &&
      CountOf(actor->charges, interaction.skill) == 0) {
    return {InteractionOutcome::kNoCharge, {interaction.skill}};
  }
  return {InteractionOutcome::kDone};
}

}  // namespace undercroft
