// A dungeon as a player's choices see it: regions that can be roamed freely, and the locks, secrets
// and drops between them.
#pragma once

#include <bitset>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "core/base/adjacency.h"
#include "core/base/limits.h"
#include "core/base/walk.h"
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
};

struct Key {
  const Entity* entity = nullptr;
  int region = 0;
};

struct RegionMap {
  std::vector<int> region_of;        // By room id.
  std::vector<OwnerId> first_rooms;  // By region, its room of least id.
  std::vector<Crossing> crossings;
  std::vector<Key> keys;               // By name.
  std::vector<int> needed_keys;        // kNone stands for a key that is nowhere.
  bool has_one_way = false;            // Whether any drop leads from one region to another.
  Adjacency<int, int> crossings_from;  // By region, into `crossings`.
  Adjacency<int, int> keys_in;         // By region, into `keys`.

  int FindKey(absl::string_view name) const;  // Or kNone.
  // The most work that one pass over the map can take, for a WorkMeter.
  int StepsOfWalk() const { return Count(first_rooms) + Count(crossings) + Count(needed_keys); }
};

// Reports keys that are missing or repeated. The dungeon must have passed CheckStructure.
RegionMap MapRegions(const Dungeon& dungeon, FaultList& faults);

// Spreads through the regions from a start, in time linear in their number. It may use a key from
// beyond a drop on a lock above it, so where that matters, start it again from the key.
class RegionWalk {
 public:
  enum class Secrets { kFindsAll, kFindsNoMore };

  // `map` must outlive the walk.
  explicit RegionWalk(const RegionMap& map) : map_(map), walk_(map.first_rooms.size()) {}

  // Goes as far as `held` allows, without picking anything up.
  void Start(int region, const Holdings& held, Secrets secrets);
  // Picks up a key and goes on.
  void Take(int key);
  // Picks up every key that can be reached, until one of the two regions has been.
  void TakeAll(int stop_at = kNone, int or_at = kNone);

  bool Reached(int region) const { return walk_.Reached(region); }
  absl::Span<const int> reached() const { return walk_.reached(); }  // In the order of reaching.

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
  Walk<int> walk_;
  std::vector<int> first_wait_;  // By key.
  std::vector<Wait> waits_;
};

}  // namespace undercroft::verification
