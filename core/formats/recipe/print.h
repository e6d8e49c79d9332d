// A tree as text.
#pragma once

#include <string>

#include "core/formats/recipe/tree/node.h"

namespace undercroft {

// As YAML, however long it is.
std::string PrintOnOneLine(const Node& node);

// Both put a value on one line where it fits, and end with a line break.
std::string PrintYaml(const Node& map);
std::string PrintJson(const Node& node);

}  // namespace undercroft
