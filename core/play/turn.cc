#include "core/play/turn.h"

#include <variant>

#include "core/play/viewer.h"

namespace undercroft {

OwnerId FindRoom(const Playable& playable, const Progress& progress, Ref room) {
  if (room.in_view) return Numbered(progress.seen_rooms, room.id);
  return playable.IsRoom(room.id) ? room.id : 0;
}

OwnerId FindLink(const Playable& playable, const Progress& progress, Ref link) {
  if (link.in_view) return std::abs(Numbered(progress.seen_exits, link.id));
  return playable.IsLink(link.id) ? link.id : 0;
}

const Entity* FindEntity(const Playable& playable, const Progress& progress, EntityRef entity) {
  if (!entity.view_room) return playable.EntityWithId(entity.id);
  const OwnerId room = Numbered(progress.seen_rooms, *entity.view_room);
  if (room == 0 || entity.id < 1 || entity.id > Count(playable.EntitiesIn(room))) return nullptr;
  return &playable.dungeon().entities[playable.EntitiesIn(room)[entity.id - 1]];
}

bool NeedsActor(const Action& action) {
  if (const auto* grant = std::get_if<GrantCommand>(&action)) {
    return grant->of == GrantCommand::Of::kCharges;
  }
  return !std::holds_alternative<LinkCommand>(action) &&
         !std::holds_alternative<RevealCommand>(action) &&
         !std::holds_alternative<RemoveCommand>(action);
}

Outcome Turn::Take(const Action& action) {
  if (!std::holds_alternative<JoinAction>(action)) {
    if (NeedsActor(action) && !Present(actor_)) {
      return {Refusal{RefusalReason::kNotJoined, "the actor has not joined the party"}};
    }
    if (progress_.actors.empty()) {
      return {Refusal{RefusalReason::kNotJoined, "nobody has joined the party yet"}};
    }
  }
  outcome_.refusal = std::visit([&](const auto& chosen) { return Do(chosen); }, action);
  if (outcome_.refusal) return std::move(outcome_);
  progress_.layout_digest = playable_.dungeon().layout_digest;
  progress_.floor = playable_.dungeon().floor;
  ++progress_.revision;
  TellPlayers();
  for (Event& event : outcome_.events) event.way = std::abs(event.way);
  return std::move(outcome_);
}

Actor* Turn::FindActor(absl::string_view name) {
  for (Actor& actor : progress_.actors) {
    if (actor.name == name) return &actor;
  }
  return nullptr;
}

void Turn::EmitAbout(const Entity& entity, EventKind kind) {
  Emit({kind, entity.room, 0, entity.position, entity.name, 0, entity.id});
}

void Turn::TellPlayers() {
  for (const Event& event : outcome_.events) {
    Event told = event;
    told.room = ids_.OfRoom(event.room);
    told.way = ids_.OfExit(event.way);
    if ((event.room != 0 && told.room == 0) || (event.way != 0 && told.way == 0)) continue;
    if (event.position) told.position = *event.position - playable_.origin();
    if (event.entity != 0) told.entity = ViewIdOf(playable_, *playable_.EntityWithId(event.entity));
    outcome_.view_events.push_back(std::move(told));
  }
}

}  // namespace undercroft
