// The action that a request holds.
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/formats/messages/geometry.h"
#include "core/formats/messages/play.h"

namespace undercroft {
namespace {

absl::Status Needs(absl::string_view field, absl::string_view what) {
  return absl::InvalidArgumentError(absl::StrCat(field, " needs ", what));
}

absl::StatusOr<Ref> RefOf(absl::string_view field, const v1::RoomRef& room) {
  if (room.has_id()) return Ref{room.id()};
  if (room.has_view_id()) return Ref{room.view_id(), /*in_view=*/true};
  return Needs(field, "an id or a view_id");
}

absl::StatusOr<Ref> RefOf(absl::string_view field, const v1::LinkRef& link) {
  if (link.has_id()) return Ref{link.id()};
  if (link.has_view_exit()) return Ref{link.view_exit(), /*in_view=*/true};
  return Needs(field, "an id or a view_exit");
}

absl::StatusOr<EntityRef> RefOf(absl::string_view field, const v1::EntityRef& entity) {
  if (entity.has_id()) return EntityRef{entity.id()};
  if (entity.has_view_id()) return EntityRef{entity.view_id().id(), entity.view_id().room()};
  return Needs(field, "an id or a view_id");
}

// An action whose last member names what it acts on.
template <typename Kind, typename Message, typename... Others>
absl::StatusOr<Action> ActionOn(absl::string_view field, const Message& target, Others... others) {
  UC_ASSIGN_OR_RETURN(const auto ref, RefOf(field, target));
  return Kind{others..., ref};
}

Tally TallyOf(const v1::Tally& tally) { return {tally.name(), tally.count()}; }

JoinAction JoinOf(const v1::JoinAction& message) {
  JoinAction join = {.beside = message.beside(), .manual = message.manual()};
  for (const v1::Tally& charges : message.charges()) join.charges.push_back(TallyOf(charges));
  return join;
}

absl::StatusOr<Action> EnterOf(const v1::EnterAction& enter) {
  using By = EnterAction::By;
  const bool manual = enter.manual();
  switch (enter.target_case()) {
    case v1::EnterAction::kRoom:
      return EnterAction{By::kRoom, enter.room(), {}, manual};
    case v1::EnterAction::kPosition:
      return EnterAction{By::kPosition, 0, FromMessage(enter.position()), manual};
    case v1::EnterAction::kViewRoom:
      return EnterAction{By::kViewRoom, enter.view_room(), {}, manual};
    case v1::EnterAction::kViewPosition:
      return EnterAction{By::kViewPosition, 0, FromMessage(enter.view_position()), manual};
    case v1::EnterAction::kViewExit:
      return EnterAction{By::kViewExit, enter.view_exit(), {}, manual};
    case v1::EnterAction::TARGET_NOT_SET:
      break;
  }
  return Needs("enter", "a target: room, position, view_room, view_position or view_exit");
}

SearchAction SearchOf(const v1::SearchAction& message) {
  SearchAction search = {.in_view = message.has_view_position(), .radius = message.radius()};
  if (message.has_position()) search.near_tile = FromMessage(message.position());
  if (message.has_view_position()) search.near_tile = FromMessage(message.view_position());
  return search;
}

absl::StatusOr<Action> StairsOf(const v1::TakeStairsAction& stairs) {
  const bool down = stairs.direction() == v1::STAIRS_DIRECTION_DOWN;
  if (!down && stairs.direction() != v1::STAIRS_DIRECTION_UP) {
    return Needs("take_stairs", "a direction: STAIRS_DIRECTION_DOWN or STAIRS_DIRECTION_UP");
  }
  return TakeStairsAction{down, stairs.manual()};
}

absl::StatusOr<Action> RevealOf(const v1::RevealCommand& message) {
  RevealCommand reveal;
  for (const v1::RoomRef& room : message.rooms()) {
    UC_ASSIGN_OR_RETURN(reveal.rooms.emplace_back(), RefOf("each of command.reveal.rooms", room));
  }
  return reveal;
}

absl::StatusOr<Action> CommandOf(const v1::Command& command) {
  using Change = LinkCommand::Change;
  using Of = GrantCommand::Of;
  switch (command.kind_case()) {
    case v1::Command::kOpenLink:
      return ActionOn<LinkCommand>("command.open_link", command.open_link(), Change::kOpen);
    case v1::Command::kSealLink:
      return ActionOn<LinkCommand>("command.seal_link", command.seal_link(), Change::kSeal);
    case v1::Command::kUnsealLink:
      return ActionOn<LinkCommand>("command.unseal_link", command.unseal_link(), Change::kUnseal);
    case v1::Command::kGrantKey:
      return GrantCommand{Of::kKey, TallyOf(command.grant_key())};
    case v1::Command::kGrantItem:
      return GrantCommand{Of::kItem, TallyOf(command.grant_item())};
    case v1::Command::kGrantCharges:
      return GrantCommand{Of::kCharges, TallyOf(command.grant_charges())};
    case v1::Command::kReveal:
      return RevealOf(command.reveal());
    case v1::Command::kPlaceActor:
      return ActionOn<PlaceCommand>("command.place_actor", command.place_actor());
    case v1::Command::kRemoveEntity:
      return ActionOn<RemoveCommand>("command.remove_entity", command.remove_entity());
    case v1::Command::KIND_NOT_SET:
      break;
  }
  return Needs("command",
               "one of open_link, seal_link, unseal_link, grant_key, grant_item, grant_charges, "
               "reveal, place_actor and remove_entity");
}

}  // namespace

absl::StatusOr<Action> ActionOf(const v1::EnterRoomRequest& request) {
  switch (request.action_case()) {
    case v1::EnterRoomRequest::kJoin:
      return JoinOf(request.join());
    case v1::EnterRoomRequest::kEnter:
      return EnterOf(request.enter());
    case v1::EnterRoomRequest::kSearch:
      return SearchOf(request.search());
    case v1::EnterRoomRequest::kInteract:
      return InteractAction{};
    case v1::EnterRoomRequest::kLeave:
      return LeaveAction{};
    case v1::EnterRoomRequest::kTake:
      return ActionOn<TakeAction>("take.entity", request.take().entity());
    case v1::EnterRoomRequest::kUse:
      return ActionOn<UseAction>("use.entity", request.use().entity());
    case v1::EnterRoomRequest::kThrowSwitch:
      return ActionOn<ThrowSwitchAction>("throw_switch.entity", request.throw_switch().entity());
    case v1::EnterRoomRequest::kUnlock:
      return ActionOn<UnlockAction>("unlock.link", request.unlock().link());
    case v1::EnterRoomRequest::kLook:
      return ActionOn<LookAction>("look.link", request.look().link());
    case v1::EnterRoomRequest::kCommand:
      return CommandOf(request.command());
    case v1::EnterRoomRequest::kTakeStairs:
      return StairsOf(request.take_stairs());
    case v1::EnterRoomRequest::ACTION_NOT_SET:
      break;
  }
  return Needs("the request",
               "an action: join, enter, search, interact, leave, take, use, throw_switch, unlock, "
               "look, take_stairs or command");
}

}  // namespace undercroft
