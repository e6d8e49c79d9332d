// A min-cost flow by shortest paths. The flow is the force in each spring, and the places are its
// potentials: a slack spring has no force, and a broken one has all of its weight.
#include "core/layout/drawn/springs.h"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <functional>
#include <queue>
#include <utility>

#include "core/base/adjacency.h"
#include "core/base/id.h"

namespace undercroft {
namespace {

class Relaxation {
 public:
  Relaxation(const std::vector<Spring>& springs, std::vector<int>& places)
      : springs_(springs),
        places_(places),
        forces_(springs.size()),
        things_(places.size()),
        springs_at_(places.size(), [&](auto add) {
          for (int id = 0; id < Count(springs); ++id) {
            add(springs[id].before, id);
            add(springs[id].after, id);
          }
        }) {
    for (int id = 0; id < Count(springs); ++id) {
      const Spring& spring = springs[id];
      if (Slack(spring) >= 0) continue;
      assert(spring.weight < kEndless);
      forces_[id] = spring.weight;
      things_[spring.after].push += spring.weight;
      things_[spring.before].push -= spring.weight;
    }
  }

  void Run(WorkMeter& meter) {
    for (int thing = 0; thing < Count(things_); ++thing) {
      while (things_[thing].push > 0) {
        Balance(thing, Advance(thing));
        if (!meter.Spend(Count(near_))) return;
      }
    }
  }

 private:
  struct Thing {
    int push = 0;  // The sum of the forces on it.
    int search = 0;
    int distance = 0;
    int via = 0;  // A spring.
  };

  int Slack(const Spring& spring) const {
    return places_[spring.after] - places_[spring.before] - spring.gap;
  }
  int Across(int spring, int thing) const {
    return springs_[spring].before + springs_[spring].after - thing;
  }
  // How much more of a push the spring can pass on from that end.
  int Spare(int spring, int from) const {
    return springs_[spring].before == from ? springs_[spring].weight - forces_[spring]
                                           : forces_[spring];
  }

  // Moves `start` and all that it meets onward, until they meet a thing that is pushed back.
  int Advance(int start) {
    ++search_;
    queue_ = {};
    near_.assign(1, start);
    things_[start].search = search_;
    things_[start].distance = 0;
    // Most springs that matter are taut, so most things join `near_` with no stop in the queue.
    for (int next = 0;; ++next) {
      if (next == Count(near_)) near_.push_back(PopNearest());
      const int thing = near_[next];
      const int distance = things_[thing].distance;
      if (things_[thing].push < 0) {
        for (int i = 0; i < next; ++i) places_[near_[i]] += distance - things_[near_[i]].distance;
        return thing;
      }
      for (const int id : springs_at_[thing]) {
        if (Spare(id, thing) == 0) continue;
        const int play = std::abs(Slack(springs_[id]));
        const int other = Across(id, thing);
        Thing& state = things_[other];
        if (state.search == search_ && state.distance <= distance + play) continue;
        state = {state.push, search_, distance + play, id};
        if (play == 0) {
          near_.push_back(other);
        } else {
          queue_.emplace(state.distance, other);
        }
      }
    }
  }

  int PopNearest() {
    for (;;) {
      assert(!queue_.empty());
      const auto [distance, thing] = queue_.top();
      queue_.pop();
      if (distance == things_[thing].distance) return thing;
    }
  }

  void Balance(int start, int end) {
    int force = std::min(things_[start].push, -things_[end].push);
    for (int at = end; at != start; at = Across(things_[at].via, at)) {
      force = std::min(force, Spare(things_[at].via, Across(things_[at].via, at)));
    }
    for (int at = end; at != start; at = Across(things_[at].via, at)) {
      forces_[things_[at].via] += springs_[things_[at].via].after == at ? force : -force;
    }
    things_[start].push -= force;
    things_[end].push += force;
  }

  const std::vector<Spring>& springs_;
  std::vector<int>& places_;
  std::vector<int> forces_;
  std::vector<Thing> things_;
  Adjacency<int, int> springs_at_;
  int search_ = 0;
  std::vector<int> near_;             // Things whose distance is known, nearest first.
  using Entry = std::pair<int, int>;  // Distance and thing, so no two are equal.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

}  // namespace

void Relax(const std::vector<Spring>& springs, std::vector<int>& places, WorkMeter& meter) {
  Relaxation(springs, places).Run(meter);
}

}  // namespace undercroft
