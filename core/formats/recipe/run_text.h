// The resolved text of a run, which is kept for printing it and for explaining a floor.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/formats/recipe/tree/node.h"

namespace undercroft {

struct FloorText {
  Node root;                 // With no `run`.
  std::vector<Node> shares;  // The run's rules that cover it, as RuleForFloor gives them.
  std::vector<std::string> built_ins;
};

struct RunText {
  std::vector<std::shared_ptr<const FloorText>> floors;  // Floors that are alike share one.
  Node rules;
};

// The `run` that, beside the first floor's text, gives the same run again. It extends no other
// text.
Node RunSection(const RunText& run);

}  // namespace undercroft
