#include "core/formats/export/descriptions.h"

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/tree/node.h"

namespace undercroft {
namespace {

void Collect(const Node& node, const std::string& path, Descriptions& found) {
  int number = 0;
  for (const Node& child : node.children) {
    if (child.key == "description" && child.kind == Node::Kind::kScalar) found[path] = child.text;
    const std::string key = node.kind == Node::Kind::kList ? absl::StrCat(++number) : child.key;
    if (!child.children.empty())
      Collect(child, path.empty() ? key : absl::StrCat(path, ".", key), found);
  }
}

}  // namespace

Descriptions DescriptionsOf(const Node& recipe) {
  Descriptions found;
  Collect(recipe, "", found);
  return found;
}

}  // namespace undercroft
