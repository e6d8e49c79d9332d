#include "core/plan/playthrough.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "core/base/adjacency.h"
#include "core/base/walk.h"

namespace undercroft {
namespace {

using gates::Crossing;
using gates::RegionMap;

// One way through a link, from a room that has been visited.
struct Way {
  int link = 0;
  Heading heading = Heading::kForward;
};

class Player {
 public:
  Player(const RegionMap& map, absl::Span<const int> ways_in, WorkMeter& meter)
      : map_(map),
        puzzle_(map.puzzle),
        ways_in_(ways_in),
        meter_(meter),
        links_at_(puzzle_.rooms,
                  [&](auto add) {
                    for (int link = 0; link < Count(puzzle_.links); ++link) {
                      add(puzzle_.links[link].from, link);
                      add(puzzle_.links[link].to, link);
                    }
                  }),
        waiting_(puzzle_.keys.size()),
        stages_(map.regions, kNeverReached),
        walk_(static_cast<size_t>(map.regions) << map.switches.count()),
        came_by_(static_cast<size_t>(map.regions) << map.switches.count()) {
    play_.stages.assign(puzzle_.rooms, kNeverReached);
    play_.rooms.reserve(puzzle_.rooms);
  }

  Playthrough Play() && {
    Visit(puzzle_.entry);
    do {
      while (!ways_.empty() && meter_.Spend()) {
        const Way way = ways_.back();
        ways_.pop_back();
        Take(way, /*for_good=*/false);
      }
      MergeStages();
    } while (!meter_.cancelled() && TakeOneForGood());
    WalkTo(map_.exit, Gate(), /*drops=*/true);
    for (const int room : play_.rooms) play_.stages[room] = stages_[map_.region_of[room]];
    return std::move(play_);
  }

 private:
  // How a walk came to a stand, which is a region plus the regions times a bit for each lever on.
  struct Arrival {
    int before = 0;
    int crossing = -1;
    int lever = -1;  // In `levers_`.
  };

  const Gate& GateOf(Way way) const { return puzzle_.links[way.link].gate; }
  int StartOf(Way way) const {
    const PuzzleLink& link = puzzle_.links[way.link];
    return way.heading == Heading::kForward ? link.from : link.to;
  }
  int EndOf(Way way) const {
    return puzzle_.links[way.link].from + puzzle_.links[way.link].to - StartOf(way);
  }
  int KeyOf(int pickup) const { return puzzle_.pickups[pickup].key; }
  bool Visited(int room) const { return play_.stages[room] != kNeverReached; }
  bool Unpaid(int link) const {
    return puzzle_.links[link].gate.price.any() && !holdings_.Opened(link);
  }

  void Visit(int room) {
    region_ = map_.region_of[room];
    if (Visited(room)) return;
    play_.stages[room] = 0;
    play_.rooms.push_back(room);
    if (stages_[region_] == kNeverReached) stages_[region_] = stage_;
    // The path's own link is a room's oldest, so it is pushed first and taken last.
    for (const int link : links_at_[room]) {
      const Way way = {link, puzzle_.links[link].from == room ? Heading::kForward : Heading::kBack};
      const Obstacle obstacle = holdings_.ObstacleAt(link, GateOf(way), way.heading);
      if (obstacle == Obstacle::kDrop || obstacle == Obstacle::kBarred) continue;
      if (ways_in_[EndOf(way)] == link) {
        ways_.push_back(way);
      } else if (!Visited(EndOf(way)) || Unpaid(link)) {
        ways_.push_front(way);
      }
    }
    for (const int pickup : map_.pickups_in[region_]) {
      if (puzzle_.pickups[pickup].room == room) Find(pickup);
    }
  }

  // Otherwise the way waits for a key, or is put off. A switch is as good as open once its lever is
  // found. Only a step `for_good` may go down a drop, or pay for a door to a room already seen.
  bool Take(Way way, bool for_good) {
    const Gate& gate = GateOf(way);
    const int end = EndOf(way);
    if (Visited(end) && !Unpaid(way.link)) return false;
    const KeySet missing = gate.Missing(holdings_.keys() | found_, /*opened=*/!Unpaid(way.link));
    if (missing.any()) {
      waiting_[FirstKey(missing)].push_back(way);
      return false;
    }
    const int region = map_.region_of[StartOf(way)];
    const bool binding = Visited(end) || (gate.drop && region != map_.region_of[end]);
    if ((binding && !for_good) || !WalkTo(region, gate, /*drops=*/for_good)) {
      put_off_.push_back(way);
      return false;
    }
    if (Unpaid(way.link)) ForEachKey(gate.price, [&](int key) { Spend(key, way.link); });
    holdings_.Pass(way.link, gate);
    stage_ += for_good ? 1 : 0;
    Visit(end);
    return true;
  }

  // Of the ways that were put off, takes the one that leaves the most within reach.
  bool TakeOneForGood() {
    std::vector<std::pair<int, Way>> ranked;
    for (const Way way : std::exchange(put_off_, {})) {
      ranked.emplace_back(Visited(EndOf(way)) ? 0 : RegionsBeyond(EndOf(way)), way);
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& each) { return -each.first; });
    bool taken = false;
    for (const auto& [rank, way] : ranked) {
      if (taken) {
        put_off_.push_back(way);
      } else {
        taken = Take(way, /*for_good=*/true);
      }
    }
    if (!taken) return false;
    for (const Way way : std::exchange(put_off_, {})) ways_.push_front(way);
    return true;
  }

  // With every lock open.
  int RegionsBeyond(int room) {
    walk_.Restart();
    walk_.Reach(map_.region_of[room]);
    walk_.Run([&](int region) {
      for (const int index : map_.crossings_from[region]) walk_.Reach(map_.crossings[index].to);
    });
    meter_.Spend(Count(walk_.reached()));
    return Count(walk_.reached());
  }

  // Where the player can walk back to an earlier stage, all since then are one with it.
  void MergeStages() {
    if (stage_ == 0) return;
    Roam(/*drops=*/false, [](int) { return false; });
    for (const int stand : walk_.reached()) {
      stage_ = std::min(stage_, stages_[stand % map_.regions]);
    }
    for (int& stage : stages_) stage = std::min(stage, stage_);
  }

  void Find(int pickup) {
    const int key = KeyOf(pickup);
    play_.pickups.push_back(pickup);
    if (map_.switches[key]) {
      levers_.push_back(pickup);
      found_.set(key);
    } else {
      Use(pickup);
    }
    for (const Way way : std::exchange(waiting_[key], {})) {
      ways_.insert(EndOf(way) <= puzzle_.exit ? ways_.begin() : ways_.end(), way);
    }
  }

  // Takes a key, or throws a lever.
  void Use(int pickup) {
    const int key = KeyOf(pickup);
    holdings_.Take(key, puzzle_.keys[key].kind);
    Playthrough::Step& step = play_.steps.emplace_back(Playthrough::Step{pickup});
    for (const Crossing& crossing : map_.crossings) {
      const Gate& gate = map_.GateOf(crossing);
      if (crossing.heading == gate.opens && (gate.needs[key] || gate.shut_by[key]) &&
          !Unpaid(crossing.link) &&
          holdings_.ObstacleAt(crossing.link, gate, gate.opens) == Obstacle::kNone) {
        step.opens.push_back(crossing.link);
      }
    }
  }

  void Spend(int key, int link) {
    std::ranges::find_if(play_.steps, [&](const Playthrough::Step& step) {
      return KeyOf(step.pickup) == key && step.opens.empty();
    })->opens.push_back(link);
  }

  // The keys in hand and the switches that are on, at a stand.
  KeySet KeysAt(int stand) const {
    KeySet keys = holdings_.keys() & ~map_.switches;
    for (int lever = 0; lever < Count(levers_); ++lever) {
      if ((stand / map_.regions & BitOf(lever)) != 0) keys.set(KeyOf(levers_[lever]));
    }
    return keys;
  }
  // Two levers of one switch share its bit.
  int BitOf(int lever) const {
    return 1 << (map_.switches << (kMaxKeys - KeyOf(levers_[lever]))).count();
  }

  // Walks through the regions seen so far, paying nothing and throwing any lever that has been
  // found. Returns the first stand that is `wanted(int)`, or -1.
  template <typename Wanted>
  int Roam(bool drops, Wanted wanted) {
    int on = 0;
    for (int lever = 0; lever < Count(levers_); ++lever) {
      if (holdings_.keys()[KeyOf(levers_[lever])]) on |= BitOf(lever);
    }
    int found = -1;
    walk_.Restart();
    walk_.Reach(region_ + on * map_.regions);
    walk_.Run([&](int stand) {
      if (wanted(stand)) found = stand;
      const int region = stand % map_.regions;
      const KeySet keys = KeysAt(stand);
      for (const int index : map_.crossings_from[region]) {
        const Crossing& crossing = map_.crossings[index];
        const Gate& gate = map_.GateOf(crossing);
        const int next = stand - region + crossing.to;
        if (stages_[crossing.to] != kNeverReached && (drops || !gate.drop) &&
            !Unpaid(crossing.link) &&
            gate.ObstacleTo(crossing.heading, keys, holdings_.Opened(crossing.link)) ==
                Obstacle::kNone &&
            walk_.Reach(next)) {
          came_by_[next] = {.before = stand, .crossing = index};
        }
      }
      for (int lever = 0; lever < Count(levers_); ++lever) {
        const int next = region + (stand / map_.regions ^ BitOf(lever)) * map_.regions;
        if (map_.RegionOfPickup(levers_[lever]) == region && walk_.Reach(next)) {
          came_by_[next] = {.before = stand, .lever = lever};
        }
      }
      return found < 0 && meter_.Spend();
    });
    return found;
  }

  // Goes to the region, with the switches as the gate needs them.
  bool WalkTo(int region, const Gate& gate, bool drops) {
    const KeySet on = gate.needs & map_.switches;
    // With no lever and no drop, every step so far can be retraced.
    if ((levers_.empty() && !map_.has_one_way) ||
        (region == region_ && on.none() && gate.shut_by.none())) {
      return true;
    }
    const int end = Roam(drops, [&](int stand) {
      return stand % map_.regions == region && (KeysAt(stand) & (on | gate.shut_by)) == on;
    });
    if (end < 0) return false;
    std::vector<Arrival> arrivals;
    for (int stand = end; walk_.DistanceTo(stand) > 0; stand = came_by_[stand].before) {
      arrivals.push_back(came_by_[stand]);
    }
    std::ranges::reverse(arrivals);
    for (const Arrival& arrival : arrivals) {
      if (arrival.lever >= 0) {
        Use(levers_[arrival.lever]);
      } else {
        const Crossing& crossing = map_.crossings[arrival.crossing];
        holdings_.Pass(crossing.link, map_.GateOf(crossing));
      }
    }
    region_ = region;
    return true;
  }

  const RegionMap& map_;
  const Puzzle& puzzle_;
  absl::Span<const int> ways_in_;
  WorkMeter& meter_;
  Adjacency<int, int> links_at_;
  Playthrough play_;
  int region_ = 0;  // Where the player stands.
  int stage_ = 0;
  Holdings holdings_;
  std::vector<int> levers_;  // The pickups of those that have been found.
  KeySet found_;             // Their switches.
  std::deque<Way> ways_;     // The last is taken first.
  std::vector<Way> put_off_;
  std::vector<std::vector<Way>> waiting_;  // By key.
  std::vector<int> stages_;                // By region.
  Walk<int> walk_;
  std::vector<Arrival> came_by_;
};

}  // namespace

Playthrough PlayThoroughly(const RegionMap& map, absl::Span<const int> ways_in, WorkMeter& meter) {
  return Player(map, ways_in, meter).Play();
}

}  // namespace undercroft
