#include "match.h"

#include "absl/strings/str_cat.h"
#include "client/library/view.h"
#include "core/base/status.h"

namespace example {

absl::Status Match::Descend() {
  ++floor_;
  progress_.Clear();
  view_.Clear();
  UC_RETURN_IF_ERROR(Generate());
  for (const std::string& player : players_) UC_RETURN_IF_ERROR(Join(player, ""));
  return absl::OkStatus();
}

absl::Status Match::JoinLate(const std::string& player) {
  players_.push_back(player);
  // Progress is bound to the layout, which `content.players` leaves as it is.
  UC_RETURN_IF_ERROR(Generate());
  return Join(player, players_.front());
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

absl::Status Match::Generate() {
  spec_.Clear();
  spec_.set_recipe(recipe_);
  spec_.set_seed(absl::StrCat(seed_, "/floor-", floor_));
  spec_.add_overrides(absl::StrCat("content.depth=", floor_));
  spec_.add_overrides(absl::StrCat("content.players=", players_.size()));
  UC_ASSIGN_OR_RETURN(dungeon_, client_.Generate(spec_));
  // From here on, a replica that would make a different dungeon refuses instead.
  spec_.set_fingerprint(dungeon_.fingerprint());
  return absl::OkStatus();
}

absl::Status Match::Join(const std::string& player, const std::string& beside) {
  v1::EnterRoomRequest request;
  request.mutable_join()->set_beside(beside);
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
