#include "core/formats/messages/play.h"

#include <string>
#include <vector>

#include "core/formats/messages/dungeon.h"
#include "core/formats/messages/gameplay.h"
#include "core/formats/messages/geometry.h"
#include "core/formats/messages/vocabulary.h"

namespace undercroft {
namespace {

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
  message.set_entity(event.entity);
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

void ToMessage(const ViewGate& gate, v1::ViewGate& message) {
  message.set_kind(ValueOf<v1::GateKind>(gate.kind));
  for (const Point at : gate.tiles) ToMessage(at, *message.add_tiles());
  message.set_facing(ValueOf<v1::Facing>(gate.facing));
  message.set_state(ValueOf<v1::GateState>(gate.state));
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
  Copy(exit.shut_by, message.mutable_shut_by());
  message.set_back(exit.back);
  for (const ViewGate& gate : exit.gates) ToMessage(gate, *message.add_gates());
}

void ToMessage(const ViewEntity& entity, v1::ViewEntity& message) {
  message.set_room(entity.room);
  message.set_id(entity.id);
  message.set_category(std::string(NameOf(entity.category)));
  message.set_name(entity.name);
  ToMessage(entity.position, *message.mutable_position());
  message.set_group(entity.group);
  ToMessage(entity.properties, *message.mutable_properties());
  message.set_lever(entity.lever);
}

void ToMessage(const ViewQuest& quest, v1::ViewQuest& message) {
  message.set_name(quest.name);
  message.set_description(quest.description);
  message.set_steps_done(quest.steps_done);
  message.set_completed(quest.completed);
  ToMessage(quest.properties, *message.mutable_properties());
}

void ToMessage(const ViewHoldings& holdings, v1::ViewHoldings& message) {
  Copy(holdings.keys, message.mutable_keys());
  ToMessage(holdings.spent_keys, *message.mutable_spent_keys());
  Copy(holdings.switches_on, message.mutable_switches_on());
  ToMessage(holdings.items, *message.mutable_items());
}

void ToMessage(const ViewTiles& tiles, v1::ViewTiles& message) {
  Copy(tiles.spans, message.mutable_spans());
  message.set_glyphs(tiles.glyphs);
  Copy(tiles.room_spans, message.mutable_room_spans());
  Copy(tiles.exit_spans, message.mutable_exit_spans());
  Copy(tiles.terrain_spans, message.mutable_terrain_spans());
  for (const Terrain& terrain : tiles.terrains) ToMessage(terrain, *message.add_terrains());
}

// The fields that a view and a delta have in common.
template <typename Shown, typename Message>
void CopyParts(const Shown& shown, Message& message) {
  message.set_revision(shown.revision);
  for (const ViewRoom& room : shown.rooms) ToMessage(room, *message.add_rooms());
  for (const ViewExit& exit : shown.exits) ToMessage(exit, *message.add_exits());
  for (const ViewEntity& entity : shown.entities) ToMessage(entity, *message.add_entities());
  for (const Actor& actor : shown.actors) ToMessage(actor, *message.add_actors());
  for (const ViewQuest& quest : shown.quests) ToMessage(quest, *message.add_quests());
  if (shown.exit_point) ToMessage(*shown.exit_point, *message.mutable_exit_point());
  message.set_floor(shown.floor);
  if (shown.entry_point) ToMessage(*shown.entry_point, *message.mutable_entry_point());
  message.set_stairs_down(shown.stairs_down);
}

}  // namespace

Progress FromMessage(const v1::Progress& message) {
  Progress progress = {.layout_digest = message.layout_digest(),
                       .revision = message.revision(),
                       .seen_rooms = IdsOf(message.seen_rooms()),
                       .seen_exits = IdsOf(message.seen_exits()),
                       .entered_rooms = IdsOf(message.entered_rooms()),
                       .walked_links = IdsOf(message.walked_links()),
                       .found_secrets = IdsOf(message.found_secrets()),
                       .used_rooms = IdsOf(message.used_rooms()),
                       .items = FromMessage(message.items()),
                       .keys_left = IdsOf(message.keys_left()),
                       .gone_entities = IdsOf(message.gone_entities()),
                       .unlocked_links = IdsOf(message.unlocked_links()),
                       .opened_links = IdsOf(message.opened_links()),
                       .sealed_links = IdsOf(message.sealed_links()),
                       .granted_keys = FromMessage(message.granted_keys()),
                       .switches_on = {message.switches_on().begin(), message.switches_on().end()},
                       .floor = message.floor()};
  for (const v1::Actor& actor : message.actors()) {
    progress.actors.push_back(
        {actor.name(), actor.room(), FromMessage(actor.charges()), IdsOf(actor.used_rooms())});
  }
  for (const v1::Progress& other : message.other_floors()) {
    progress.other_floors.push_back(undercroft::FromMessage(other));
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
  Copy(progress.keys_left, message.mutable_keys_left());
  Copy(progress.gone_entities, message.mutable_gone_entities());
  Copy(progress.unlocked_links, message.mutable_unlocked_links());
  Copy(progress.opened_links, message.mutable_opened_links());
  Copy(progress.sealed_links, message.mutable_sealed_links());
  ToMessage(progress.granted_keys, *message.mutable_granted_keys());
  Copy(progress.switches_on, message.mutable_switches_on());
  message.set_floor(progress.floor);
  for (const Progress& other : progress.other_floors) ToMessage(other, *message.add_other_floors());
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
  if (outcome.view_delta) ToMessage(*outcome.view_delta, *message.mutable_view_delta());
}

void ToMessage(const PlayerView& view, v1::PlayerView& message) {
  const ViewMap& map = view.map;
  CopyParts(view, message);
  ToMessage(map.bounds, *message.mutable_bounds());
  for (size_t first = 0; first < map.tiles.size(); first += map.bounds.width) {
    message.add_rows(map.tiles.substr(first, map.bounds.width));
  }
  Copy(map.room_runs, message.mutable_room_runs());
  Copy(map.exit_runs, message.mutable_exit_runs());
  for (const Terrain& terrain : map.terrains) ToMessage(terrain, *message.add_terrains());
  Copy(map.terrain_runs, message.mutable_terrain_runs());
  Copy(view.keys, message.mutable_keys());
  ToMessage(view.spent_keys, *message.mutable_spent_keys());
  Copy(view.switches_on, message.mutable_switches_on());
  ToMessage(view.items, *message.mutable_items());
}

void ToMessage(const ViewDelta& delta, v1::ViewDelta& message) {
  CopyParts(delta, message);
  message.set_since(delta.since);
  message.set_actor(delta.actor);
  if (!delta.tiles.spans.empty()) ToMessage(delta.tiles, *message.mutable_tiles());
  for (const ViewEntityId& entity : delta.gone_entities) {
    v1::ViewEntityId& gone = *message.add_gone_entities();
    gone.set_room(entity.room);
    gone.set_id(entity.id);
  }
  for (const ViewMove& move : delta.moves) {
    v1::ViewMove& moved = *message.add_moves();
    moved.set_actor(move.actor);
    moved.set_room(move.room);
  }
  if (delta.holdings) ToMessage(*delta.holdings, *message.mutable_holdings());
}

}  // namespace undercroft
