#include "match.h"

#include "absl/strings/str_cat.h"
#include "client/library/view.h"
#include "core/base/status.h"

namespace example {
namespace {

constexpr int kFloorsOfPlainRecipe = 3;

}  // namespace

absl::Status Match::Begin() {
  v1::GetRecipeRequest request;
  request.set_recipe(recipe_);
  UC_ASSIGN_OR_RETURN(const v1::GetRecipeResponse recipe, client_.GetRecipe(request));
  has_run_ = recipe.floors() > 0;
  UC_RETURN_IF_ERROR(Pin());
  for (const std::string& player : players_) UC_RETURN_IF_ERROR(Join(player, ""));
  return absl::OkStatus();
}

absl::Status Match::Descend() {
  v1::EnterRoomRequest request;
  request.mutable_take_stairs()->set_direction(v1::STAIRS_DIRECTION_DOWN);
  UC_RETURN_IF_ERROR(Insist(players_.front(), request));
  return FetchFloor();
}

absl::Status Match::JoinLate(const std::string& player) {
  // Tried on a copy: during an upgrade, the new pin may be of another dungeon.
  Match larger = *this;
  larger.players_.push_back(player);
  // Progress is bound to the layout, which `content.players` leaves as it is.
  UC_RETURN_IF_ERROR(larger.Pin());
  UC_RETURN_IF_ERROR(larger.Join(player, players_.front()));
  *this = std::move(larger);
  return absl::OkStatus();
}

absl::StatusOr<std::vector<v1::Event>> Match::TakeExit(const std::string& player, int view_exit) {
  v1::EnterRoomRequest request;
  request.mutable_enter()->set_view_exit(view_exit);
  UC_ASSIGN_OR_RETURN(const v1::EnterRoomResponse response, Act(player, request));
  for (const v1::ViewEntity& entity : response.view_delta().entities()) {
    if (entity.category() != "enemy") continue;
    v1::ViewEntityId& dead = *request.mutable_command()->mutable_remove_entity()->mutable_view_id();
    dead.set_room(entity.room());
    dead.set_id(entity.id());
    UC_RETURN_IF_ERROR(Act(player, request).status());
  }
  return std::vector(response.view_events().begin(), response.view_events().end());
}

absl::Status Match::ThrowLever(const std::string& player, const v1::ViewEntity& lever) {
  v1::EnterRoomRequest request;
  v1::ViewEntityId& id = *request.mutable_throw_switch()->mutable_entity()->mutable_view_id();
  id.set_room(lever.room());
  id.set_id(lever.id());
  return Insist(player, request);
}

absl::Status Match::Pin() {
  spec_.Clear();
  spec_.set_recipe(recipe_);
  spec_.set_seed(seed_);
  if (!has_run_) spec_.add_overrides(absl::StrCat("run.floors=", kFloorsOfPlainRecipe));
  spec_.add_overrides(absl::StrCat("content.players=", players_.size()));
  UC_RETURN_IF_ERROR(FetchFloor());
  // From here on, a replica that would make a different run refuses instead.
  spec_.set_fingerprint(dungeon_.fingerprint());
  return absl::OkStatus();
}

absl::Status Match::FetchFloor() {
  v1::DungeonSpec spec = spec_;
  spec.set_floor(floor());
  UC_ASSIGN_OR_RETURN(dungeon_, client_.Generate(spec));
  return absl::OkStatus();
}

absl::Status Match::Join(const std::string& player, const std::string& beside) {
  v1::EnterRoomRequest request;
  request.mutable_join()->set_beside(beside);
  return Insist(player, request);
}

absl::Status Match::Insist(const std::string& player, const v1::EnterRoomRequest& request) {
  UC_ASSIGN_OR_RETURN(const v1::EnterRoomResponse response, Act(player, request));
  if (response.has_refusal()) return absl::FailedPreconditionError(response.refusal().message());
  return absl::OkStatus();
}

absl::StatusOr<v1::EnterRoomResponse> Match::Act(const std::string& player,
                                                 v1::EnterRoomRequest request) {
  request.set_actor(player);
  request.set_with_delta(true);
  *request.mutable_spec() = spec_;
  if (progress_.revision() > 0) *request.mutable_progress() = progress_;
  UC_ASSIGN_OR_RETURN(v1::EnterRoomResponse response, client_.EnterRoom(request));
  progress_ = response.progress();
  if (response.has_view_delta()) {
    UC_RETURN_IF_ERROR(undercroft::ApplyDelta(response.view_delta(), view_));
  }
  return response;
}

}  // namespace example
