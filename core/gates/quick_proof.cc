#include "core/gates/quick_proof.h"

#include <algorithm>
#include <utility>

namespace undercroft::gates {
namespace {

constexpr int kNone = RegionWalk::kNone;

Gains Common(const Gains& a, const Gains& b) { return {a.keys & b.keys, a.passed & b.passed}; }

// What a party has at the far end of a crossing, whichever way it came.
Gains CertainAfter(const RegionWalk& walk, const std::vector<Gains>& certain,
                   const Crossing& crossing) {
  const RegionMap& map = walk.map();
  const Gate& gate = map.GateOf(crossing);
  // Whoever passes a barred door from the wrong side has been on the other before.
  if (gate.sealed || (gate.barred && crossing.heading != gate.opens)) return Gains::Everything();
  Gains gains = certain[crossing.from];
  if (const int bit = walk.BitOf(crossing.link); bit != kNone) gains.passed.set(bit);
  ForEachKey(gate.needs | gate.price, [&](int key) {
    Gains with_key = Gains::Everything();
    for (const int pickup : map.pickups_of[key]) {
      with_key = Common(with_key, certain[map.RegionOfPickup(pickup)]);
    }
    gains.keys.set(key) |= with_key.keys;
    gains.passed |= with_key.passed;
  });
  return gains;
}

}  // namespace

RegionWalk::RegionWalk(const RegionMap& map)
    : map_(map), bits_(map.puzzle.links.size(), kNone), walk_(map.regions) {
  int next = 0;
  for (const Crossing& crossing : map.crossings) {
    const Gate& gate = map.GateOf(crossing);
    if (crossing.heading == Heading::kForward && (gate.secret || gate.barred) && next < kMaxKeys) {
      bits_[crossing.link] = next++;
    }
  }
}

void RegionWalk::Start(int region, const Gains& gains, Secrets secrets) {
  gains_ = gains;
  secrets_ = secrets;
  walk_.Restart();
  walk_.Reach(region);
  first_wait_.assign(map_.puzzle.keys.size(), kNone);
  waits_.clear();
  waits_.reserve(2 * static_cast<size_t>(map_.keys_on_gates));
  Spread();
}

void RegionWalk::Take(int key) {
  gains_.keys.set(key);
  for (int wait = std::exchange(first_wait_[key], kNone); wait != kNone; wait = waits_[wait].next) {
    Try(waits_[wait].crossing);
  }
  Spread();
}

void RegionWalk::TakeAll(int stop_at, int or_at) {
  // Taking a key adds to the regions reached.
  for (size_t next = 0; next < reached().size(); ++next) {
    if (stop_at != kNone && (Reached(stop_at) || Reached(or_at))) return;
    for (const int pickup : map_.pickups_in[reached()[next]]) Take(map_.puzzle.pickups[pickup].key);
  }
}

void RegionWalk::Spread() {
  walk_.Run([&](int region) {
    for (const int index : map_.crossings_from[region]) Try(index);
  });
}

void RegionWalk::Try(int index) {
  const Crossing& crossing = map_.crossings[index];
  if (Reached(crossing.to)) return;
  const Gate& gate = map_.GateOf(crossing);
  const bool passed = bits_[crossing.link] != kNone && gains_.passed[bits_[crossing.link]];
  if (gate.secret && secrets_ == Secrets::kFindsNoMore && !passed) return;
  const Obstacle obstacle = gate.ObstacleTo(crossing.heading, gains_.keys & ~gate.shut_by, passed);
  if (obstacle == Obstacle::kNone) walk_.Reach(crossing.to);
  if (obstacle != Obstacle::kLocked) return;
  if (const KeySet missing = gate.Missing(gains_.keys, passed); missing.any()) {
    int& first = first_wait_[FirstKey(missing)];
    waits_.push_back({index, first});
    first = Count(waits_) - 1;
  }
}

// The walk lists each region after one that leads to it, so this most often settles in a few
// rounds.
std::vector<Gains> FindCertainGains(RegionWalk& walk, WorkMeter& meter) {
  const RegionMap& map = walk.map();
  walk.Start(map.entry, {}, RegionWalk::Secrets::kFindsAll);
  walk.TakeAll();
  std::vector<Gains> certain(map.regions, Gains::Everything());
  certain[map.entry] = {};
  for (bool changed = true; changed && meter.Spend(map.StepsOfWalk());) {
    changed = false;
    for (const int region : walk.reached()) {
      for (const int index : map.crossings_from[region]) {
        const Crossing& crossing = map.crossings[index];
        const Gains common = Common(certain[crossing.to], CertainAfter(walk, certain, crossing));
        changed |= common != certain[crossing.to];
        certain[crossing.to] = common;
      }
    }
  }
  return certain;
}

int FindDoubtfulDrop(RegionWalk& walk, WorkMeter& meter) {
  const RegionMap& map = walk.map();
  if (!map.has_one_way) return kNone;
  const std::vector<Gains> certain = FindCertainGains(walk, meter);
  for (const Crossing& crossing : map.crossings) {
    if (!map.GateOf(crossing).drop || crossing.from == crossing.to) continue;
    if (!meter.Spend(map.StepsOfWalk())) break;
    walk.Start(crossing.to, CertainAfter(walk, certain, crossing),
               RegionWalk::Secrets::kFindsNoMore);
    walk.TakeAll(map.exit, crossing.from);
    if (!walk.Reached(map.exit) && !walk.Reached(crossing.from)) return crossing.link;
  }
  return kNone;
}

Followed FollowQuickly(absl::Span<const int> pickups, RegionWalk& walk, WorkMeter& meter) {
  const RegionMap& map = walk.map();
  std::vector<bool> within_reach(map.regions);
  const auto note_reach = [&] {
    for (const int region : walk.reached()) within_reach[region] = true;
  };
  Gains gains;
  walk.Start(map.entry, gains, RegionWalk::Secrets::kFindsAll);
  for (const int pickup : pickups) {
    if (!meter.Spend(map.StepsOfWalk()) || !walk.Reached(map.RegionOfPickup(pickup))) return {};
    const int key = map.puzzle.pickups[pickup].key;
    gains.keys.set(key);
    if (map.has_one_way) {
      note_reach();
      walk.Start(map.RegionOfPickup(pickup), gains, RegionWalk::Secrets::kFindsAll);
    } else {
      walk.Take(key);
    }
  }
  note_reach();
  return {.works = true,
          .passes_all =
              std::find(within_reach.begin(), within_reach.end(), false) == within_reach.end()};
}

}  // namespace undercroft::gates
