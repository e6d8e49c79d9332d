#include "core/verify/keys.h"

#include <algorithm>
#include <optional>

#include "core/gates/flow_puzzle.h"
#include "core/gates/puzzle.h"
#include "core/rules/dungeon_facts.h"
#include "core/rules/measure.h"
#include "core/rules/selectors.h"
#include "core/verify/fault_list.h"
#include "core/verify/flows.h"

namespace undercroft::verification {
namespace {

// By room id. With no selector, all are.
std::vector<bool> RoomsSelected(const std::optional<Selector>& selector, const Recipe& recipe,
                                const Dungeon& dungeon, WorkMeter& meter) {
  std::vector<bool> selected(dungeon.rooms.size() + 1, true);
  if (!selector) return selected;
  const Rule rule = {.rooms = *selector, .measure = FindMeasure("count")};
  const DungeonFacts source = FactsOf(recipe, {&rule, 1}, dungeon);
  const RuleReader reader(recipe, source.facts, source.facts.rooms.count(), meter);
  for (const RoomId room : source.facts.rooms.ids()) {
    if (!meter.Spend()) break;
    selected[source.owners[room]] = Matches(*selector, reader, room) == Match::kYes;
  }
  return selected;
}

// What the flow that is the whole dungeon draws of a key. `locks` and `found_in` steer only the
// rest.
struct DrawnPart {
  int doors = 0;
  int copies = 0;
};

DrawnPart DrawnPartOf(const KeySpec& spec, const Flow* flow) {
  if (flow == nullptr) return {};
  const auto named = std::ranges::find(flow->keys, spec.name, &FlowKey::name);
  const int key = static_cast<int>(named - flow->keys.begin());
  return {DoorsOf(*flow, key), CopiesOf(*flow, key)};
}

void CheckKey(const KeySpec& spec, const Recipe& recipe, const Dungeon& dungeon, FaultList& faults,
              WorkMeter& meter) {
  if (const KeyKind kind = KindOfKey(dungeon, spec.name); kind != spec.kind) {
    faults.Add("keys.%s.kind is %s, not %s", spec.name, NameOf(kind), NameOf(spec.kind));
  }
  const std::vector<bool> lockable = RoomsSelected(spec.locks, recipe, dungeon, meter);
  const DrawnPart drawn = DrawnPartOf(spec, WholeFlowOf(recipe, dungeon));
  DrawnPart excused = drawn;
  int doors = 0;
  for (const Link& link : dungeon.links) {
    if (std::ranges::count(link.keys, spec.name) + std::ranges::count(link.shut_by, spec.name) ==
        0) {
      continue;
    }
    ++doors;
    const bool onward =
        dungeon.rooms[link.from_room - 1].order < dungeon.rooms[link.to_room - 1].order;
    const OwnerId behind = onward ? link.to_room : link.from_room;
    if (lockable[behind] || excused.doors-- > 0) continue;
    faults.Add("keys.%s.locks does not select %s, which it locks", spec.name,
               Owner(dungeon, behind));
  }
  const int usual = std::max(drawn.doors, 1);
  if (const Bounds wanted = spec.doors.value_or(Bounds{usual, usual}); !wanted.Contains(doors)) {
    faults.Add("keys.%s.doors is %d, outside %d to %d", spec.name, doors, wanted.min, wanted.max);
  }
  const std::vector<bool> homes = RoomsSelected(spec.found_in, recipe, dungeon, meter);
  int copies = 0;
  for (const Entity& entity : dungeon.entities) {
    if (entity.category != Category::kKey || entity.name != spec.name) continue;
    ++copies;
    if (homes[entity.room] || excused.copies-- > 0) continue;
    faults.Add("keys.%s.found_in does not select %s, where it lies", spec.name,
               Owner(dungeon, entity.room));
  }
  if (spec.kind == KeyKind::kSpent && copies - drawn.copies != doors - drawn.doors) {
    faults.Add("keys.%s has %d copies for %d doors", spec.name, copies, doors);
  }
}

}  // namespace

void CheckDeclaredKeys(const Recipe& recipe, const Dungeon& dungeon, std::vector<Fault>& faults,
                       WorkMeter& meter) {
  FaultList list("rules", faults);
  for (const KeySpec& spec : recipe.keys) {
    if (!meter.Spend(Count(dungeon.links) + Count(dungeon.entities))) return;
    CheckKey(spec, recipe, dungeon, list, meter);
  }
}

}  // namespace undercroft::verification
