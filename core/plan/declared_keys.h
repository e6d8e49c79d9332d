// The keys that a recipe declares: how many doors each has, and which rooms it is sure to lock.
#pragma once

#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/plan/draft.h"
#include "core/plan/key_placer.h"

namespace undercroft {

// One for each round of the `locks` pass. A door is named by the room behind it.
class DeclaredKeys {
 public:
  // Rolls how many doors each key has. A `strict` one gives up a round rather than make a switch
  // that shuts nothing.
  DeclaredKeys(bool strict, Random& random, Draft& draft);

  // The entities that they may come to.
  int MostPickups() const;

  // Before any other lock is made: takes the doors of the keys that say what they lock.
  bool Reserve();
  // After all the others: locks the remaining doors, and puts every key in its room.
  bool Place();

  // Why one of those two returned false.
  const std::string& failure() const { return failure_; }

 private:
  bool strict_;
  Random& random_;
  Draft& draft_;
  std::vector<WantedKey> wanted_;  // In the order of placing.
  std::string failure_;
};

}  // namespace undercroft
