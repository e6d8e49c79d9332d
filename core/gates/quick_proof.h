// What can be shown of a puzzle by a few walks, with no search. For kept keys, drops and barred
// doors that is nearly always everything.
#pragma once

#include <bitset>
#include <vector>

#include "absl/types/span.h"
#include "core/base/walk.h"
#include "core/base/work_meter.h"
#include "core/gates/region_map.h"

namespace undercroft::gates {

// What a party has gained: keys, and the secret and barred links that it has passed.
struct Gains {
  KeySet keys;
  // By RegionWalk::BitOf. Links past the last bit are forgotten, which only makes a proof stricter.
  std::bitset<kMaxKeys> passed;

  static Gains Everything() { return {KeySet().set(), KeySet().set()}; }
  friend bool operator==(const Gains&, const Gains&) = default;
};

// Spreads through the regions from a start, in time linear in their number. It is hopeful: it never
// runs out of a spent key, finds each switch as it needs it, and may use a key from beyond a drop
// on a lock above it. With none of these it goes just where a party can.
class RegionWalk {
 public:
  enum class Secrets { kFindsAll, kFindsNoMore };
  static constexpr int kNone = -1;

  // `map` must outlive the walk.
  explicit RegionWalk(const RegionMap& map);

  // Goes as far as `gains` allow, without picking anything up.
  void Start(int region, const Gains& gains, Secrets secrets);
  // Picks up a key and goes on.
  void Take(int key);
  // Picks up every key that can be reached, until one of the two regions has been.
  void TakeAll(int stop_at = kNone, int or_at = kNone);

  bool Reached(int region) const { return walk_.Reached(region); }
  absl::Span<const int> reached() const { return walk_.reached(); }  // In the order of reaching.
  const RegionMap& map() const { return map_; }
  int BitOf(int link) const { return bits_[link]; }  // Or kNone.

 private:
  void Spread();
  void Try(int index);

  // A crossing that waits for a key.
  struct Wait {
    int crossing;
    int next;
  };

  const RegionMap& map_;
  std::vector<int> bits_;
  Gains gains_;
  Secrets secrets_ = Secrets::kFindsAll;
  Walk<int> walk_;
  std::vector<int> first_wait_;  // By key.
  std::vector<Wait> waits_;
};

// For each region, what every party that stands in it has gained at some time.
std::vector<Gains> FindCertainGains(RegionWalk& walk, WorkMeter& meter);

// Only a drop cannot be undone, where nothing is ever lost. It is harmless if a party with no more
// than it must have can get to the exit from its foot, or back to its top, where it was safe
// before. Gives the link of the first drop of which that cannot be shown, or RegionWalk::kNone.
int FindDoubtfulDrop(RegionWalk& walk, WorkMeter& meter);

struct Followed {
  bool works = false;
  bool passes_all = false;  // The party can turn aside to any room at some point on the way.
};

// Takes the pickups in order, where nothing is ever lost. What it says is so. It may deny what
// needs a barred door to stay open.
Followed FollowQuickly(absl::Span<const int> pickups, RegionWalk& walk, WorkMeter& meter);

}  // namespace undercroft::gates
