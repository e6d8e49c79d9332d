#include "client/cli/play/game.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/play/narration.h"
#include "client/library/view.h"
#include "core/base/status.h"
#include "core/formats/messages/geometry.h"

namespace undercroft {

Game::Game(Client client, v1::EnterRoomRequest source, std::vector<v1::Dungeon> saved)
    : client_(std::move(client)), request_(std::move(source)), saved_(std::move(saved)) {
  request_.set_actor("player");
  request_.set_with_delta(true);
}

absl::Status Game::Join() {
  request_.mutable_join();
  return Act().status();
}

absl::Status Game::Step(Side side) {
  const Point next = position_ + Outward(side);
  const StepRuling step = CheckStep(view_, request_.actor(), position_, next);
  // Walking into a lock or a drop goes through it, or logs the refusal.
  if (step.kind != StepKind::kWalk && step.kind != StepKind::kEnter) {
    return step.exit == 0 ? absl::OkStatus() : Take(step.exit);
  }
  if (step.kind == StepKind::kEnter) {
    ToMessage(next, *request_.mutable_enter()->mutable_view_position());
    UC_ASSIGN_OR_RETURN(const bool accepted, Act());
    if (!accepted) return absl::OkStatus();
  }
  position_ = next;
  for (const v1::ViewEntity& entity : view_.entities()) {
    if (FromMessage(entity.position()) != next) continue;
    log_.push_back(absl::StrCat("Here: ", Spoken(entity.name()), " (",
                                entity.lever() ? "lever" : entity.category(), ")."));
  }
  if (leads_down() && next == FromMessage(view_.exit_point())) {
    return TakeStairs(v1::STAIRS_DIRECTION_DOWN);
  }
  if (leads_up() && next == FromMessage(view_.entry_point())) {
    return TakeStairs(v1::STAIRS_DIRECTION_UP);
  }
  return absl::OkStatus();
}

absl::Status Game::TakeExit(size_t index) {
  const std::vector<const v1::ViewExit*> exits = Exits();
  return index < exits.size() ? Take(exits[index]->id()) : absl::OkStatus();
}

absl::Status Game::Search() {
  request_.mutable_search();
  return Act().status();
}

absl::Status Game::Interact() {
  request_.mutable_interact();
  return Act().status();
}

absl::Status Game::ThrowLever() {
  v1::ViewEntityId& lever = *request_.mutable_throw_switch()->mutable_entity()->mutable_view_id();
  lever.set_room(room().id());
  lever.set_id(0);
  int nearest = std::numeric_limits<int>::max();
  for (const v1::ViewEntity& entity : view_.entities()) {
    const int distance = Manhattan(FromMessage(entity.position()), position_);
    if (!entity.lever() || entity.room() != lever.room() || distance >= nearest) continue;
    nearest = distance;
    lever.set_id(entity.id());
  }
  return Act().status();
}

absl::Status Game::TakeStairs(v1::StairsDirection direction) {
  const bool down = direction == v1::STAIRS_DIRECTION_DOWN;
  if (down && view_.stairs_down() && !leads_down()) {
    log_.emplace_back("You cannot: the file holds no floor below this one.");
    return absl::OkStatus();
  }
  const int floor = view_.floor();
  const Score score = ScoreOfFloor();
  const v1::Dungeon* saved = SavedFloor(down ? floor + 1 : floor - 1);
  if (saved != nullptr) *request_.mutable_destination() = *saved;
  request_.mutable_take_stairs()->set_direction(direction);
  const absl::StatusOr<bool> accepted = Act();
  request_.clear_destination();
  if (!accepted.value_or(false)) return accepted.status();
  if (saved != nullptr) *request_.mutable_dungeon() = *saved;
  if (request_.has_spec()) request_.mutable_spec()->clear_floor();
  left_floors_[floor] = score;
  left_floors_.erase(view_.floor());
  return absl::OkStatus();
}

bool Game::finished() const {
  return view_.has_exit_point() && FromMessage(view_.exit_point()) == position_ && !leads_down();
}

bool Game::leads_down() const {
  return view_.stairs_down() && (request_.has_spec() || SavedFloor(view_.floor() + 1) != nullptr);
}

Game::Score Game::score() const {
  Score sum = ScoreOfFloor();
  for (const auto& [floor, score] : left_floors_) {
    sum.rooms_entered += score.rooms_entered;
    sum.quests_completed += score.quests_completed;
  }
  return sum;
}

std::vector<const v1::ViewExit*> Game::Exits() const {
  std::vector<const v1::ViewExit*> exits;
  for (const v1::ViewExit& exit : view_.exits()) {
    if (exit.room() == room().id()) exits.push_back(&exit);
  }
  return exits;
}

char Game::TileAt(Point at) const { return GlyphAt(view_, at); }

absl::StatusOr<bool> Game::Act() {
  UC_ASSIGN_OR_RETURN(const v1::EnterRoomResponse reply, client_.EnterRoom(request_));
  if (reply.has_refusal()) {
    log_.push_back(Narrate(reply.refusal()));
    return false;
  }
  UC_RETURN_IF_ERROR(ApplyDelta(reply.view_delta(), view_));
  *request_.mutable_progress() = reply.progress();
  for (const v1::Event& event : reply.view_events()) {
    if (event.kind() == v1::EVENT_KIND_JOINED || event.kind() == v1::EVENT_KIND_ENTERED ||
        event.kind() == v1::EVENT_KIND_ARRIVED) {
      position_ = FromMessage(event.position());
    }
  }
  for (std::string& line : Narrate(reply, view_)) log_.push_back(std::move(line));
  return true;
}

absl::Status Game::Take(int exit) {
  request_.mutable_enter()->set_view_exit(exit);
  return Act().status();
}

const v1::Dungeon* Game::SavedFloor(int floor) const {
  const auto found = std::ranges::find(saved_, floor, &v1::Dungeon::floor);
  return found == saved_.end() ? nullptr : &*found;
}

Game::Score Game::ScoreOfFloor() const {
  return {static_cast<int>(std::ranges::count_if(view_.rooms(), &v1::ViewRoom::entered)),
          static_cast<int>(std::ranges::count_if(view_.quests(), &v1::ViewQuest::completed))};
}

}  // namespace undercroft
