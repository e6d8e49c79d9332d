// Which rooms are prefabs, and what their drawings add to a plan's content. The plan begins it, and
// the later passes take it up by booking the same uses in the same order.
#pragma once

#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "core/base/random.h"
#include "core/plan/plan.h"

namespace undercroft {

class PrefabLedger {
 public:
  // The plan's content is allotted as if nothing were drawn, so that a legend moves no wall.
  PrefabLedger(const Recipe& recipe, const Plan& plan, absl::Span<const PrefabUse> uses = {});

  int UsesOf(PrefabId id) const { return counts_[id]; }
  bool HasUsesLeft(PrefabId id) const {
    return counts_[id] < recipe_.architecture.prefabs[id].max_uses;
  }
  // See TakeLeastUsed.
  PrefabId TakeNext(absl::InlinedVector<PrefabId, 8>& left, Random& random) const;

  // Makes the room this prefab, whose entities stand in for those that rules demand. False, with
  // nothing changed, if they would break a maximum or leave too little floor.
  bool Book(RoomId room, PrefabId id);
  // The rules whose maximum has turned a prefab down.
  RuleSet vetoes() const { return vetoes_; }

  const std::vector<PrefabUse>& uses() const { return uses_; }
  // The plan's, with the drawn entities in place of the demands that they meet.
  const ContentAllowance& allowance() const { return allowance_; }
  std::vector<Demand> DemandsLeft() const;
  int entities() const { return entities_; }  // All that are booked.
  int FloorLeft(const PrefabUse& use) const;

 private:
  RuleSet CountersOf(const Prefab& prefab) const;
  void AddThings(RoomId room, const Prefab& prefab, int sign);
  std::vector<int> MeetDemands(RoomId room, RuleSet counters);
  void SetMet(int demand, bool met);

  const Recipe& recipe_;
  const Plan& plan_;
  ContentAllowance allowance_;
  IdVector<PrefabId, int> counts_;
  std::vector<PrefabUse> uses_;
  std::vector<bool> met_;  // For each of the plan's demands.
  IdVector<RoomId, int> met_in_;
  int entities_ = 0;
  RuleSet vetoes_ = 0;
};

}  // namespace undercroft
