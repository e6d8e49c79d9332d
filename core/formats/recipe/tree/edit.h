// Small tools for a recipe's tree.
#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "core/formats/recipe/tree/node.h"

namespace undercroft {

// Null where either key is missing.
inline const Node* FindIn(const Node& root, absl::string_view section, absl::string_view key) {
  const Node* map = root.Find(section);
  return map != nullptr ? map->Find(key) : nullptr;
}

// Adds an empty one where it is missing.
inline Node& SectionOf(Node& root, const std::string& key) {
  if (Node* found = root.Find(key)) return *found;
  return root.children.emplace_back(Node{.key = key, .origin = root.origin});
}

// Itself and all that is under it.
inline int64_t ValuesIn(const Node& node) {
  int64_t values = 1;
  for (const Node& child : node.children) values += ValuesIn(child);
  return values;
}

}  // namespace undercroft
