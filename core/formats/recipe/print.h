// A tree as text.
#pragma once

#include <string>

#include "core/formats/recipe/tree/node.h"

namespace undercroft {

// Both put a value on one line where it fits, and end with a line break.
std::string PrintYaml(const Node& map);
std::string PrintJson(const Node& node);

}  // namespace undercroft
