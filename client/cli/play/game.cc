#include "client/cli/play/game.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/play/narration.h"
#include "client/cli/play/view_tiles.h"
#include "core/base/status.h"
#include "core/base/vocabulary.h"
#include "core/formats/messages/geometry.h"

namespace undercroft {

Game::Game(Client client, v1::EnterRoomRequest source)
    : client_(std::move(client)), request_(std::move(source)) {
  request_.set_actor("player");
  if (request_.has_spec()) *look_.mutable_spec() = request_.spec();
  if (request_.has_dungeon()) *look_.mutable_dungeon() = request_.dungeon();
}

absl::Status Game::Join() {
  request_.mutable_join();
  return Act().status();
}

absl::Status Game::Step(Side side) {
  const Point next = position_ + Outward(side);
  const char glyph = TileAt(next);
  if (glyph != tile::kUnknown && !tile::IsWalkable(glyph)) return absl::OkStatus();
  if (glyph == tile::kLockedDoor || glyph == tile::kDrop) {
    const v1::ViewExit* exit = ExitThrough(view_, room().id(), next);
    if (exit == nullptr) return absl::OkStatus();
    const bool opened = exit->leads_to() != 0 && exit->state() == v1::EXIT_STATE_OPEN;
    if (!opened || exit->drop()) return Take(*exit);
  }
  const int next_room = RoomAt(view_, next);
  if (glyph == tile::kUnknown || (next_room != 0 && next_room != room().id())) {
    ToMessage(next, *request_.mutable_enter()->mutable_view_position());
    UC_ASSIGN_OR_RETURN(const bool accepted, Act());
    if (!accepted) return absl::OkStatus();
  }
  position_ = next;
  for (const v1::ViewEntity& entity : view_.entities()) {
    if (FromMessage(entity.position()) != next) continue;
    log_.push_back(absl::StrCat("Here: ", Spoken(entity.name()), " (", entity.category(), ")."));
  }
  return absl::OkStatus();
}

absl::Status Game::TakeExit(size_t index) {
  const std::vector<const v1::ViewExit*> exits = Exits();
  return index < exits.size() ? Take(*exits[index]) : absl::OkStatus();
}

absl::Status Game::Search() {
  request_.mutable_search();
  return Act().status();
}

absl::Status Game::Interact() {
  request_.mutable_interact();
  return Act().status();
}

bool Game::finished() const {
  return view_.has_exit_point() && FromMessage(view_.exit_point()) == position_;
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
  *look_.mutable_progress() = reply.progress();
  UC_ASSIGN_OR_RETURN(v1::GetPlayerViewResponse seen, client_.GetPlayerView(look_));
  *request_.mutable_progress() = reply.progress();
  view_ = std::move(*seen.mutable_view());
  for (const v1::Event& event : reply.view_events()) {
    if (event.kind() == v1::EVENT_KIND_JOINED || event.kind() == v1::EVENT_KIND_ENTERED) {
      position_ = FromMessage(event.position());
    }
  }
  for (std::string& line : Narrate(reply, view_)) log_.push_back(std::move(line));
  return true;
}

absl::Status Game::Take(const v1::ViewExit& exit) {
  request_.mutable_enter()->set_view_exit(exit.id());
  return Act().status();
}

}  // namespace undercroft
