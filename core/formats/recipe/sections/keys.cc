// The keys that a recipe declares.
#include <algorithm>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/sections/sections.h"

namespace undercroft {
namespace {

constexpr int kMostDoors = 64;  // Of one key.
// Each of these can double the orders of play that must be proved safe.
constexpr int kMostSpentDoors = 12;
constexpr int kMostSwitches = 4;

void ReadSelector(Fields& fields, absl::string_view key, std::optional<Selector>& selector,
                  absl::string_view help) {
  Selector read;
  if (fields.Rooms(key, read, help).given()) selector = read;
}

}  // namespace

void ReadKeys(Fields& top, Recipe& recipe) {
  int spent_doors = 0;
  int switches = 0;
  int pickups = recipe.locks.count.value_or(Bounds{0, 0}).max;
  const auto read = [&](EntityKindId entity, Fields& fields) {
    KeySpec& spec = recipe.keys.emplace_back(KeySpec{recipe.entity_kinds[entity].name, entity});
    fields.Word("kind", spec.kind, kKeyKinds,
                "kept opens all its doors for ever. A spent key has a copy for each door, and any "
                "copy opens any one. A switch is a lever that opens some doors and shuts others.");
    fields.Range("doors", spec.doors, {1, kMostDoors},
                 "The links that it bars, with any that a flow draws. Default: 1, or just those.");
    ReadSelector(fields, "found_in", spec.found_in, "The rooms that it may lie in. Default: any.");
    ReadSelector(fields, "locks", spec.locks,
                 "The rooms whose way in may be one of its doors. Default: any.");

    // The name is no longer one for `locks` to hand out.
    std::erase(recipe.locks.keys, entity);
    const int doors = spec.doors ? spec.doors->max : 1;
    spent_doors += spec.kind == KeyKind::kSpent ? doors : 0;
    switches += spec.kind == KeyKind::kSwitch ? 1 : 0;
    pickups += spec.kind == KeyKind::kSpent ? doors : 1;
    if (spent_doors > kMostSpentDoors) {
      fields.At("doors").Fail(absl::StrCat("that makes ", spent_doors,
                                           " doors for spent keys, past the limit of ",
                                           kMostSpentDoors));
    } else if (switches > kMostSwitches) {
      fields.At("kind").Fail(absl::StrCat("past the limit of ", kMostSwitches, " switches"));
    } else if (pickups > kMaxKeys) {
      fields.Fail(absl::StrCat("with locks.count, that is past the limit of ", kMaxKeys, " keys"));
    }
  };
  top.Entities("keys", kKeyNames, "Keys, abilities and switches, besides those of `locks`.", read);
}

}  // namespace undercroft
