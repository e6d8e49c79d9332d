#include "core/formats/recipe/run_text.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/compile.h"
#include "core/formats/recipe/load.h"
#include "core/formats/recipe/print.h"
#include "core/formats/recipe/run_rules.h"
#include "core/formats/recipe/tree/edit.h"
#include "core/run/floor_recipe.h"

namespace undercroft {
namespace {

using Kind = Node::Kind;

// A floor is printed as its changes to the first, or to one of this many before it that differ.
constexpr int kMostBasesTried = 8;

Node Number(std::string key, int value, const Origin& origin) {
  return {.kind = Kind::kScalar,
          .key = std::move(key),
          .origin = origin,
          .text = absl::StrCat(value),
          .literal = true};
}

bool Same(const Node& one, const Node& other) {
  return one.kind == other.kind && one.key == other.key &&
         (one.kind != Kind::kScalar || one.text == other.text) &&
         std::ranges::equal(one.children, other.children, Same);
}

// The layer that turns the map `from` into `to`.
Node Changes(const Field& field, const Node& from, const Node& to) {
  Node changes = {.key = to.key};
  for (const Node* old : from.Sorted()) {
    if (to.Find(old->key) == nullptr) changes.children.push_back({Kind::kNull, old->key});
  }
  for (const Node* entry : to.Sorted()) {
    const Field& under = *field.Under(entry->key);
    const Node* old = from.Find(entry->key);
    if (old == nullptr || !under.has_keys() || under.whole) {
      if (old == nullptr || !Same(*old, *entry)) changes.children.push_back(*entry);
    } else if (Node inner = Changes(under, *old, *entry); !inner.children.empty()) {
      changes.children.push_back(std::move(inner));
    }
  }
  return changes;
}

// Nothing where they change `path.flow`, which would displace other keys.
std::optional<Node> EntryOver(Node base, const Node& floor) {
  if (Node* path = base.Find("path")) path->Remove("entry_at");  // It is not inherited.
  Node entry = Changes(RecipeTable(), base, floor);
  if (FindIn(entry, "path", "flow") != nullptr) return std::nullopt;
  return entry;
}

// `bases` are the earlier floors that differ, from 1.
Node ShortestEntry(const RunText& run, const std::vector<int>& bases, const Node& floor) {
  Node best = {.children = {Node{Kind::kList, "extends"}}};
  for (const Node& section : floor.children) {
    if (!RecipeTable().Under(section.key)->prose) best.children.push_back(section);
  }
  size_t least = PrintOnOneLine(best).size();
  for (int i = 0; i < Count(bases); ++i) {
    if (i > 0 && i < Count(bases) - kMostBasesTried) continue;
    std::optional<Node> entry = EntryOver(run.floors[bases[i] - 1]->root, floor);
    if (!entry) continue;
    if (i > 0) entry->children.insert(entry->children.begin(), Number("like", bases[i], {}));
    if (const size_t size = PrintOnOneLine(*entry).size(); size < least) {
      least = size;
      best = *std::move(entry);
    }
  }
  return best;
}

}  // namespace

Node RunSection(const RunText& run) {
  Node floors = {.kind = Kind::kList, .key = "floors", .children = {Node()}};
  std::vector<int> bases = {1};
  for (int floor = 2; floor <= Count(run.floors); ++floor) {
    const std::shared_ptr<const FloorText>& text = run.floors[floor - 1];
    const int first =
        static_cast<int>(std::ranges::find(run.floors, text) - run.floors.begin()) + 1;
    if (first == floor) {
      floors.children.push_back(ShortestEntry(run, bases, text->root));
      bases.push_back(floor);
    } else if (floors.children[first - 1].children.empty()) {
      floors.children.emplace_back();
    } else {
      floors.children.push_back({.children = {Number("like", first, {})}});
    }
  }
  if (std::ranges::all_of(floors.children,
                          [](const Node& each) { return each.children.empty(); })) {
    floors = Number("floors", Count(run.floors), {});
  }
  Node section = {.key = "run", .children = {std::move(floors)}};
  if (!run.rules.children.empty()) section.children.push_back(run.rules);
  return section;
}

LoadedRecipe LoadedFloor(const LoadedRecipe& loaded, absl::string_view seed, int floor) {
  if (!loaded.run) return loaded;
  Recipe recipe = FloorRecipe(loaded.recipe, seed, floor);
  const FloorText& text = *loaded.run->floors[floor - 1];
  Node root = text.root;
  if (Node& content = SectionOf(root, "content"); content.Find("depth") == nullptr) {
    content.children.push_back(Number("depth", floor, root.origin));
  }
  for (const Node& share : text.shares) {
    const auto [min, max] = std::ranges::find(recipe.rules, share.key, &Rule::name)->bounds;
    Node& measure = MeasureOf(SectionOf(root, "rules").children.emplace_back(share));
    measure.Remove("min");
    if (min > 0 || max == kEndless) measure.children.push_back(Number("min", min, share.origin));
    if (max < kEndless) measure.children.push_back(Number("max", max, share.origin));
  }
  return {std::move(recipe), std::make_shared<const Node>(std::move(root)), loaded.file,
          text.built_ins};
}

}  // namespace undercroft
