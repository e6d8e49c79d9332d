// Rooms, the gates between them and the keys in them, with no tiles: all that decides where a party
// can go. A dungeon gives one, and so can a plan or a drawn graph.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "core/gates/gate.h"
#include "core/model/dungeon.h"
#include "core/model/room_graph.h"

namespace undercroft {

inline constexpr int kNoKey = -1;

struct PuzzleKey {
  std::string name;
  KeyKind kind = KeyKind::kKept;
};

struct PuzzleLink {
  int from = 0;
  int to = 0;
  Gate gate;
};

// A key, a copy of one, or a lever.
struct Pickup {
  int key = 0;
  int room = 0;
};

// Rooms, links, keys and pickups are each numbered from 0.
struct Puzzle {
  int rooms = 0;
  int entry = 0;
  int exit = 0;
  std::vector<PuzzleKey> keys;  // At most kMaxKeys.
  std::vector<PuzzleLink> links;
  std::vector<Pickup> pickups;  // At most kMaxKeys.

  // Or kNoKey. It needs the keys to be in order of name, as PuzzleOf gives them.
  int FindKey(absl::string_view name) const;
  // Puts a key on a gate, as its kind demands.
  void Require(int key, Gate& gate) const {
    (keys[key].kind == KeyKind::kSpent ? gate.price : gate.needs).set(key);
  }
};

// The dungeon must have passed CheckForm. A room's number is its id less 1, the links are in the
// dungeon's order, and the pickups in that of its entities of category `key`. Only keys that lie
// somewhere are listed. The entry and the exit are the ends of the critical path.
Puzzle PuzzleOf(const Dungeon& dungeon);

// Kept, unless the dungeon declares otherwise.
KeyKind KindOfKey(const Dungeon& dungeon, absl::string_view name);

// Whether the exit is the foot of a drop, or the wrong side of a barred door: no key lets a party
// be the first through it.
bool IsWrongWay(const Dungeon& dungeon, ExitId exit);

constexpr Heading HeadingOf(ExitId exit) { return exit > 0 ? Heading::kForward : Heading::kBack; }

}  // namespace undercroft
