#include "core/plan/prefab_ledger.h"

#include "core/layout/needs.h"

namespace undercroft {

PrefabLedger::PrefabLedger(const Recipe& recipe, const Plan& plan, absl::Span<const PrefabUse> uses)
    : recipe_(recipe),
      plan_(plan),
      allowance_(plan.allowance),
      counts_(recipe.architecture.prefabs.size()),
      uses_(uses.begin(), uses.end()),
      met_(plan.demands.size()),
      met_in_(plan.rooms.size()),
      entities_(plan.keys.count() + Count(plan.interactions) + Count(plan.demands)) {
  for (const PrefabUse& use : uses) {
    const Prefab& prefab = recipe.architecture.prefabs[use.prefab];
    AddThings(use.room, prefab, 1);
    MeetDemands(use.room, CountersOf(prefab));
    ++counts_[use.prefab];
  }
}

PrefabId PrefabLedger::TakeNext(absl::InlinedVector<PrefabId, 8>& left, Random& random) const {
  return TakeLeastUsed(recipe_.architecture, counts_, left, random);
}

bool PrefabLedger::Book(RoomId room, PrefabId id) {
  const Prefab& prefab = recipe_.architecture.prefabs[id];
  const RuleSet counters = CountersOf(prefab);
  AddThings(room, prefab, 1);
  const std::vector<int> met = MeetDemands(room, counters);

  // A rule is past its maximum if it is full even with one entity fewer.
  allowance_.Add(room, counters, -1);
  const RuleSet broken = allowance_.Full(room, counters);
  allowance_.Add(room, counters, 1);
  const bool crowded = prefab.furnished > 0 && FloorLeft({room, id}) < 0;
  if (broken != 0 || crowded || (!prefab.things.empty() && entities_ > kMaxEntities)) {
    vetoes_ |= broken;
    for (const int demand : met) SetMet(demand, false);
    AddThings(room, prefab, -1);
    return false;
  }
  ++counts_[id];
  uses_.push_back({room, id});
  return true;
}

std::vector<Demand> PrefabLedger::DemandsLeft() const {
  std::vector<Demand> left;
  left.reserve(met_.size());
  for (size_t i = 0; i < met_.size(); ++i) {
    if (!met_[i]) left.push_back(plan_.demands[i]);
  }
  return left;
}

int PrefabLedger::FloorLeft(const PrefabUse& use) const {
  const Prefab& prefab = recipe_.architecture.prefabs[use.prefab];
  return prefab.capacity - prefab.furnished - plan_.rooms[use.room].floor_needed +
         met_in_[use.room];
}

RuleSet PrefabLedger::CountersOf(const Prefab& prefab) const {
  RuleSet counters = 0;
  for (const DrawnThings& things : prefab.things) counters |= allowance_.CountersOf(things.kind);
  return counters;
}

void PrefabLedger::AddThings(RoomId room, const Prefab& prefab, int sign) {
  for (const DrawnThings& things : prefab.things) {
    allowance_.Add(room, allowance_.CountersOf(things.kind), sign * things.count);
    entities_ += sign * things.count;
  }
}

// Strikes out each demand that every minimum can now do without, the room's own first.
std::vector<int> PrefabLedger::MeetDemands(RoomId room, RuleSet counters) {
  std::vector<int> met;
  counters &= plan_.rooms[room].rules & allowance_.minimums();
  if (counters == 0) return met;
  for (const bool own : {true, false}) {
    for (int index = 0; index < Count(plan_.demands); ++index) {
      const auto& [where, content] = plan_.demands[index];
      if ((where == room) != own || (content.rules & counters) == 0 || met_[index]) continue;
      SetMet(index, true);
      if (allowance_.Short(where, content.rules) == 0) {
        met.push_back(index);
      } else {
        SetMet(index, false);
      }
    }
    if (AllRules(counters, [&](int rule) { return recipe_.rules[rule].per == Per::kRoom; })) break;
  }
  return met;
}

void PrefabLedger::SetMet(int demand, bool met) {
  const auto& [room, content] = plan_.demands[demand];
  const int change = met ? -1 : 1;
  met_[demand] = met;
  allowance_.Add(room, content.rules, change);
  entities_ += change;
  met_in_[room] -= change;
}

}  // namespace undercroft
