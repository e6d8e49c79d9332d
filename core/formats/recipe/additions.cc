#include "core/formats/recipe/additions.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "core/base/status.h"

namespace undercroft {
namespace {

// Dotted keys, where * is any name. A new entry of a built-in recipe or fragment goes here, unless
// the whole recipe is new. An item of a list needs no line: it goes with the entry that it names.
constexpr absl::string_view kAdditions[] = {
    "terrains.*",
    "growth.*",
    "shapes.*.terrain.*",
    "flows.hub",
    "flows.lock_first",
    "flows.secret_way_home",
    "flows.two_routes",
    "flows.way_home",
    "productions.*.hub",
    "productions.*.lock_first",
    "productions.*.two_routes",
    "quests.the_cold_lamp",
    "quests.the_fouled_spring",
    "quests.the_last_verse",
    "quests.the_turncoat",
};

using Path = std::vector<absl::string_view>;

bool IsAddition(const Node& entry, const Path& path) {
  static const auto* const kPatterns = [] {
    auto* patterns = new std::vector<Path>;
    for (const absl::string_view key : kAdditions) patterns->emplace_back(absl::StrSplit(key, '.'));
    return patterns;
  }();
  const auto alike = [](absl::string_view part, absl::string_view key) {
    return part == "*" || part == key;
  };
  return entry.origin.built_in && std::ranges::any_of(*kPatterns, [&](const Path& pattern) {
           return std::ranges::equal(pattern, path, alike);
         });
}

// Whether a name of the kind `narrow` is also one of `wide`.
bool IsWithin(const NameKind& narrow, const NameKind& wide) {
  return narrow.noun == wide.noun || std::ranges::any_of(narrow.within, [&](const NameKind* kind) {
           return kind != nullptr && IsWithin(*kind, wide);
         });
}

// Whether one name cannot be of both kinds.
bool Clash(const NameKind& a, const NameKind& b) {
  return IsWithin(a, b) || std::ranges::any_of(b.within, [&](const NameKind* kind) {
           return kind != nullptr && Clash(a, *kind);
         });
}

enum class Change : uint8_t { kDefined, kRemoved, kDropped };

// Declared names, each with its kind and what has become of it.
using Changes = std::multimap<std::string, std::pair<const NameKind*, Change>>;

// Lists the names that go with an entry of `map`, which is at `path`.
void NoteRemoval(const Field& map, const Node& entry, Path& path, Changes& changes) {
  if (map.declares != nullptr) {
    const Change change = IsAddition(entry, path) ? Change::kDropped : Change::kRemoved;
    changes.emplace(entry.key, std::pair(map.declares, change));
  }
  const Field* field = map.Under(entry.key);
  if (field == nullptr || !field->has_keys()) return;
  for (const Node& child : entry.children) {
    path.push_back(child.key);
    NoteRemoval(*field, child, path, changes);
    path.pop_back();
  }
}

// Whether the layer's entry takes the place of an addition, rather than changing it. A terrain is
// the same one while its tile is, so that a new colour loses none of the lakes that are made of it.
bool Replaces(const Node& entry, const Node& addition, const Path& path) {
  if (path.front() != "terrains") return !entry.passing;
  const Node* was = addition.Find("tile");
  const Node* now = entry.Find("tile");
  return now != nullptr && (was == nullptr || !absl::EqualsIgnoreCase(was->text, now->text));
}

// Lists the names that a layer defines or removes, and drops the additions that it writes over.
void ReadLayer(const Field& field, const Node& layer, Node* base, Path& path, Changes& changes) {
  const auto note = [&](const std::string& name, Change change) {
    if (field.declares != nullptr) changes.emplace(name, std::pair(field.declares, change));
  };
  if (!field.has_keys()) {
    for (const Node& item : layer.Items()) {
      note(item.text, Change::kDefined);
      if (field.type == Field::Type::kList) ReadLayer(field.item(), item, nullptr, path, changes);
    }
    return;
  }
  if (layer.kind != Node::Kind::kMap) return;
  for (const Node& entry : layer.children) {
    const Field* under = field.Under(entry.key);
    if (under == nullptr) continue;
    path.push_back(entry.key);
    Node* old = base != nullptr ? base->Find(entry.key) : nullptr;
    const bool addition = old != nullptr && IsAddition(*old, path);
    if (entry.kind == Node::Kind::kNull) {
      if (old != nullptr) NoteRemoval(field, *old, path, changes);
    } else if (old == nullptr) {
      note(entry.key, Change::kDefined);
    } else if (addition && Replaces(entry, *old, path)) {
      note(entry.key, Change::kDropped);
      base->Remove(entry.key);
      old = nullptr;
    }
    ReadLayer(*under, entry, old, path, changes);
    path.pop_back();
  }
}

// One walk over the recipe, which takes out of the built-in text what the changes have undone.
class Pruner {
 public:
  explicit Pruner(const Changes& changes) : changes_(changes) {}

  // The names that went with it, for the next walk.
  Changes Run(const Field& table, Node& root) && {
    Prune(table, root, /*in_addition=*/false);
    return std::move(dropped_);
  }

 private:
  // Returns whether the value names what has gone, so that the addition round it must go too.
  bool Prune(const Field& field, Node& node, bool in_addition) {
    if (field.type == Field::Type::kList && node.kind != Node::Kind::kList) {
      return Prune(field.item(), node, in_addition);
    }
    if (node.kind == Node::Kind::kScalar) {
      return HasGone(field, node, node.text, in_addition) ||
             (in_addition && node.origin.built_in && IsTaken(field, node.text));
    }
    bool broken = false;
    for (auto child = node.children.begin(); child != node.children.end();) {
      const Field* under = field.Under(child->key);
      path_.push_back(child->key);
      const bool addition = IsAddition(*child, path_);
      const bool inside = in_addition || addition;
      const bool listed = child->kind == Node::Kind::kScalar && node.kind == Node::Kind::kList;
      const bool keyed =
          field.type == Field::Type::kMap && HasGone(field, *child, child->key, inside);
      const bool full = std::ssize(node.children) > field.most_entries;
      const bool gone = keyed || (addition && (full || IsTaken(field, child->key))) ||
                        (under != nullptr && Prune(*under, *child, inside));
      path_.pop_back();
      if (gone && (addition || (!in_addition && (listed || keyed)))) {
        if (field.declares != nullptr) {
          dropped_.emplace(child->key, std::pair(field.declares, Change::kDropped));
        }
        child = node.children.erase(child);
      } else {
        broken = broken || gone;
        ++child;
      }
    }
    return broken;
  }

  template <typename Test>
  bool AnyChange(const std::string& name, Test test) const {
    const auto [first, last] = changes_.equal_range(name);
    return std::any_of(first, last, [&](const auto& entry) {
      return test(*entry.second.first, entry.second.second);
    });
  }

  // An older entry that names what a user removed is still an error, as it always was.
  bool HasGone(const Field& field, const Node& node, const std::string& name, bool inside) const {
    return node.origin.built_in && field.refers != nullptr &&
           AnyChange(name, [&](const NameKind& kind, Change change) {
             return IsWithin(kind, *field.refers) &&
                    (change == Change::kDropped || (change == Change::kRemoved && inside));
           });
  }

  // Whether the user has given a name that the field declares to something of their own.
  bool IsTaken(const Field& field, const std::string& name) const {
    return field.declares != nullptr && AnyChange(name, [&](const NameKind& kind, Change change) {
             return change == Change::kDefined && Clash(*field.declares, kind);
           });
  }

  const Changes& changes_;
  Changes dropped_;
  Path path_;
};

}  // namespace

absl::Status MergeDroppingAdditions(const Field& table, const Node& layer, Node& base,
                                    absl::FunctionRef<absl::Status()> merge) {
  Changes changes;
  Path path;
  ReadLayer(table, layer, &base, path, changes);
  UC_RETURN_IF_ERROR(merge());
  while (!changes.empty()) changes = Pruner(changes).Run(table, base);
  return absl::OkStatus();
}

}  // namespace undercroft
