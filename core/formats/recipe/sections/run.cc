#include "core/formats/recipe/sections/run.h"

#include <algorithm>
#include <list>
#include <optional>
#include <string>

#include "core/base/limits.h"

namespace undercroft {
namespace {

constexpr Bounds kFloorNumbers = {1, kMaxFloors};

Field& FieldOf(Field& record, absl::string_view key) {
  return *std::ranges::find(record.fields, key, &Field::key);
}

void StateFloor(Fields& floor) {
  std::optional<int> like;
  floor.Int("like", like, kFloorNumbers, "An earlier floor, which this entry is laid over.");
}

void StateRule(Fields& rule) {
  Bounds floors = kFloorNumbers;
  rule.Description();
  rule.OpenRange("floors", floors, kFloorNumbers, "The floors that it adds up. Default: all.")
      .NoDefault();
}

}  // namespace

void StateRun(Fields& top, Field& table) {
  std::list<Field> sections = table.fields;
  std::erase_if(sections,
                [](const Field& each) { return each.key == "name" || each.key == "$schema"; });
  top.Group("run", "Makes the recipe a run of several floors.", [](Fields& run) {
    run.List("floors", "How many floors, or for each what it changes in this recipe.",
             [](Fields& item) {
               item.Group(kItself, "A floor. With `extends`, it does not start from this recipe.",
                          StateFloor)
                   .SharedAs(kFloorDefinition);
             });
    run.Each("rules", "What must hold of the floors together.",
             [](const std::string& /*name*/, Fields& entry) {
               entry.Group(kItself, "`count` or `content`, with min, max or both.", StateRule)
                   .Whole();
             })
        .AtMost(kMaxRunRules);
  });

  Field& run = FieldOf(table, "run");
  Field& floors = FieldOf(run, "floors");
  floors.limits = kFloorNumbers;
  floors.fields.front().fields.splice(floors.fields.front().fields.end(), sections);
  // A total has no `per`.
  for (const absl::string_view key : {"rooms", "count", "content"}) {
    Field part = *table.Under("rules")->item().Under(key);
    std::erase_if(part.fields, [](const Field& each) { return each.key == "per"; });
    FieldOf(run, "rules").fields.front().fields.push_back(part);
  }
}

}  // namespace undercroft
