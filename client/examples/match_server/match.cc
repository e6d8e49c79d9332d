#include "match.h"

#include "absl/strings/str_cat.h"
#include "core/base/status.h"

namespace example {

absl::Status Match::Descend() {
  ++floor_;
  progress_.Clear();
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
  return std::vector(response.view_events().begin(), response.view_events().end());
}

absl::StatusOr<v1::PlayerView> Match::View() const {
  v1::GetPlayerViewRequest request;
  *request.mutable_spec() = spec_;
  *request.mutable_progress() = progress_;
  UC_ASSIGN_OR_RETURN(v1::GetPlayerViewResponse response, client_.GetPlayerView(request));
  return std::move(*response.mutable_view());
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
  *request.mutable_spec() = spec_;
  if (progress_.revision() > 0) *request.mutable_progress() = progress_;
  UC_ASSIGN_OR_RETURN(v1::EnterRoomResponse response, client_.EnterRoom(request));
  progress_ = response.progress();
  return response;
}

}  // namespace example
