#include <algorithm>

#include "client/library/map.h"
#include "client/library/view.h"
#include "core/base/vocabulary.h"

namespace undercroft {
namespace {

bool Covers(const v1::Rect& bounds, Point at) {
  return Rect{bounds.x(), bounds.y(), bounds.width(), bounds.height()}.Contains(at);
}

int IdAt(const v1::Rect& bounds, const google::protobuf::RepeatedField<int32_t>& runs, Point at) {
  if (!Covers(bounds, at)) return 0;
  int left = (at.y - bounds.y()) * bounds.width() + at.x - bounds.x();
  for (int run = 0; run + 1 < runs.size(); run += 2) {
    left -= runs[run + 1];
    if (left < 0) return runs[run];
  }
  return 0;
}

const v1::ViewGate* GateOn(const v1::ViewExit& exit, Point at) {
  for (const v1::ViewGate& gate : exit.gates()) {
    for (const v1::Point& tile : gate.tiles()) {
      if (Point{tile.x(), tile.y()} == at) return &gate;
    }
  }
  return nullptr;
}

// The exit of `room` that the tile is a gate or the corridor of, or null.
const v1::ViewExit* ExitOn(const v1::PlayerView& view, int room, Point at) {
  const int id = ExitAt(view, at);
  for (const v1::ViewExit& exit : view.exits()) {
    if (exit.room() != room) continue;
    if ((id != 0 && (exit.id() == id || exit.back() == id)) || GateOn(exit, at) != nullptr) {
      return &exit;
    }
  }
  return nullptr;
}

bool GoesBack(const v1::ViewGate& gate, Point step) {
  const int side = gate.facing() - v1::FACING_NORTH;
  return side >= 0 && side < std::ssize(kSides) && step == Outward(Opposite(kSides[side]));
}

StepKind ThroughGate(const v1::ViewGate& gate) {
  if (gate.state() == v1::GATE_STATE_CLOSED) return StepKind::kUnlock;
  if (gate.state() != v1::GATE_STATE_OPEN) return StepKind::kBlocked;
  return gate.kind() == v1::GATE_KIND_DROP ? StepKind::kJump : StepKind::kWalk;
}

}  // namespace

char GlyphAt(const v1::PlayerView& view, Point at) {
  if (!Covers(view.bounds(), at)) return tile::kUnknown;
  const int row = at.y - view.bounds().y();
  const size_t column = at.x - view.bounds().x();
  const bool drawn = row < view.rows_size() && column < view.rows(row).size();
  return drawn ? view.rows(row)[column] : tile::kUnknown;
}

int RoomAt(const v1::PlayerView& view, Point at) {
  return IdAt(view.bounds(), view.room_runs(), at);
}
int ExitAt(const v1::PlayerView& view, Point at) {
  return IdAt(view.bounds(), view.exit_runs(), at);
}

const v1::Terrain* TerrainAt(const v1::PlayerView& view, Point at) {
  const int number = IdAt(view.bounds(), view.terrain_runs(), at);
  return number >= 1 && number <= view.terrains_size() ? &view.terrains(number - 1) : nullptr;
}

StepRuling CheckStep(const v1::PlayerView& view, absl::string_view actor, Point from, Point to) {
  const auto walker = std::find_if(view.actors().begin(), view.actors().end(),
                                   [&](const v1::Actor& each) { return each.name() == actor; });
  const char glyph = GlyphAt(view, to);
  if (walker == view.actors().end() || Manhattan(from, to) != 1 ||
      (glyph != tile::kUnknown && !IsWalkableGlyph(glyph))) {
    return {};
  }
  const int room = walker->room();
  if (RoomAt(view, to) == room) return {StepKind::kWalk};

  const bool in_room = RoomAt(view, from) == room;
  const v1::ViewExit* exit = ExitOn(view, room, in_room ? to : from);
  if (exit == nullptr) return {};
  if (ExitAt(view, to) == 0) {
    const bool open = exit->state() == v1::EXIT_STATE_OPEN;
    return {open ? StepKind::kEnter : StepKind::kBlocked, exit->id()};
  }
  // Whoever is in a corridor when a gate shuts behind it can still go back to its room.
  const v1::ViewGate* gate = GateOn(*exit, to);
  if (gate == nullptr || gate == GateOn(*exit, from) || GoesBack(*gate, to - from) ||
      (!in_room && gate->kind() == v1::GATE_KIND_OPENING)) {
    return {StepKind::kWalk, exit->id()};
  }
  return {ThroughGate(*gate), exit->id()};
}

}  // namespace undercroft
