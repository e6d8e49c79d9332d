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

constexpr Setting kDisplaced[] = {{"path", "steps"},     {"path", "landmarks"},
                                  {"branches", "rooms"}, {"branches", "loops"},
                                  {"locks", "count"},    {"play", "fog"}};

// The keys of a feature that ask for it, as opposed to saying how it looks.
constexpr absl::string_view kFeatureWishes[] = {"form",  "chance", "count",
                                                "width", "size",   "rings"};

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

bool IsUsers(const Node* node) { return node != nullptr && !node->origin.built_in; }

bool IsUsersFeature(const Node& feature) {
  return std::ranges::any_of(kFeatureWishes,
                             [&](absl::string_view key) { return IsUsers(feature.Find(key)); });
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

void DropBuiltInLandscape(Node& root) {
  Node* map = root.Find("map");
  if (map == nullptr) return;
  const Node* layout = map->Find("layout");
  const auto is_layout = [&](absl::string_view name) {
    return layout != nullptr && layout->text == name;
  };
  const bool flow = FlowOf(root) != nullptr;
  const bool clustered = is_layout("clusters");
  const bool rigid = IsUsers(map->Find("width")) || IsUsers(map->Find("height")) ||
                     (IsUsers(layout) && is_layout("screens"));
  // A built-in figure would also fight the user's own.
  if (rigid || flow || IsUsers(map->Find("outline")) || IsUsers(map->Find("chain"))) {
    for (const absl::string_view key : {"outline", "chain"}) {
      if (!IsUsers(map->Find(key))) map->Remove(key);
    }
  }
  Node* features = root.Find("features");
  if (features == nullptr || features->kind != Node::Kind::kMap) return;
  std::erase_if(features->children, [&](const Node& feature) {
    const Node* rings = feature.Find("rings");
    if (feature.Find("form") == nullptr || IsUsersFeature(feature)) return false;
    // A flow's rooms stand too close for anything but a river.
    return rigid || (flow && feature.Find("form")->text != "river") ||
           (rings != nullptr && !clustered);
  });
}

}  // namespace undercroft
