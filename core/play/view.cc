#include "core/play/view.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/status.h"
#include "core/play/view_ids.h"
#include "core/play/view_map.h"

namespace undercroft {
namespace {

// Numbers things from 1 in the order in which they are asked for. 0 stays 0.
class Renumbering {
 public:
  int Of(int id) { return id == 0 ? 0 : ids_.try_emplace(id, Count(ids_) + 1).first->second; }

 private:
  std::map<int, int> ids_;
};

void AddContents(const Playable& playable, const Progress& progress, OwnerId room_id,
                 ViewRoom& room, PlayerView& view) {
  const Interaction* interaction = playable.InteractionIn(room_id);
  Renumbering groups;
  int id = 0;
  for (const int index : playable.EntitiesIn(room_id)) {
    const Entity& entity = playable.dungeon().entities[index];
    ++id;
    if (entity.category == Category::kKey && room.entered) {
      view.keys.push_back(entity.name);
      continue;
    }
    view.entities.push_back({.id = id,
                             .category = entity.category,
                             .name = entity.name,
                             .room = room.id,
                             .position = entity.position - playable.origin(),
                             .group = groups.Of(entity.group),
                             .properties = entity.properties});
    if (interaction != nullptr && interaction->entity == entity.id) {
      room.interaction = {id, interaction->skill,
                          PreviewInteraction(playable, progress, *interaction, nullptr)};
    }
  }
}

void AddRooms(const Playable& playable, const Progress& progress, PlayerView& view) {
  Renumbering clusters;
  view.rooms.reserve(progress.seen_rooms.size());
  for (const OwnerId id : progress.seen_rooms) {
    const Room& room = playable.RoomOf(id);
    const Point corner = Point{room.bounds.x, room.bounds.y} - playable.origin();
    ViewRoom shown = {.id = Count(view.rooms) + 1,
                      .role = room.role,
                      .tags = room.tags,
                      .bounds = {corner.x, corner.y, room.bounds.width, room.bounds.height},
                      .center = room.center - playable.origin(),
                      .cluster = clusters.Of(room.cluster),
                      .entered = Has(progress.entered_rooms, id),
                      .properties = room.properties};
    AddContents(playable, progress, id, shown, view);
    view.rooms.push_back(std::move(shown));
  }
  std::ranges::stable_sort(view.keys);
  view.keys.erase(std::unique(view.keys.begin(), view.keys.end()), view.keys.end());
}

// A drop's lock stands before it, so from above one sees only the lock and from below only the
// drop.
ViewExit ExitOf(const Playable& playable, const Progress& progress, const ViewIds& ids,
                ExitId exit) {
  const Link& link = playable.LinkOf(exit);
  const bool through = SeenThrough(playable, progress, exit);
  const bool foot = IsFootOfDrop(playable.dungeon(), exit);
  ViewExit shown = {.id = ids.OfExit(exit),
                    .room = ids.OfRoom(playable.Start(exit)),
                    .position = playable.ThresholdOf(exit).outside - playable.origin(),
                    .leads_to = through ? ids.OfRoom(playable.End(exit)) : 0,
                    .secret = link.secret,
                    .drop = link.kind == LinkKind::kDrop && (through || foot || link.keys.empty())};
  if (through || !foot) shown.keys = link.keys;
  if (!Missing(playable, progress, shown.keys).empty()) shown.state = ExitState::kLocked;
  if (foot) shown.state = ExitState::kBlocked;
  return shown;
}

void AddParty(const Playable& playable, const Progress& progress, const ViewIds& ids,
              PlayerView& view) {
  for (const Actor& actor : progress.actors) {
    if (actor.room == 0) continue;
    Actor shown = {actor.name, ids.OfRoom(actor.room), actor.charges};
    for (const OwnerId room : actor.used_rooms) Insert(shown.used_rooms, ids.OfRoom(room));
    view.actors.push_back(std::move(shown));
  }
  view.items = progress.items;
  for (const Quest& quest : playable.dungeon().gameplay.quests) {
    const int done = StepsDone(playable, progress, quest.name);
    if (done == 0) continue;
    view.quests.push_back(
        {quest.name, quest.description, done, done == quest.steps, quest.properties});
  }
  std::ranges::stable_sort(view.quests, {}, &ViewQuest::name);
}

}  // namespace

absl::StatusOr<PlayerView> GetPlayerView(const Playable& playable, const Progress& progress) {
  UC_RETURN_IF_ERROR(CheckProgress(playable, progress));
  const ViewIds ids(playable, progress);
  PlayerView view = {progress.revision, DrawKnownTiles(playable, progress, ids)};
  AddRooms(playable, progress, view);
  view.exits.reserve(progress.seen_exits.size());
  for (const ExitId exit : progress.seen_exits) {
    view.exits.push_back(ExitOf(playable, progress, ids, exit));
  }
  AddParty(playable, progress, ids, view);
  if (ids.OfRoom(playable.exit()) != 0) {
    view.exit_point = playable.dungeon().exit_point - playable.origin();
  }
  return view;
}

}  // namespace undercroft
