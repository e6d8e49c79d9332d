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
#include "core/model/dungeon.h"

namespace undercroft {

// A link as seen from one of its rooms: the link's id from its `from_room`, the negative from its
// `to_room`.
using Way = int32_t;

// Where a way leaves its room.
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

  const Dungeon& dungeon() const { return dungeon_; }
  OwnerId entry() const { return dungeon_.critical_path.front(); }
  OwnerId exit() const { return dungeon_.critical_path.back(); }
  // The tile that a player view calls 0, 0.
  Point origin() const { return RoomOf(entry()).center; }

  bool IsRoom(OwnerId id) const { return id >= 1 && id <= Count(dungeon_.rooms); }
  bool IsLink(OwnerId id) const { return id > Count(dungeon_.rooms) && id <= last_link(); }
  bool IsWay(Way way) const { return way >= -last_link() && IsLink(std::abs(way)); }
  // 0 for a blocking tile, and off the map.
  OwnerId OwnerAt(Point at) const {
    if (!Rect{0, 0, dungeon_.width, dungeon_.height}.Contains(at)) return 0;
    return owners_[static_cast<size_t>(at.y) * dungeon_.width + at.x];
  }

  const Room& RoomOf(OwnerId room) const { return dungeon_.rooms[room - 1]; }
  const Link& LinkOf(Way way) const { return dungeon_.links[LinkIndex(way)]; }
  OwnerId Start(Way way) const { return way > 0 ? LinkOf(way).from_room : LinkOf(way).to_room; }
  OwnerId End(Way way) const { return Start(-way); }
  const Threshold& ThresholdOf(Way way) const { return thresholds_[LinkIndex(way)][way < 0]; }

  // These two are in an order that depends only on what can be seen from the room.
  absl::Span<const Way> WaysOutOf(OwnerId room) const { return rooms_[room - 1].ways; }
  // Indexes into the dungeon's entities: keys and quest things first.
  absl::Span<const int> EntitiesIn(OwnerId room) const { return rooms_[room - 1].entities; }

  Way WayBetween(OwnerId from, OwnerId to) const;        // 0 for none.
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
    absl::InlinedVector<Way, 4> ways;
    absl::InlinedVector<int, 8> entities;
    int interaction = -1;
  };
  using RoomsByName = std::map<std::string, std::vector<OwnerId>, std::less<>>;

  static absl::Span<const OwnerId> Find(const RoomsByName& rooms, absl::string_view name);
  int last_link() const { return Count(dungeon_.rooms) + Count(dungeon_.links); }
  int LinkIndex(Way way) const { return std::abs(way) - Count(dungeon_.rooms) - 1; }
  void IndexWays();
  void NoteContact(Point inside, Point outside);
  void IndexContents();

  Dungeon dungeon_;
  std::vector<uint16_t> owners_;
  std::vector<RoomIndex> rooms_;
  std::vector<std::array<Threshold, 2>> thresholds_;
  RoomsByName keys_;
  RoomsByName quests_;
  RoomsByName items_;  // Where each is given.
};

}  // namespace undercroft
