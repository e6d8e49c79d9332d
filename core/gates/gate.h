// "May the party pass?", written once for planning, proof, play and analysis: a gate, what a party
// holds, and the step between them.
#pragma once

#include <bitset>
#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "core/base/limits.h"
#include "core/base/vocabulary.h"

namespace undercroft {

// Keys of every kind, by their number in a Puzzle.
using KeySet = std::bitset<kMaxKeys>;

// The least key of a set that is not empty.
int FirstKey(const KeySet& keys);

// Calls `visit(int)` with each key of the set, from the least.
template <typename Visit>
void ForEachKey(KeySet keys, Visit visit) {
  while (keys.any()) {
    const int key = FirstKey(keys);
    keys.reset(key);
    visit(key);
  }
}

// The way in which a link is crossed: forward is from its `from` to its `to`.
enum class Heading : uint8_t { kForward, kBack };

// Why a party may not pass. Where there are several reasons, it is the first of these.
enum class Obstacle : uint8_t {
  kNone,
  kDrop,    // The party is at its foot.
  kBarred,  // It opens from the other side.
  kLocked,  // A key is missing, or a switch is off.
  kShut,    // A switch is on.
};

// All that stands on one link. The default lets everyone through.
struct Gate {
  KeySet needs;    // Kept keys that must be held, and switches that must be on.
  KeySet price;    // Spent keys, of each of which the first passing takes a copy.
  KeySet shut_by;  // Switches that must be off.
  bool barred = false;
  Heading opens = Heading::kForward;  // How a barred door must first be passed.
  bool drop = false;
  bool secret = false;  // It is no obstacle: whoever walks says which secrets have been found.
  bool sealed = false;  // It needs a key that is nowhere, which only a broken dungeon does.

  // Whether passing it once changes it for good.
  bool StaysOpen() const { return barred || price.any(); }
  bool IsLocked() const { return sealed || StaysOpen() || needs.any() || shut_by.any(); }

  // In these, `keys` is Holdings::keys(), and `opened` is whether the link has been passed before.
  KeySet Missing(const KeySet& keys, bool opened) const {
    return (opened ? needs : needs | price) & ~keys;
  }
  Obstacle ObstacleTo(Heading heading, const KeySet& keys, bool opened) const {
    if (drop && heading == Heading::kBack) return Obstacle::kDrop;
    if (barred && !opened && heading != opens) return Obstacle::kBarred;
    if (sealed || Missing(keys, opened).any()) return Obstacle::kLocked;
    return (shut_by & keys).any() ? Obstacle::kShut : Obstacle::kNone;
  }
};

// What a party has that gates care about. The default is what it starts with.
class Holdings {
 public:
  // The kept keys that it holds, the spent keys of which it has a copy, and the switches that are
  // on.
  const KeySet& keys() const { return keys_; }
  int CountOf(int key) const;
  // Whether it has opened that link for good.
  bool Opened(int link) const;

  Obstacle ObstacleAt(int link, const Gate& gate, Heading heading) const {
    return gate.ObstacleTo(heading, keys_, gate.StaysOpen() && Opened(link));
  }

  // Picks up a key, or throws a lever.
  void Take(int key, KeyKind kind);
  // Goes through a gate that has no obstacle: pays its price the first time, and lifts its bar.
  void Pass(int link, const Gate& gate);
  // Marks a link as opened, at no price: for a passing that has been paid for already.
  void Open(int link);

  // Some total order, for searches.
  friend bool operator<(const Holdings& a, const Holdings& b);
  friend bool operator==(const Holdings&, const Holdings&) = default;

 private:
  using Numbers = absl::InlinedVector<int16_t, 8>;  // Rising.

  KeySet keys_;
  Numbers spares_;  // A spent key, once for each copy past the first.
  Numbers opened_;
};

}  // namespace undercroft
