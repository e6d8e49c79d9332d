#include "core/formats/messages/play.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/formats/messages/dungeon.h"
#include "core/play/delta.h"
#include "core/play/enter_room.h"
#include "core/play/view.h"
#include "core/run/floor_recipe.h"
#include "server/service/call.h"
#include "server/service/handlers.h"
#include "undercroft/v1/play.pb.h"

namespace undercroft {
namespace {

using Source = absl::StatusOr<std::shared_ptr<const Playable>>;

// A floor that the recipe lacks can come only from a progress, whose check then says so.
Source FromSpec(Call& call, const v1::DungeonSpec& spec, int wanted_floor) {
  UC_ASSIGN_OR_RETURN(const auto recipe, call.RecipeFor(spec));
  const int floor = std::clamp(wanted_floor, 1, FloorCount(recipe->loaded.recipe));
  const std::string key =
      absl::StrCat("spec ", recipe->loaded.recipe.fingerprint, floor, " ", spec.seed());
  return call.Remember<Playable>(key, [&](size_t& bytes) -> absl::StatusOr<Playable> {
    UC_ASSIGN_OR_RETURN(Dungeon dungeon, call.Generate(*recipe, spec.seed(), floor));
    Playable playable(std::move(dungeon));
    bytes = playable.Bytes();
    return playable;
  });
}

// The key is the whole message. Its digest is only a claim, and one caller's forgery must not stand
// in for another's dungeon.
Source FromSaved(Call& call, const v1::Dungeon& saved) {
  const std::string key = "saved " + saved.SerializeAsString();
  return call.Remember<Playable>(key, [&](size_t& bytes) -> absl::StatusOr<Playable> {
    UC_ASSIGN_OR_RETURN(Dungeon dungeon, FromMessage(saved));
    WorkMeter meter = MeterFor(&call.observer());
    absl::StatusOr<Playable> playable = Playable::Open(std::move(dungeon), meter);
    UC_RETURN_IF_ERROR(call.Checkpoint());
    if (playable.ok()) bytes = playable->Bytes() + key.size();
    return playable;
  });
}

template <typename Request>
Source PlayableOf(Call& call, const Request& request) {
  if (request.has_spec()) {
    const int floor = request.spec().floor();
    return FromSpec(call, request.spec(), floor != 0 ? floor : request.progress().floor());
  }
  if (request.has_dungeon()) return FromSaved(call, request.dungeon());
  return absl::InvalidArgumentError("the request needs a spec or a saved dungeon");
}

// Null for a saved dungeon with no destination.
FloorSource OtherFloors(Call& call, const v1::EnterRoomRequest& request) {
  if (request.has_spec()) return [&](int floor) { return FromSpec(call, request.spec(), floor); };
  if (!request.has_destination()) return nullptr;
  return [&](int /*floor*/) -> Source {
    Source saved = FromSaved(call, request.destination());
    if (!absl::IsInvalidArgument(saved.status())) return saved;
    return absl::InvalidArgumentError(absl::StrCat("destination: ", saved.status().message()));
  };
}

}  // namespace

absl::Status HandleEnterRoom(Call& call, const v1::EnterRoomRequest& request,
                             v1::EnterRoomResponse& response) {
  UC_ASSIGN_OR_RETURN(const Action action, ActionOf(request));
  if (request.has_destination() && !(request.has_take_stairs() && request.has_dungeon())) {
    return absl::InvalidArgumentError("destination is only for take_stairs on a saved dungeon");
  }
  UC_ASSIGN_OR_RETURN(const auto playable, PlayableOf(call, request));
  Progress progress = FromMessage(request.progress());
  UC_ASSIGN_OR_RETURN(const Outcome outcome,
                      EnterRoom(*playable, request.actor(), action, progress, request.with_delta(),
                                OtherFloors(call, request)));
  ToMessage(outcome, response);
  ToMessage(progress, *response.mutable_progress());
  return absl::OkStatus();
}

absl::Status HandleGetPlayerView(Call& call, const v1::GetPlayerViewRequest& request,
                                 v1::GetPlayerViewResponse& response) {
  UC_ASSIGN_OR_RETURN(const auto playable, PlayableOf(call, request));
  const Progress progress = FromMessage(request.progress());
  if (request.has_since()) {
    UC_ASSIGN_OR_RETURN(const ViewDelta delta,
                        GetViewDelta(*playable, FromMessage(request.since()), progress));
    ToMessage(delta, *response.mutable_view_delta());
    return absl::OkStatus();
  }
  UC_ASSIGN_OR_RETURN(const PlayerView view, GetPlayerView(*playable, progress));
  ToMessage(view, *response.mutable_view());
  return absl::OkStatus();
}

}  // namespace undercroft
