// A verified dungeon, indexed for play. It is immutable, so threads and runs can share one.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "core/base/adjacency.h"
#include "core/base/bit_grid.h"
#include "core/base/work_meter.h"
#include "core/gates/puzzle.h"
#include "core/model/dungeon.h"
#include "core/model/room_graph.h"
#include "core/model/terrain_map.h"

namespace undercroft {

// Where an exit leaves its room.
struct Threshold {
  Point inside;   // The room's last tile.
  Point outside;  // The tile next to it, of the link, or of the other room for an open link.
  absl::InlinedVector<Point, 2> mouth;  // Every such tile, in row order.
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
    return owners_[TileNumber(at)];
  }
  const TerrainMap& terrain() const { return terrain_; }
  // Whether it is a tile of a lake, a river or a moat. False off the map.
  bool IsOpenChasm(Point at) const {
    return Rect{0, 0, dungeon_.width, dungeon_.height}.Contains(at) && open_chasms_.Has(at);
  }
  int TileNumber(Point at) const { return at.y * dungeon_.width + at.x; }
  Point TileNumbered(int number) const {
    return {number % dungeon_.width, number / dungeon_.width};
  }

  const Room& RoomOf(OwnerId room) const { return dungeon_.rooms[room - 1]; }
  const Link& LinkOf(ExitId exit) const { return undercroft::LinkOf(dungeon_, exit); }
  OwnerId Start(ExitId exit) const { return RoomBefore(dungeon_, exit); }
  OwnerId End(ExitId exit) const { return RoomBeyond(dungeon_, exit); }
  const Threshold& ThresholdOf(ExitId exit) const {
    return thresholds_[LinkIndexOf(dungeon_, exit)][exit < 0];
  }

  // The numbers of the link's tiles, rising.
  absl::Span<const int> TilesOf(ExitId exit) const {
    return link_tiles_[LinkIndexOf(dungeon_, exit)];
  }

  // These two are in an order that depends only on what can be seen from the room.
  absl::Span<const ExitId> ExitsOf(OwnerId room) const { return graph_.ExitsOf(room); }
  // Indexes into the dungeon's entities. A view numbers them so, from 1.
  absl::Span<const int> EntitiesIn(OwnerId room) const { return rooms_[room - 1].entities; }

  // 0 for none.
  ExitId ExitBetween(OwnerId from, OwnerId to) const {
    return graph_.ExitBetween(dungeon_, from, to);
  }
  const Interaction* InteractionIn(OwnerId room) const;  // Null for none.
  const Entity* EntityWithId(int id) const;              // Null for none.
  // Those whose interaction needs this item or key.
  absl::Span<const OwnerId> RoomsThatNeed(absl::string_view name) const {
    return Find(needs_, name);
  }
  // By step.
  absl::Span<const OwnerId> RoomsOfQuest(absl::string_view quest) const {
    return Find(quests_, quest);
  }
  bool IsItem(absl::string_view item) const { return items_.contains(item); }

  const Puzzle& puzzle() const { return puzzle_; }
  const Gate& GateOf(ExitId exit) const { return puzzle_.links[LinkIndexOf(dungeon_, exit)].gate; }
  // None for a name that is no key's or switch's.
  std::optional<KeyKind> KindOf(absl::string_view name) const;
  bool IsLever(const Entity& entity) const {
    return entity.category == Category::kKey && KindOf(entity.name) == KeyKind::kSwitch;
  }
  // The tile of each of the puzzle's pickups.
  absl::Span<const int> pickup_tiles() const { return pickup_tiles_; }
  const Entity* KeyOn(int tile) const;  // A key or a lever; null for none.
  // Those whose gate asks about this key or switch.
  absl::Span<const OwnerId> LinksOfKey(absl::string_view key) const { return Find(locks_, key); }

  // About how much memory it holds.
  size_t Bytes() const;

 private:
  struct RoomIndex {
    absl::InlinedVector<int, 8> entities;
    int interaction = -1;
  };
  using OwnersByName = std::map<std::string, std::vector<OwnerId>, std::less<>>;

  static absl::Span<const OwnerId> Find(const OwnersByName& owners, absl::string_view name);
  int last_link() const { return Count(dungeon_.rooms) + Count(dungeon_.links); }
  void IndexExits();
  void NoteContact(Point inside, Point outside);
  void IndexContents();

  Dungeon dungeon_;
  RoomGraph graph_;
  Puzzle puzzle_;
  TerrainMap terrain_;
  BitGrid open_chasms_;
  std::vector<uint16_t> owners_;  // By tile.
  std::vector<RoomIndex> rooms_;
  std::vector<std::array<Threshold, 2>> thresholds_;  // By link: at its from_room, and its to_room.
  Adjacency<int, int> link_tiles_;
  std::vector<int> pickup_tiles_;
  OwnersByName locks_;
  OwnersByName needs_;
  OwnersByName quests_;
  OwnersByName items_;  // Where each is given.
};

}  // namespace undercroft
