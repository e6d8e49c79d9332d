#include "core/gates/roaming.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace undercroft::gates {
namespace {

// Looking up the party that an option leads to costs about as much as this many states.
constexpr int kStatesPerOption = 16;

}  // namespace

bool operator<(const Party& a, const Party& b) {
  if (a.stand != b.stand) return a.stand < b.stand;
  if (a.taken != b.taken) return b.taken[FirstKey(a.taken ^ b.taken)];
  return a.holdings < b.holdings;
}

Roaming::Roaming(const RegionMap& map, Manner manner, WorkMeter& meter)
    : map_(map),
      manner_(manner),
      meter_(meter),
      switch_bits_(map.puzzle.keys.size()),
      settings_(1),
      walk_(static_cast<size_t>(map.regions) << map.switches.count()),
      visits_(map.regions),
      offers_(map.puzzle.links.size()) {
  assert(map.switches.count() <= kMaxSwitches);
  ForEachKey(map.switches, [&](int key) {
    const int off = Count(settings_);
    switch_bits_[key] = off;
    for (int i = 0; i < off; ++i) settings_.push_back(KeySet(settings_[i]).set(key));
  });
}

Stand Roaming::Thrown(Stand stand, int key) const {
  const unsigned bits = static_cast<unsigned>(stand / map_.regions) ^ switch_bits_[key];
  return static_cast<int>(bits) * map_.regions + RegionOf(stand);
}

bool Roaming::Roam(const Party& party) {
  ++round_;
  options_.clear();
  walk_.Restart();
  walk_.Reach(least_ = party.stand);
  walk_.Run([&](Stand stand) {
    const int64_t before = states_;
    const int options = Count(options_);
    LookRound(party, stand);
    states_ += int64_t{kStatesPerOption} * (Count(options_) - options);
    return meter_.Spend(states_ - before) && states_ <= kMaxStates;
  });
  std::erase_if(options_, [&](const Option& option) {
    if (option.kind != Option::Kind::kDrop) return false;
    const Crossing& drop = map_.crossings[option.index];
    const bool changes = map_.GateOf(drop).price.any() && !party.holdings.Opened(drop.link);
    return !changes && walk_.Reached(InRegion(option.from, drop.to));
  });
  return !meter_.cancelled() && states_ <= kMaxStates;
}

void Roaming::LookRound(const Party& party, Stand stand) {
  const int region = RegionOf(stand);
  const bool first_visit = std::exchange(visits_[region], round_) != round_;
  least_ = std::min(least_, stand);
  states_ += 1 + Count(map_.crossings_from[region]) + Count(map_.pickups_in[region]);

  KeySet offered;  // The copies of a key in one region are alike.
  for (const int pickup : map_.pickups_in[region]) {
    if (!manner_.touches_pickups) break;
    const int key = map_.puzzle.pickups[pickup].key;
    const bool useless = map_.puzzle.keys[key].kind == KeyKind::kKept && party.holdings.keys()[key];
    if (map_.switches[key]) {
      walk_.Reach(Thrown(stand, key));
    } else if (first_visit && !party.taken[pickup] && !useless && !offered[key]) {
      offered.set(key);
      options_.push_back({Option::Kind::kTake, pickup, stand});
    }
  }

  const KeySet keys = party.holdings.keys() | SwitchesOf(stand);
  for (const int index : map_.crossings_from[region]) {
    const Crossing& crossing = map_.crossings[index];
    const Gate& gate = map_.GateOf(crossing);
    const bool opened = party.holdings.Opened(crossing.link);
    if (gate.secret && manner_.secrets == Secrets::kNone) continue;
    if (gate.ObstacleTo(crossing.heading, keys, opened) != Obstacle::kNone) continue;
    const bool unfound = gate.secret && manner_.secrets == Secrets::kSome && !opened;
    if (unfound) {
      options_.push_back({Option::Kind::kFind, index, stand});
    } else if (gate.drop) {
      options_.push_back({Option::Kind::kDrop, index, stand});
    } else if (opened || !gate.StaysOpen()) {
      walk_.Reach(InRegion(stand, crossing.to));
    } else if (std::exchange(offers_[crossing.link], round_) != round_) {
      options_.push_back(
          {gate.price.any() ? Option::Kind::kSpend : Option::Kind::kUnbar, index, stand});
    }
  }
}

Party Roaming::After(Party party, const Option& option) const {
  party.stand = least_;
  if (option.kind == Option::Kind::kTake) {
    const int key = map_.puzzle.pickups[option.index].key;
    const KeyKind kind = map_.puzzle.keys[key].kind;
    party.holdings.Take(key, kind);
    if (kind == KeyKind::kSpent) party.taken.set(option.index);
    return party;
  }
  const Crossing& crossing = map_.crossings[option.index];
  const Gate& gate = map_.GateOf(crossing);
  party.holdings.Pass(crossing.link, gate);
  if (option.kind == Option::Kind::kFind) party.holdings.Open(crossing.link);
  if (gate.drop) party.stand = InRegion(option.from, crossing.to);
  return party;
}

Party Roaming::AfterGains(Party party) const {
  for (const Option& option : options_) {
    if (option.IsGain()) party = After(std::move(party), option);
  }
  return party;
}

bool Roaming::HasGain() const { return std::ranges::any_of(options_, &Option::IsGain); }

}  // namespace undercroft::gates
