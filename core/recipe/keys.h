// The keys that a recipe declares, besides those that `locks` places.
#pragma once

#include <optional>
#include <string>

#include "core/base/bounds.h"
#include "core/base/vocabulary.h"
#include "core/recipe/names.h"
#include "core/recipe/rule.h"

namespace undercroft {

// `keys.<name>`.
struct KeySpec {
  std::string name;
  EntityKindId entity;  // What its copies or its lever are, to `content` rules.
  KeyKind kind = KeyKind::kKept;
  std::optional<Bounds> doors;       // The links that it bars.
  std::optional<Selector> found_in;  // Where it lies.
  std::optional<Selector> locks;     // The rooms whose way in it locks.
};

}  // namespace undercroft
