#include "core/formats/recipe/displaced.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"

namespace undercroft {
namespace {

struct Setting {
  absl::string_view section;
  absl::string_view key;
};

constexpr Setting kDisplaced[] = {{"path", "steps"},
                                  {"path", "landmarks"},
                                  {"branches", "rooms"},
                                  {"branches", "loops"},
                                  {"locks", "count"}};

const Node* FlowOf(const Node& root) {
  const Node* path = root.Find("path");
  return path == nullptr ? nullptr : path->Find("flow");
}

void SetAside(Node& root, absl::FunctionRef<bool(const Origin&)> is_inherited) {
  for (const auto& [name, key] : kDisplaced) {
    Node* section = root.Find(name);
    Node* value = section == nullptr ? nullptr : section->Find(key);
    if (value == nullptr || !is_inherited(value->origin)) continue;
    // The first to be set aside is the one that was meant for a generated dungeon.
    if (const std::string dotted = KeyPath(name, key);
        std::ranges::count(root.set_aside, dotted, &Node::key) == 0) {
      root.set_aside.emplace_back(*value).key = dotted;
    }
    section->Remove(key);
  }
}

void BringBack(Node& root) {
  std::vector<Node> values = std::exchange(root.set_aside, {});
  for (const auto& [name, key] : kDisplaced) {
    Node* section = root.Find(name);
    const auto value = std::ranges::find(values, KeyPath(name, key), &Node::key);
    if (value == values.end() || section == nullptr || section->Find(key) != nullptr) continue;
    section->children.emplace_back(std::move(*value)).key = std::string(key);
  }
}

}  // namespace

void MakeWayFor(const Node& layer, Node& base) {
  const Node* flow = FlowOf(layer);
  if (flow == nullptr) return;
  if (flow->kind == Node::Kind::kNull) return BringBack(base);
  SetAside(base, [](const Origin& origin) { return origin.line > 0; });  // An override has no line.
}

void DisplaceBuiltIn(Node& base) {
  const Node* flow = FlowOf(base);
  if (flow == nullptr || flow->origin.built_in) return;
  SetAside(base, [](const Origin& origin) { return origin.built_in; });
}

}  // namespace undercroft
