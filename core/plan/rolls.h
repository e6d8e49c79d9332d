// Rolls the ranges of a whole flow, and steers away from rolls at which its drawing breaks a rule.
#pragma once

#include <set>
#include <vector>

#include "core/base/random.h"
#include "core/plan/skeleton.h"

namespace undercroft {

struct Roll {
  std::vector<int> lengths;  // Of the stretches, by the flow's link.
  int side_rooms = 0;        // These two are added to the drawing.
  int loops = 0;
  ClusterKindId kind;  // In the clusters layout.
};

class Rolls {
 public:
  Rolls(const Recipe& recipe, const Flow& flow, Random& random);

  // Never one that has been ruled out, so some must be left.
  Roll Next();

  // The roll that gave this skeleton has broken a rule: at `room`, if that is valid.
  void Blame(const Roll& roll, const Skeleton& skeleton, RoomId room);
  // It can never do.
  void RuleOut(const Roll& roll) { ruled_out_.insert(ValuesOf(roll)); }
  bool AllRuledOut() const { return Count(ruled_out_) == possible_; }

 private:
  // One for each link of the flow, and then the side rooms, the loops and the place in `kinds_`.
  using Values = std::vector<int>;

  Values ValuesOf(const Roll& roll) const;
  Values Fair();
  Values Leaning();
  Values Mended();
  int Extreme(Bounds range);

  const Recipe& recipe_;
  Random& random_;
  int links_;
  std::vector<ClusterKindId> kinds_;
  std::vector<Bounds> ranges_;  // As in Values.
  std::vector<int> varying_;    // The places of those that are no single number.
  int possible_ = 1;            // Different rolls, up to kEndless.
  int made_ = 0;
  std::set<Values> ruled_out_;
  std::vector<bool> on_path_;  // By link, at the last roll that was blamed.
  // The roll that is being mended, and its stretches beside the room at fault.
  Values faulty_;
  std::vector<int> suspects_;
  bool leaning_ = false;  // Whether the last roll was.
};

}  // namespace undercroft
