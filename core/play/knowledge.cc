#include "core/play/knowledge.h"

#include <algorithm>
#include <utility>

namespace undercroft {
namespace {

bool Includes(const Playable& playable, const KeySet& keys, absl::string_view name) {
  const int key = playable.puzzle().FindKey(name);
  return key != kNoKey && keys[key];
}

}  // namespace

bool BeenOpened(const Playable& playable, const Progress& progress, ExitId exit) {
  const Link& link = playable.LinkOf(exit);
  return Has(progress.walked_links, link.id) || Has(progress.unlocked_links, link.id) ||
         (link.locked() && Has(progress.opened_links, link.id));
}

bool SeenThrough(const Playable& playable, const Progress& progress, ExitId exit) {
  const Link& link = playable.LinkOf(exit);
  return (!link.locked() && link.kind != LinkKind::kDrop) || BeenOpened(playable, progress, exit) ||
         FogLiftsAlong(playable, exit);
}

bool FogLiftsAlong(const Playable& playable, ExitId exit) {
  const int cluster = playable.RoomOf(playable.Start(exit)).cluster;
  return playable.dungeon().gameplay.fog == FogMode::kCluster && !playable.LinkOf(exit).secret &&
         cluster != 0 && playable.RoomOf(playable.End(exit)).cluster == cluster;
}

Holdings HoldingsOf(const Playable& playable, const Progress& progress) {
  const Puzzle& puzzle = playable.puzzle();
  Holdings holdings;
  for (int index = 0; index < Count(puzzle.pickups); ++index) {
    const Pickup& pickup = puzzle.pickups[index];
    const KeyKind kind = puzzle.keys[pickup.key].kind;
    if (kind != KeyKind::kSwitch && Has(progress.entered_rooms, pickup.room + 1) &&
        !Has(progress.keys_left, playable.pickup_tiles()[index])) {
      holdings.Take(pickup.key, kind);
    }
  }
  for (const Tally& granted : progress.granted_keys) {
    const int key = puzzle.FindKey(granted.name);
    for (int copy = 0; copy < granted.count; ++copy) holdings.Take(key, puzzle.keys[key].kind);
  }
  for (const std::string& name : progress.switches_on) {
    holdings.Take(puzzle.FindKey(name), KeyKind::kSwitch);
  }
  for (const OwnerId link : progress.unlocked_links) {
    const Gate& gate = playable.GateOf(link);
    // Only a progress that has been edited lists a door that it could not have paid for.
    if ((gate.price & ~holdings.keys()).none()) {
      holdings.Pass(LinkIndexOf(playable.dungeon(), link), gate);
    }
  }
  return holdings;
}

ExitState StateOf(const Playable& playable, const Progress& progress, const KeySet& keys,
                  ExitId exit) {
  if (Has(progress.sealed_links, std::abs(exit))) return ExitState::kSealed;
  const Obstacle obstacle =
      playable.GateOf(exit).ObstacleTo(HeadingOf(exit), keys, BeenOpened(playable, progress, exit));
  if (obstacle == Obstacle::kDrop) return ExitState::kBlocked;
  if (obstacle == Obstacle::kNone || Has(progress.opened_links, std::abs(exit))) {
    return ExitState::kOpen;
  }
  return obstacle == Obstacle::kBarred ? ExitState::kBarred : ExitState::kLocked;
}

std::vector<std::string> MissingAt(const Playable& playable, const Progress& progress,
                                   const KeySet& keys, ExitId exit) {
  const Link& link = playable.LinkOf(exit);
  const KeySet lacking = playable.GateOf(exit).Missing(keys, BeenOpened(playable, progress, exit));
  std::vector<std::string> missing;
  for (const std::string& name : link.keys) {
    if (Includes(playable, lacking, name)) missing.push_back(name);
  }
  for (const std::string& name : link.shut_by) {
    if (Includes(playable, keys, name)) missing.push_back(name);
  }
  return missing;
}

bool StillThere(const Playable& playable, const Progress& progress, const Entity& entity) {
  const int tile = playable.TileNumber(entity.position);
  if (Has(progress.gone_entities, tile)) return false;
  return entity.category != Category::kKey || !Has(progress.entered_rooms, entity.room) ||
         Has(progress.keys_left, tile) || playable.IsLever(entity);
}

const Interaction* InteractionLeftIn(const Playable& playable, const Progress& progress,
                                     OwnerId room) {
  const Interaction* interaction = playable.InteractionIn(room);
  if (interaction == nullptr) return nullptr;
  const Entity& thing = *playable.EntityWithId(interaction->entity);
  return StillThere(playable, progress, thing) ? interaction : nullptr;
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
                                     const KeySet& keys, const Interaction& interaction,
                                     const Actor* actor) {
  if ((interaction.repeat == Repeat::kOnce && Has(progress.used_rooms, interaction.room)) ||
      (actor != nullptr && Has(actor->used_rooms, interaction.room))) {
    return {InteractionOutcome::kUsedUp};
  }
  if (!interaction.quest.empty() &&
      StepsDone(playable, progress, interaction.quest) + 1 < interaction.step) {
    return {InteractionOutcome::kTooEarly};
  }
  std::vector<std::string> missing;
  for (const std::string& name : interaction.needs) {
    // An item from another floor does not stand in for a key of its name.
    const bool item =
        CountOf(progress.items, name) > 0 && (playable.IsItem(name) || !playable.KindOf(name));
    if (!item && !Includes(playable, keys, name)) missing.push_back(name);
  }
  if (!missing.empty()) return {InteractionOutcome::kNeedsItems, std::move(missing)};
  if (actor != nullptr && !interaction.skill.empty() &&
      CountOf(actor->charges, interaction.skill) == 0) {
    return {InteractionOutcome::kNoCharge, {interaction.skill}};
  }
  return {InteractionOutcome::kDone};
}

}  // namespace undercroft
