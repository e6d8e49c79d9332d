// Finds, in finished dungeons, the chances and shares of 0 or 100 that were not kept, and the
// prefabs that were not built just as drawn.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/diagnose/trial.h"
#include "core/diagnose/warning.h"
#include "core/model/dungeon.h"
#include "core/recipe/recipe.h"

namespace undercroft {

class ChanceWatch {
 public:
  // A setting that says never or always.
  struct Promise {
    KeyParts key;
    std::string breach;  // What a dungeon that does not keep it has, such as "a drop".
    std::function<bool(const Dungeon&)> is_broken;
    int broken = 0;  // In so many dungeons.
  };

  // Watches the settings that `wanted` picks.
  ChanceWatch(const Recipe& recipe, const KeyFilter& wanted);

  void Add(const Dungeon& dungeon);

  // The dungeons were those of the seeds "1" to `seeds`. A warning names a rule where the setting
  // is kept on all of them once that rule is left out. The trials for that share one budget with
  // those of other watches, `watches` in all.
  absl::StatusOr<std::vector<Warning>> Warnings(int seeds, int watches, Observer* observer) const;

 private:
  absl::StatusOr<bool> IsKeptUnder(RuleSet rules, const Promise& promise, int seeds, Work& left,
                                   Observer* observer) const;

  const Recipe& recipe_;
  std::vector<Promise> promises_;
  int dungeons_ = 0;
};

}  // namespace undercroft
