// Gives a room its encounter specification, and assembles its enemies from the bestiary.
#pragma once

#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "core/content/placement.h"

namespace undercroft {

// What a room's enemies may cost together, where it has any, for a party of this size.
int EncounterBudget(const Recipe& recipe, const PlanRoom& room, int players);

// One room's fight while it is assembled. It begins as the fight for one player.
class EncounterBuilder {
 public:
  EncounterBuilder(RoomId room, Random random, Placement& placement);

  // An enemy that a legend names. It comes whatever it costs.
  void PlaceDrawn(const Marker& marker);
  void PlaceDemanded(absl::Span<const Demand> demands);
  // Where the tactic is `boss` and no demand has brought one. It comes whatever it costs.
  void PlaceBoss();
  // Spends what is left of the budget. The prefab's markers are filled whatever that costs, and so
  // is one tile where the chance is 100.
  void Spend();
  // Raises the budget to that for a larger party, and spends it.
  void Reinforce(int players);

  // Whether its chance is 100, and it has no enemy yet.
  bool OwesEnemy() const { return certain_ && enemies_ == 0; }
  Encounter Specification() const;

 private:
  int Left() const { return budget_ - spent_; }
  bool LivesWithAll(int entry) const;
  int LeastCost(const TableEntry& entry) const;
  int IndexOf(const TableEntry& entry) const { return static_cast<int>(&entry - bestiary_.data()); }
  bool HasEmptyMarker() const;
  void SpendOnGroups(Choices choices);
  void PutOwed(Choices choices);
  std::optional<Point> OnwardDoorway() const;
  std::optional<Point> PlaceFor(const TableEntry& entry, bool leads);
  std::optional<Point> GuardPost();
  void Put(const TableEntry& entry, Point at);
  void BeginGroup(int entry);
  bool TryPut(const TableEntry& entry, bool leads);
  bool PutGroup(const TableEntry& entry);
  void PutFollowers(const TableEntry& leader);

  RoomId room_;
  Random random_;
  Placement& placement_;
  const Table& bestiary_;
  Tactic tactic_;
  bool wanted_ = false;
  bool certain_ = false;   // Whether its chance is 100.
  bool escorted_ = false;  // Whether the boss has had its followers.
  int budget_ = 0;
  int spent_ = 0;
  int enemies_ = 0;
  int boss_ = -1;                        // Into the bestiary, as are the next.
  absl::InlinedVector<int, 4> leaders_;  // Each kind once.
  EntityKindId last_drawn_;
  int group_ = 0;       // The group that is being placed; 0 before its first member.
  Point group_center_;  // Where its first member stands.
};

}  // namespace undercroft
