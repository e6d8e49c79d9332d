// A verified dungeon, indexed for play. It is immutable, so threads and runs can share one.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "core/base/work_meter.h"
#include "core/model/dungeon.h"
#include "core/model/room_graph.h"

namespace undercroft {

// Where an exit leaves its room.
struct Threshold {
  Point inside;   // The room's last tile.
  Point outside;  // The tile next to it, of the link, or of the other room for an open link.
};

class Playable {
 public:
  // For a dungeon that Generate has just returned.
  explicit Playable(Dungeon dungeon);
  // For any other. Fails with INVALID_ARGUMENT if it breaks a guarantee or has a digest that is not
  // its own; an empty digest is computed.
  static absl::StatusOr<Playable> Open(Dungeon dungeon);
  // The same, or CANCELLED.
  static absl::StatusOr<Playable> Open(Dungeon dungeon, WorkMeter& meter);

  const Dungeon& dungeon() const { return dungeon_; }
  OwnerId entry() const { return dungeon_.critical_path.front(); }
  OwnerId exit() const { return dungeon_.critical_path.back(); }
  // The tile that a player view calls 0, 0.
  Point origin() const { return RoomOf(entry()).center; }

  bool IsRoom(OwnerId id) const { return id >= 1 && id <= Count(dungeon_.rooms); }
  bool IsLink(OwnerId id) const { return id > Count(dungeon_.rooms) && id <= last_link(); }
  bool IsExit(ExitId exit) const { return exit >= -last_link() && IsLink(std::abs(exit)); }
  // 0 for a blocking tile, and off the map.
  OwnerId OwnerAt(Point at) const {
    if (!Rect{0, 0, dungeon_.width, dungeon_.height}.Contains(at)) return 0;
    return owners_[static_cast<size_t>(at.y) * dungeon_.width + at.x];
  }

  const Room& RoomOf(OwnerId room) const { return dungeon_.rooms[room - 1]; }
  const Link& LinkOf(ExitId exit) const { return undercroft::LinkOf(dungeon_, exit); }
  OwnerId Start(ExitId exit) const { return RoomBefore(dungeon_, exit); }
  OwnerId End(ExitId exit) const { return RoomBeyond(dungeon_, exit); }
  const Threshold& ThresholdOf(ExitId exit) const {
    return thresholds_[LinkIndexOf(dungeon_, exit)][exit < 0];
  }

  // These two are in an order that depends only on what can be seen from the room.
  absl::Span<const ExitId> ExitsOf(OwnerId room) const { return graph_.ExitsOf(room); }
  // Indexes into the dungeon's entities: keys and quest things first.
  absl::Span<const int> EntitiesIn(OwnerId room) const { return rooms_[room - 1].entities; }

  // 0 for none.
  ExitId ExitBetween(OwnerId from, OwnerId to) const {
    return graph_.ExitBetween(dungeon_, from, to);
  }
  const Interaction* InteractionIn(OwnerId room) const;  // Null for none.
  absl::Span<const OwnerId> RoomsOfKey(absl::string_view key) const { return Find(keys_, key); }
  // By step.
  absl::Span<const OwnerId> RoomsOfQuest(absl::string_view quest) const {
    return Find(quests_, quest);
  }
  bool IsItem(absl::string_view item) const { return items_.contains(item); }

  // About how much memory it holds.
  size_t Bytes() const;

 private:
  struct RoomIndex {
    absl::InlinedVector<int, 8> entities;
    int interaction = -1;
  };
  using RoomsByName = std::map<std::string, std::vector<OwnerId>, std::less<>>;

  static absl::Span<const OwnerId> Find(const RoomsByName& rooms, absl::string_view name);
  int last_link() const { return Count(dungeon_.rooms) + Count(dungeon_.links); }
  void IndexExits();
  void NoteContact(Point inside, Point outside);
  void IndexContents();

  Dungeon dungeon_;
  RoomGraph graph_;
  std::vector<uint16_t> owners_;  // By tile.
  std::vector<RoomIndex> rooms_;
  std::vector<std::array<Threshold, 2>> thresholds_;  // By link: at its from_room, and its to_room.
  RoomsByName keys_;
  RoomsByName quests_;
  RoomsByName items_;  // Where each is given.
};

}  // namespace undercroft
