#include "core/formats/recipe/tree/node.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/tree/problem.h"

namespace undercroft {

Origin FileOrigin(std::string printable_name) {
  return {std::make_shared<const std::string>(std::move(printable_name))};
}

const Node* Node::Find(absl::string_view name) const {
  if (kind != Kind::kMap) return nullptr;
  const auto found = std::ranges::find(children, name, &Node::key);
  return found == children.end() ? nullptr : &*found;
}

Node* Node::Find(absl::string_view name) {
  return const_cast<Node*>(std::as_const(*this).Find(name));
}

void Node::Remove(absl::string_view name) {
  std::erase_if(children, [&](const Node& child) { return child.key == name; });
}

absl::Span<const Node> Node::Items() const {
  return kind == Kind::kList ? absl::MakeConstSpan(children) : absl::MakeConstSpan(this, 1);
}

std::vector<const Node*> Node::Sorted() const {
  std::vector<const Node*> entries;
  entries.reserve(children.size());
  for (const Node& child : children) entries.push_back(&child);
  std::ranges::sort(entries, {}, &Node::key);
  return entries;
}

std::string KeyPath(absl::string_view parent, absl::string_view key) {
  return absl::StrCat(parent, parent.empty() ? "" : ".", Shown(key));
}

absl::Status Refuse(const Origin& origin, std::string key_path, std::string message) {
  return ToStatus({*origin.file, origin.line, std::move(key_path), std::move(message)});
}

std::string Describe(const Node& node) {
  if (node.kind == Node::Kind::kScalar) return Quoted(node.text);
  if (node.kind == Node::Kind::kList) return "a list";
  return node.kind == Node::Kind::kMap ? "a map" : "an empty value";
}

}  // namespace undercroft
