// Places the keys that a recipe declares. No order of play can get a party stuck among them:
//  - a kept key or a lever lies where none of its own doors is a prerequisite, and past a secret
//    only if the exit does not need it;
//  - no way leads through both a door that a switch opens and one that it shuts;
//  - each door of a spent key has a copy that whoever comes to the door can fetch, at no cost. So a
//    party that has looked everywhere can pay for every door that it has found.
// Among gates that a flow has drawn these are only a guide, and each key is proved as it is placed.
#pragma once

#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/plan/draft.h"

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
  struct Wanted {
    const KeySpec* spec;
    // The doors to add, and the fewest that will do. A flow's own come on top of both.
    int doors = 1;
    int least = 1;
    KeyId held;  // Valid where a flow has placed it.
    std::vector<RoomId> reserved;
  };
  class Placer;

  bool strict_;
  Random& random_;
  Draft& draft_;
  std::vector<Wanted> wanted_;  // In the order of placing.
  std::string failure_;
};

}  // namespace undercroft
