// The end of the plan: decides everything that a dungeon must hold, so that placing it cannot fail.
#pragma once

#include "absl/status/status.h"
#include "core/base/random.h"
#include "core/plan/draft.h"
#include "core/plan/plan.h"
#include "core/plan/solution.h"

namespace undercroft {

// Chooses the quest and skill rooms, meets every `content` rule's minimum within every maximum, and
// sets each room's `floor_needed`. No table's weights or habitats, nor depth or players, affect it.
// `plan` is the draft's own, with its rooms in order.
absl::Status AllotContent(const Seed& seed, const Draft& draft, const Solution& solution,
                          Plan& plan);

// What the steps of AllotContent share.
struct Allotter {
  const Draft& draft;
  const Recipe& recipe;
  Plan& plan;
  ContentAllowance& allowance;  // The plan's.
  IdVector<RoomId, int> spare;  // Floor capacity that is not yet spoken for.
  int entities = 0;

  void Reserve(RoomId room, int tiles) {
    spare[room] -= tiles;
    plan.rooms[room].floor_needed += tiles;
  }
  bool Admits(RoomId room, RuleSet counters) const {
    return spare[room] > 0 && entities < kMaxEntities && allowance.Allows(room, counters);
  }
  // A count of -1 takes an entity back.
  void Book(RoomId room, RuleSet counters, int count = 1) {
    Reserve(room, count);
    allowance.Add(room, counters, count);
    entities += count;
  }
};

// Keeps one of the choices with the highest score, each as likely as another.
template <typename Choice>
class Best {
 public:
  void Offer(Choice choice, int score, Random& random) {
    if (ties_ > 0 && score < score_) return;
    ties_ = score > score_ ? 1 : ties_ + 1;
    score_ = score;
    if (ties_ == 1 || random.Below(ties_) == 0) choice_ = choice;
  }

  bool found() const { return ties_ > 0; }
  Choice choice() const { return choice_; }
  int score() const { return score_; }

 private:
  Choice choice_ = {};
  int score_ = 0;
  int ties_ = 0;
};

// Demands enemies, hazards, pickups and props for these rules' minimums, as far as they can be met.
void MeetMinimums(RuleSet rules, Random& random, Allotter& allotter);

// Gives a prefab to each room that must have one. Fails with ABORTED if a room finds none.
absl::Status ChoosePrefabs(Random random, Allotter& allotter);

// Gives each quest its rooms, and chooses the skill rooms. Fails with ABORTED if a quest that is
// not optional finds none.
absl::Status ChooseInteractions(const Solution& solution, Random& random, Allotter& allotter);

}  // namespace undercroft
