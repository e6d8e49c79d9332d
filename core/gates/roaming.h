// The states of a search of play. A party can walk back through any gate but a drop, and throw a
// lever back, so all the states that it can roam between are as good as one. The searches step only
// by the moves that change something for good.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/base/walk.h"
#include "core/base/work_meter.h"
#include "core/gates/region_map.h"

namespace undercroft::gates {

// Stated limits on one search. A state is a party with some holdings, in a region or at a gate.
inline constexpr int kMaxSwitches = 8;  // Each doubles the states.
inline constexpr int64_t kMaxStates = 20'000'000;
inline constexpr int kMaxParties = 100'000;  // Those that a search remembers, in about 20 MB.

// A region and the switches that are on: the region, plus the number of regions times a bit for
// each switch.
using Stand = int;

struct Party {
  Stand stand = 0;
  Holdings holdings;  // Without the switches. A secret that it has found counts as opened.
  KeySet taken;       // By pickup.

  friend bool operator<(const Party& a, const Party& b);
};

// Something that a party can do, and not undo.
struct Option {
  enum class Kind : uint8_t { kTake, kUnbar, kFind, kSpend, kDrop };

  Kind kind = Kind::kTake;
  int index = 0;  // The pickup that is taken, or else the crossing.
  Stand from = 0;

  // It closes no way that was open.
  bool IsGain() const { return kind == Kind::kTake || kind == Kind::kUnbar; }
};

class Roaming {
 public:
  // With kSome, finding each secret is an option.
  enum class Secrets : uint8_t { kAll, kNone, kSome };
  struct Manner {
    Secrets secrets = Secrets::kAll;
    bool touches_pickups = true;  // It takes keys and throws levers as it likes.
  };

  // `map` may have at most kMaxSwitches. It and `meter` must outlive this.
  Roaming(const RegionMap& map, Manner manner, WorkMeter& meter);

  // Finds where the party can roam. Returns false once the search must end, as it is past
  // kMaxStates or cancelled.
  bool Roam(const Party& party);

  // Of the last party that roamed.
  absl::Span<const Stand> stands() const { return walk_.reached(); }
  absl::Span<const Option> options() const { return options_; }
  bool Reaches(int region) const { return visits_[region] == round_; }
  // The party after the option, or after every option that is a gain. It stands wherever parties
  // that can roam to each other most likely do, so that they compare equal.
  Party After(Party party, const Option& option) const;
  Party AfterGains(Party party) const;
  bool HasGain() const;

  int RegionOf(Stand stand) const { return stand % map_.regions; }
  KeySet SwitchesOf(Stand stand) const { return settings_[stand / map_.regions]; }
  Stand InRegion(Stand stand, int region) const { return stand - RegionOf(stand) + region; }
  Stand Thrown(Stand stand, int key) const;
  int64_t states() const { return states_; }

 private:
  void LookRound(const Party& party, Stand stand);

  const RegionMap& map_;
  Manner manner_;
  WorkMeter& meter_;
  std::vector<unsigned> switch_bits_;  // By key.
  std::vector<KeySet> settings_;       // The switches that are on, by their bits.
  Walk<Stand> walk_;
  Stand least_ = 0;
  std::vector<Option> options_;
  // The last round in which each region was reached, and each link gave an option.
  std::vector<int> visits_;
  std::vector<int> offers_;
  int round_ = 0;
  int64_t states_ = 0;
};

}  // namespace undercroft::gates
