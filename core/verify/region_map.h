// A dungeon as a player's choices see it: regions that can be roamed freely, and the locks, secrets
// and drops between them.
#pragma once

#include <bitset>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "core/base/limits.h"
#include "core/model/dungeon.h"
#include "core/verify/fault_list.h"

namespace undercroft::verification {

// What a player has: keys by their number, then secrets that were found. Secrets past the last bit
// are never remembered, which can only make the checks stricter.
using Holdings = std::bitset<2 * kMaxKeys>;
inline constexpr int kNone = -1;

// One direction of a link that is locked, secret or a drop.
struct Crossing {
  const Link* link = nullptr;
  int from = 0;  // Regions.
  int to = 0;
  int first_key = 0;  // Its keys, as a range of RegionMap::needed_keys.
  int end_key = 0;
  int secret = kNone;  // Its bit of Holdings.
  int next = kNone;    // Another crossing from the same region.
};

struct Key {
  const Entity* entity = nullptr;
  int region = 0;
  int next = kNone;  // Another key in the same region.
};

struct Region {
  OwnerId first_room = 0;
  int first_crossing = kNone;
  int first_key = kNone;
};

struct RegionMap {
  std::vector<int> region_of;  // By room id.
  std::vector<Region> regions;
  std::vector<Crossing> crossings;
  std::vector<Key> keys;         // By name.
  std::vector<int> needed_keys;  // kNone stands for a key that is nowhere.
  bool has_one_way = false;      // Whether any drop leads from one region to another.

  int FindKey(absl::string_view name) const;  // Or kNone.
};

// Reports keys that are missing or repeated. The dungeon must have passed CheckStructure.
RegionMap MapRegions(const Dungeon& dungeon, FaultList& faults);

// Spreads through the regions from a start, in time linear in their number. It may use a key from
// beyond a drop on a lock above it, so where that matters, start it again from the key.
class Walk {
 public:
  enum class Secrets { kFindsAll, kFindsNoMore };

  // `map` must outlive the walk.
  explicit Walk(const RegionMap& map) : map_(map) {}

  // Goes as far as `held` allows, without picking anything up.
  void Start(int region, const Holdings& held, Secrets secrets);
  // Picks up a key and goes on.
  void Take(int key);
  // Picks up every key that can be reached, until one of the two regions has been.
  void TakeAll(int stop_at = kNone, int or_at = kNone);

  bool Reached(int region) const { return reached_[region]; }
  const std::vector<int>& order() const { return order_; }  // The regions, as they were reached.

 private:
  void Spread();
  void Try(int index, int from_key);

  // A crossing that waits for needed_keys[key].
  struct Wait {
    int crossing;
    int key;
    int next;
  };

  const RegionMap& map_;
  Holdings held_;
  Secrets secrets_ = Secrets::kFindsAll;
  std::vector<bool> reached_;
  std::vector<int> order_;
  size_t spread_ = 0;            // How many of order_ have had their crossings tried.
  std::vector<int> first_wait_;  // By key.
  std::vector<Wait> waits_;
};

}  // namespace undercroft::verification
