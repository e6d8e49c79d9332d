#include "core/formats/recipe/additions.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "core/base/status.h"

namespace undercroft {
namespace {

// Dotted keys, where * is any name. A new entry of a built-in recipe or fragment goes here, unless
// the whole recipe is new and the entry names no terrain. An item of a list needs no line: it goes
// with the entry that it names.
constexpr absl::string_view kAdditions[] = {
    "terrains.*",
    "growth.*",
    "shapes.*.terrain.*",
    "prefabs.*.legend.*.enemy",
    "prefabs.*.legend.*.hazard",
    "prefabs.*.legend.*.pickup",
    "prefabs.*.legend.*.prop",
    "prefabs.*.legend.*.terrain",
    "clusters.*.corners",
    "clusters.*.street",
    "clusters.*.yard",
    "features.*",
    "flows.hub",
    "flows.lock_first",
    "flows.secret_way_home",
    "flows.two_routes",
    "flows.way_home",
    "locks.path_share",
    "locks.rooms_per_key",
    "loot.crossbow",
    "loot.halberd",
    "productions.*.hub",
    "productions.*.lock_first",
    "productions.*.street",
    "productions.*.turret",
    "productions.*.two_routes",
    "productions.side_trip.guarded_treasure.weight",
    "productions.side_trip.treasure.weight",
    "props.archery_butt",
    "props.ballista",
    "props.broken_cart",
    "props.cold_hearth",
    "props.creeper",
    "props.driftwood",
    "props.fumarole",
    "props.grave_candles",
    "props.high_backed_chair",
    "props.market_stall",
    "props.mooring_post",
    "props.offering_bowl",
    "props.puffball",
    "props.skull_heap",
    "props.wildflowers",
    "quests.the_cold_lamp",
    "quests.the_fouled_spring",
    "quests.the_last_verse",
    "quests.the_turncoat",
    "roles.street",
    "shapes.boneyard",
    "shapes.columbarium",
    "shapes.crystal_hall",
    "shapes.geode",
    "shapes.grove",
    "shapes.loculi",
    "shapes.long_gallery",
    "shapes.magma_chamber",
    "shapes.martyrium",
    "shapes.mausoleum",
    "shapes.mess",
    "shapes.mire",
    "shapes.mushroom_forest",
    "shapes.orchard",
    "shapes.parade_ground",
    "shapes.paving",
    "shapes.sacred_grove",
    "shapes.solar",
    "shapes.statue_court",
    "shapes.wallow",
};

using Path = std::vector<absl::string_view>;

bool Matches(const Path& pattern, const Path& path) {
  return std::ranges::equal(pattern, path, [](absl::string_view part, absl::string_view key) {
    return part == "*" || part == key;
  });
}

bool IsAddition(const Node& entry, const Path& path) {
  static const auto* const kPatterns = [] {
    auto* patterns = new std::vector<Path>;
    for (const absl::string_view key : kAdditions) patterns->emplace_back(absl::StrSplit(key, '.'));
    return patterns;
  }();
  return entry.origin.built_in && std::ranges::any_of(*kPatterns, [&](const Path& pattern) {
           return Matches(pattern, path);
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

using Change = UsersChanges::Change;
using Changes = UsersChanges::Names;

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

// Whether the entry lacks what one of its section needs to stand alone, so that it can only be
// meant as a change.
bool IsPartial(const Node& entry, const Path& path) {
  const auto lacks = [&](absl::string_view key) { return entry.Find(key) == nullptr; };
  if (entry.kind != Node::Kind::kMap) return false;
  if (path.front() == "productions") return lacks("rooms") && lacks("flow");
  return (path.front() == "features" && lacks("form")) ||
         (path.front() == "flows" && lacks("links")) ||
         (path.front() == "growth" && lacks("terrain")) ||
         (path.front() == "quests" && lacks("steps"));
}

// Whether the layer's entry takes the place of an addition, rather than changing it. A terrain is
// the same one while its tile is, so that a new colour loses none of the lakes that are made of it.
bool Replaces(const Node& entry, const Node& addition, const Path& path) {
  if (path.front() != "terrains") return !entry.passing && !IsPartial(entry, path);
  const Node* was = addition.Find("tile");
  const Node* now = entry.Find("tile");
  return now != nullptr && (was == nullptr || !absl::EqualsIgnoreCase(was->text, now->text));
}

// A user's `chance` is for all of a role's rooms, so the built-in exceptions to it go.
void DropExceptions(Node& fill) {
  std::erase_if(fill.children, [](const Node& key) {
    return key.origin.built_in && (key.key == "dead_end_chance" || key.key == "key_chance");
  });
}

// Lists the names that a layer defines or removes, and drops the additions that it writes over.
void ReadLayer(const Field& field, const Node& layer, Node* base, Path& path,
               UsersChanges& changes) {
  const auto note = [&](const std::string& name, Change change) {
    if (field.declares != nullptr) changes.names.emplace(name, std::pair(field.declares, change));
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
    if (base != nullptr && Matches({"roles", "*", "*", "chance"}, path)) DropExceptions(*base);
    Node* old = base != nullptr ? base->Find(entry.key) : nullptr;
    const bool addition = old != nullptr && IsAddition(*old, path);
    if (entry.kind == Node::Kind::kNull) {
      if (old != nullptr) NoteRemoval(field, *old, path, changes.names);
      changes.removed_keys.insert(absl::StrJoin(path, "."));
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

// Whether there is nothing in the entry but additions.
bool OnlyAdds(const Node& entry, Path& path) {
  if (IsAddition(entry, path)) return true;
  return entry.kind == Node::Kind::kMap && !entry.children.empty() &&
         std::ranges::all_of(entry.children, [&](const Node& child) {
           path.push_back(child.key);
           const bool adds = OnlyAdds(child, path);
           path.pop_back();
           return adds;
         });
}

// Takes out of a built-in layer the additions that would write over a user's entry in `base`, or
// bring back one that a user removed.
void HoldBack(const Field& field, Node& layer, const Node* base, bool removed, Path& path,
              UsersChanges& changes) {
  if (!field.has_keys() || layer.kind != Node::Kind::kMap) return;
  if (base != nullptr && Matches({"roles", "*", "*"}, path) && layer.Find("chance") == nullptr) {
    const Node* chance = base->Find("chance");
    if (chance != nullptr && !chance->origin.built_in) DropExceptions(layer);
  }
  for (auto entry = layer.children.begin(); entry != layer.children.end();) {
    path.push_back(entry->key);
    const Node* old = base != nullptr ? base->Find(entry->key) : nullptr;
    const bool absent =
        old == nullptr && (removed || changes.removed_keys.contains(absl::StrJoin(path, ".")));
    const bool taken = old != nullptr && !old->origin.built_in && IsAddition(*entry, path);
    const bool held = taken ? Replaces(*old, *entry, path) : absent && OnlyAdds(*entry, path);
    if (held && field.declares != nullptr && IsAddition(*entry, path)) {
      changes.names.emplace(entry->key, std::pair(field.declares, Change::kDropped));
    } else if (taken && !held) {
      std::erase_if(changes.names, [&](const auto& change) {  // The user's is this one.
        return change.first == entry->key && change.second.first == field.declares;
      });
    } else if (const Field* under = field.Under(entry->key); !held && under != nullptr) {
      HoldBack(*under, *entry, old, absent, path, changes);
    }
    path.pop_back();
    entry = held ? layer.children.erase(entry) : std::next(entry);
  }
}

// Says whether the addition at a path is to go, whatever it names.
using Choice = absl::FunctionRef<bool(const Path&)>;

bool None(const Path& /*path*/) { return false; }

// One walk over the recipe, which takes out of the built-in text what the changes have undone.
class Pruner {
 public:
  Pruner(const Changes& changes, Choice chosen) : changes_(changes), chosen_(chosen) {}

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
      const bool single = child->kind == Node::Kind::kScalar;
      const bool keyed =
          field.type == Field::Type::kMap && HasGone(field, *child, child->key, inside);
      const bool full = std::ssize(node.children) > field.most_entries;
      const bool gone = keyed ||
                        (addition && (full || chosen_(path_) || IsTaken(field, child->key))) ||
                        (under != nullptr && Prune(*under, *child, inside));
      path_.pop_back();
      if (gone && (addition || (!in_addition && (single || keyed)))) {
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
  const Choice chosen_;
  Changes dropped_;
  Path path_;
};

// Walks until nothing more goes. Returns the names that went.
Changes Drop(const Field& table, const Changes& changes, Choice chosen, Node& root) {
  Changes all;
  for (Changes dropped = Pruner(changes, chosen).Run(table, root); !dropped.empty();) {
    all.insert(dropped.begin(), dropped.end());
    dropped = Pruner(dropped, None).Run(table, root);
  }
  return all;
}

}  // namespace

absl::Status Additions::Merge(const Node& layer, Node& base,
                              absl::FunctionRef<absl::Status(const Node&)> merge) {
  Path path;
  if (layer.origin.built_in) {
    if (!has_users_layer_) return merge(layer);
    Node rest = layer;
    HoldBack(table_, rest, &base, /*removed=*/false, path, so_far_);
    UC_RETURN_IF_ERROR(merge(rest));
    so_far_.names.merge(Drop(table_, so_far_.names, None, base));
    return absl::OkStatus();
  }
  has_users_layer_ = true;
  UsersChanges changes;
  ReadLayer(table_, layer, &base, path, changes);
  UC_RETURN_IF_ERROR(merge(layer));
  if (!changes.names.empty()) so_far_.names.merge(Drop(table_, changes.names, None, base));
  so_far_.names.merge(changes.names);
  so_far_.removed_keys.merge(changes.removed_keys);
  return absl::OkStatus();
}

bool Additions::DropAt(absl::string_view key, Node& root) const {
  const Path parts = absl::StrSplit(key, '.');
  bool met = false;
  const auto holds_key = [&](const Path& path) {
    const bool holds = std::ranges::mismatch(path, parts).in1 == path.end();
    met = met || holds;
    return holds;
  };
  Drop(table_, {}, holds_key, root);
  return met;
}

bool Additions::DropAll(Node& root) const {
  bool met = false;
  Drop(table_, {}, [&](const Path&) { return met = true; }, root);
  return met;
}

}  // namespace undercroft
