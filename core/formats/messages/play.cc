#include "core/formats/messages/play.h"

#include <string>
#include <vector>

#include "core/formats/messages/gameplay.h"
#include "core/formats/messages/geometry.h"
#include "core/formats/messages/vocabulary.h"

namespace undercroft {
namespace {

using undercroft::FromMessage;
using undercroft::ToMessage;
using TallyMessages = google::protobuf::RepeatedPtrField<v1::Tally>;

template <typename Item, typename Field>
void Copy(const std::vector<Item>& items, Field* field) {
  field->Add(items.begin(), items.end());
}

template <typename Field>
std::vector<int32_t> IdsOf(const Field& field) {
  return {field.begin(), field.end()};
}

Tallies FromMessage(const TallyMessages& messages) {
  Tallies tallies;
  for (const v1::Tally& tally : messages) tallies.push_back({tally.name(), tally.count()});
  return tallies;
}

void ToMessage(const Tallies& tallies, TallyMessages& messages) {
  for (const Tally& tally : tallies) {
    v1::Tally& message = *messages.Add();
    message.set_name(tally.name);
    message.set_count(tally.count);
  }
}

void ToMessage(const Actor& actor, v1::Actor& message) {
  message.set_name(actor.name);
  message.set_room(actor.room);
  ToMessage(actor.charges, *message.mutable_charges());
  Copy(actor.used_rooms, message.mutable_used_rooms());
}

void ToMessage(const InteractionResult& result, v1::InteractionResult& message) {
  message.set_outcome(ValueOf<v1::InteractionOutcome>(result.outcome));
  Copy(result.missing, message.mutable_missing());
}

void ToMessage(const Event& event, v1::Event& message) {
  message.set_kind(ValueOf<v1::EventKind>(event.kind));
  message.set_room(event.room);
  message.set_way(event.way);
  if (event.position) ToMessage(*event.position, *message.mutable_position());
  message.set_name(event.name);
  message.set_count(event.count);
}

void ToMessage(const ViewRoom& room, v1::ViewRoom& message) {
  message.set_id(room.id);
  message.set_role(room.role);
  Copy(room.tags, message.mutable_tags());
  ToMessage(room.bounds, *message.mutable_bounds());
  ToMessage(room.center, *message.mutable_center());
  message.set_cluster(room.cluster);
  message.set_entered(room.entered);
  if (room.interaction) {
    v1::ViewInteraction& interaction = *message.mutable_interaction();
    interaction.set_entity(room.interaction->entity);
    interaction.set_skill(room.interaction->skill);
    ToMessage(room.interaction->prospect, *interaction.mutable_prospect());
  }
  ToMessage(room.properties, *message.mutable_properties());
}

void ToMessage(const ViewExit& exit, v1::ViewExit& message) {
  message.set_id(exit.id);
  message.set_room(exit.room);
  ToMessage(exit.position, *message.mutable_position());
  message.set_leads_to(exit.leads_to);
  Copy(exit.keys, message.mutable_keys());
  message.set_state(ValueOf<v1::ExitState>(exit.state));
  message.set_secret(exit.secret);
  message.set_drop(exit.drop);
}

void ToMessage(const Entity& entity, v1::ViewEntity& message) {
  message.set_room(entity.room);
  message.set_id(entity.id);
  message.set_category(std::string(NameOf(entity.category)));
  message.set_name(entity.name);
  ToMessage(entity.position, *message.mutable_position());
  message.set_group(entity.group);
  ToMessage(entity.properties, *message.mutable_properties());
}

void ToMessage(const ViewQuest& quest, v1::ViewQuest& message) {
  message.set_name(quest.name);
  message.set_description(quest.description);
  message.set_steps_done(quest.steps_done);
  message.set_completed(quest.completed);
  ToMessage(quest.properties, *message.mutable_properties());
}

absl::StatusOr<Action> TargetOf(const v1::EnterAction& enter) {
  using By = EnterAction::By;
  switch (enter.target_case()) {
    case v1::EnterAction::kRoom:
      return EnterAction{By::kRoom, enter.room()};
    case v1::EnterAction::kPosition:
      return EnterAction{By::kPosition, 0, FromMessage(enter.position())};
    case v1::EnterAction::kViewRoom:
      return EnterAction{By::kViewRoom, enter.view_room()};
    case v1::EnterAction::kViewPosition:
      return EnterAction{By::kViewPosition, 0, FromMessage(enter.view_position())};
    case v1::EnterAction::kViewExit:
      return EnterAction{By::kViewExit, enter.view_exit()};
    case v1::EnterAction::TARGET_NOT_SET:
      break;
  }
  return absl::InvalidArgumentError(
      "enter needs a target: room, position, view_room, view_position or view_exit");
}

}  // namespace

absl::StatusOr<Action> ActionOf(const v1::EnterRoomRequest& request) {
  switch (request.action_case()) {
    case v1::EnterRoomRequest::kJoin:
      return JoinAction{request.join().beside(), FromMessage(request.join().charges())};
    case v1::EnterRoomRequest::kEnter:
      return TargetOf(request.enter());
    case v1::EnterRoomRequest::kSearch:
      return SearchAction{};
    case v1::EnterRoomRequest::kInteract:
      return InteractAction{};
    case v1::EnterRoomRequest::kLeave:
      return LeaveAction{};
    default:
      break;
  }
  return absl::InvalidArgumentError(
      "the request needs an action: join, enter, search, interact or leave");
}

Progress FromMessage(const v1::Progress& message) {
  Progress progress = {.layout_digest = message.layout_digest(),
                       .revision = message.revision(),
                       .seen_rooms = IdsOf(message.seen_rooms()),
                       .seen_exits = IdsOf(message.seen_exits()),
                       .entered_rooms = IdsOf(message.entered_rooms()),
                       .walked_links = IdsOf(message.walked_links()),
                       .found_secrets = IdsOf(message.found_secrets()),
                       .used_rooms = IdsOf(message.used_rooms()),
                       .items = FromMessage(message.items())};
  for (const v1::Actor& actor : message.actors()) {
    progress.actors.push_back(
        {actor.name(), actor.room(), FromMessage(actor.charges()), IdsOf(actor.used_rooms())});
  }
  return progress;
}

void ToMessage(const Progress& progress, v1::Progress& message) {
  message.set_layout_digest(progress.layout_digest);
  message.set_revision(progress.revision);
  for (const Actor& actor : progress.actors) ToMessage(actor, *message.add_actors());
  Copy(progress.seen_rooms, message.mutable_seen_rooms());
  Copy(progress.seen_exits, message.mutable_seen_exits());
  Copy(progress.entered_rooms, message.mutable_entered_rooms());
  Copy(progress.walked_links, message.mutable_walked_links());
  Copy(progress.found_secrets, message.mutable_found_secrets());
  Copy(progress.used_rooms, message.mutable_used_rooms());
  ToMessage(progress.items, *message.mutable_items());
}

void ToMessage(const Outcome& outcome, v1::EnterRoomResponse& message) {
  if (outcome.refusal) {
    v1::Refusal& refusal = *message.mutable_refusal();
    refusal.set_reason(ValueOf<v1::RefusalReason>(outcome.refusal->reason));
    refusal.set_message(outcome.refusal->message);
    Copy(outcome.refusal->missing, refusal.mutable_missing());
  }
  if (outcome.interaction) ToMessage(*outcome.interaction, *message.mutable_interaction());
  for (const Event& event : outcome.events) ToMessage(event, *message.add_events());
  for (const Event& event : outcome.view_events) ToMessage(event, *message.add_view_events());
}

void ToMessage(const PlayerView& view, v1::PlayerView& message) {
  const ViewMap& map = view.map;
  message.set_revision(view.revision);
  ToMessage(map.bounds, *message.mutable_bounds());
  for (size_t first = 0; first < map.tiles.size(); first += map.bounds.width) {
    message.add_rows(map.tiles.substr(first, map.bounds.width));
  }
  Copy(map.room_runs, message.mutable_room_runs());
  for (const ViewRoom& room : view.rooms) ToMessage(room, *message.add_rooms());
  for (const ViewExit& exit : view.exits) ToMessage(exit, *message.add_exits());
  for (const Entity& entity : view.entities) ToMessage(entity, *message.add_entities());
  for (const Actor& actor : view.actors) ToMessage(actor, *message.add_actors());
  Copy(view.keys, message.mutable_keys());
  ToMessage(view.items, *message.mutable_items());
  for (const ViewQuest& quest : view.quests) ToMessage(quest, *message.add_quests());
  if (view.exit_point) ToMessage(*view.exit_point, *message.mutable_exit_point());
}

}  // namespace undercroft
