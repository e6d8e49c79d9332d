#include "core/formats/recipe/run_floors.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/formats/recipe/print.h"
#include "core/formats/recipe/run_rules.h"
#include "core/formats/recipe/tree/edit.h"
#include "core/formats/recipe/tree/problem.h"

namespace undercroft {
namespace {

using Kind = Node::Kind;

// `path.entry_at` joins the run to a world above it, so the lower floors do not inherit it.
void RemoveEntryAt(Node& root) {
  if (Node* path = root.Find("path")) path->Remove("entry_at");
}

// Whether an entry of this map is meant for the floors that lack it too. What a file says of an
// enemy or a feature is most often one change, and no whole entry. But a rule is always whole, and
// these names do nothing until another key uses them.
bool IsForEveryFloor(const Field& map, const Node& entry, bool overrides) {
  if (entry.kind == Kind::kNull || entry.passing) return false;
  return overrides || map.item().whole || map.key == "roles" || map.key == "tags" ||
         map.key == "terrains";
}

// Takes out of a layer what it changes or removes in a named entry that other floors have, and this
// one lacks. `own` and `all` are the values that it is laid over, in this floor and in every one.
void KeepWhatApplies(const Field& field, Node& layer, const Node* own,
                     const std::vector<const Node*>& all, bool overrides) {
  if (!field.has_keys() || layer.kind != Kind::kMap) return;
  const auto is_for_others = [&](Node& entry) {
    const Field* under = field.Under(entry.key);
    if (under == nullptr) return false;
    std::vector<const Node*> olds;
    for (const Node* each : all) {
      if (const Node* old = each->Find(entry.key)) olds.push_back(old);
    }
    const Node* old = own != nullptr ? own->Find(entry.key) : nullptr;
    if (field.type == Field::Type::kMap && old == nullptr && !olds.empty() &&
        !IsForEveryFloor(field, entry, overrides)) {
      return true;
    }
    if (entry.children.empty() || (under->whole && !entry.passing)) return false;
    KeepWhatApplies(*under, entry, old, olds, overrides);
    return entry.children.empty();
  };
  std::vector<Node> kept;
  for (Node& entry : layer.children) {
    if (!is_for_others(entry)) kept.push_back(std::move(entry));
  }
  layer.children = std::move(kept);
}

class FloorMerger {
 public:
  FloorMerger(const WrittenRecipe& written, const RunKeys& keys, Ancestry& ancestry,
              WorkMeter& meter)
      : written_(written), keys_(keys), ancestry_(ancestry), meter_(meter) {}

  absl::StatusOr<MergedFloors> Run(absl::Span<const RunRule> rules) && {
    for (int index = 0; index <= keys_.home; ++index) {
      UC_RETURN_IF_ERROR(shared_.Add(written_.layers[index]));
    }
    std::map<std::string, int> kinds;
    for (int floor = 1; floor <= Count(keys_.floors); ++floor) {
      UC_RETURN_IF_ERROR(NamingFloor(floor, AddEntry(floor)));
      const auto [kind, is_new] = kinds.try_emplace(KindOf(floor, rules), Count(floors_.kinds));
      floors_.kind_of.push_back(kind->second);
      if (!is_new) continue;
      floors_.first_floor.push_back(floor);
      Node& root = floors_.kinds.emplace_back(entries_[entry_of_.back()].merged).root();
      if (floor > 1 && !SetsEntryAt(floor)) RemoveEntryAt(root);
      for (const RunRule& rule : rules) {
        if (rule.floors.Contains(floor)) LendEntities(keys_.rules, rule, shared_.root(), root);
      }
      UC_RETURN_IF_ERROR(floors_.Grow(ValuesIn(root), keys_.floors[floor - 1].origin));
    }
    for (int index = keys_.home + 1; index < Count(written_.layers); ++index) {
      UC_RETURN_IF_ERROR(AddToAll(written_.layers[index]));
    }
    NameAll();
    for (const Node& override : written_.overrides) UC_RETURN_IF_ERROR(Override(override));
    return std::move(floors_);
  }

 private:
  struct Entry {
    MergedRecipe merged;
    std::vector<TextName> extended;  // By its own `extends`.
  };

  const Layer& home() const { return written_.layers[keys_.home]; }
  bool SetsEntryAt(int floor) const {
    return FindIn(keys_.floors[floor - 1], "path", "entry_at") != nullptr;
  }

  // The same text for floors that come out the same.
  std::string KindOf(int floor, absl::Span<const RunRule> rules) const {
    const auto edits_it = [&](const Node& override) {
      const std::optional<FloorOverride> edit = AsFloorOverride(override);
      return edit && edit->floor == floor;
    };
    const bool alone =
        floor == 1 || SetsEntryAt(floor) || std::ranges::any_of(written_.overrides, edits_it);
    std::string kind = absl::StrCat(entry_of_[floor - 1], " ", alone ? floor : 0, " ");
    for (const RunRule& rule : rules) kind += rule.floors.Contains(floor) ? '1' : '0';
    return kind;
  }

  absl::StatusOr<Entry> BaseOf(const Node& entry, int floor) {
    const Node* extends = entry.Find("extends");
    const bool fresh = extends != nullptr && extends->kind != Kind::kNull;
    if (const Node* like = entry.Find("like")) {
      int other = 0;
      if (fresh) return Refuse(like->origin, "like", "a floor takes `like` or `extends`, not both");
      if (!absl::SimpleAtoi(like->text, &other) || other < 1 || other >= floor) {
        return Refuse(like->origin, "like",
                      "expected the number of an earlier floor, not " + Describe(*like));
      }
      return entries_[entry_of_[other - 1]];
    }
    if (!fresh) return Entry{shared_};
    UC_ASSIGN_OR_RETURN(const std::vector<Layer> layers, ancestry_.LayersUnder(entry, home().text));
    Entry base;
    for (const Layer& layer : layers) {
      if (const Node* run = layer.root->Find("run"); run != nullptr && run->kind != Kind::kNull) {
        return Refuse(extends->origin, "extends",
                      Quoted(layer.text.name) + " has `run`, and a floor is one dungeon");
      }
      UC_RETURN_IF_ERROR(base.merged.Add(layer));
      base.extended.push_back(layer.text);
    }
    return base;
  }

  absl::Status AddEntry(int floor) {
    if (meter_.Ask()) return absl::CancelledError("cancelled");
    Node entry = keys_.floors[floor - 1];
    const auto [known, is_new] = texts_.try_emplace(PrintOnOneLine(entry), Count(entries_));
    entry_of_.push_back(known->second);
    if (!is_new) return absl::OkStatus();
    UC_ASSIGN_OR_RETURN(Entry made, BaseOf(entry, floor));
    entry.Remove("like");
    UC_RETURN_IF_ERROR(made.merged.Add({{.built_in = entry.origin.built_in}, &entry}));
    entries_.push_back(std::move(made));
    return absl::OkStatus();
  }

  bool Extends(int kind, const TextName& text) const {
    const Entry& entry = entries_[entry_of_[floors_.first_floor[kind] - 1]];
    return std::ranges::count(entry.extended, text) > 0;
  }

  // What each kind of floor takes of a layer that is for them all. An override has no `text`.
  absl::StatusOr<std::vector<Node>> PartsOf(const Node& layer, const TextName* text) {
    UC_RETURN_IF_ERROR(floors_.Grow(ValuesIn(layer) * Count(floors_.kinds), layer.origin));
    std::vector<const Node*> roots;
    for (int kind = 0; kind < Count(floors_.kinds); ++kind) {
      if (text == nullptr || !Extends(kind, *text)) roots.push_back(&floors_.kinds[kind].root());
    }
    std::vector<Node> parts(floors_.kinds.size(), layer);
    for (size_t kind = 0; kind < parts.size(); ++kind) {
      if (kind > 0) RemoveEntryAt(parts[kind]);
      KeepWhatApplies(RecipeTable(), parts[kind], &floors_.kinds[kind].root(), roots,
                      /*overrides=*/text == nullptr);
    }
    return parts;
  }

  absl::Status AddToAll(const Layer& layer) {
    Node rest = *layer.root;
    rest.Remove("run");
    UC_ASSIGN_OR_RETURN(const std::vector<Node> parts, PartsOf(rest, &layer.text));
    for (int kind = 0; kind < Count(parts); ++kind) {
      if (meter_.Ask()) return absl::CancelledError("cancelled");
      if (Extends(kind, layer.text)) continue;
      const int floor = floors_.first_floor[kind];
      UC_RETURN_IF_ERROR(NamingFloor(floor, floors_.kinds[kind].Add({layer.text, &parts[kind]})));
    }
    return absl::OkStatus();
  }

  absl::Status Override(const Node& override) {
    if (const std::optional<FloorOverride> edit = AsFloorOverride(override)) {
      MergedRecipe& kind = floors_.kinds[floors_.kind_of[edit->floor - 1]];
      return NamingFloor(edit->floor, kind.Override(*edit->layer));
    }
    if (override.Find("run") != nullptr) return absl::OkStatus();
    UC_ASSIGN_OR_RETURN(const std::vector<Node> parts, PartsOf(override, nullptr));
    for (int kind = 0; kind < Count(parts); ++kind) {
      if (meter_.Ask()) return absl::CancelledError("cancelled");
      UC_RETURN_IF_ERROR(
          NamingFloor(floors_.first_floor[kind], floors_.kinds[kind].Override(parts[kind])));
    }
    return absl::OkStatus();
  }

  // Every floor has the run's name and description.
  void NameAll() {
    const Node& top = *written_.layers.back().root;
    for (MergedRecipe& kind : floors_.kinds) {
      for (const absl::string_view key : {"name", "description"}) {
        kind.root().Remove(key);
        const Node* value = top.Find(key);
        if (value == nullptr || value->kind == Kind::kNull) continue;
        if (key != "name" || !written_.in_catalogue) kind.root().children.push_back(*value);
      }
    }
  }

  const WrittenRecipe& written_;
  const RunKeys& keys_;
  Ancestry& ancestry_;
  WorkMeter& meter_;
  MergedRecipe shared_;
  std::vector<Entry> entries_;        // One for each text of an entry.
  std::map<std::string, int> texts_;  // Into those.
  std::vector<int> entry_of_;         // By floor.
  MergedFloors floors_;
};

}  // namespace

absl::Status MergedFloors::Grow(int64_t more, const Origin& cause) {
  values += more;
  if (values <= kMaxRunValues) return absl::OkStatus();
  return Refuse(
      cause, "run.floors",
      absl::StrCat("with all that they extend and expand, the floors that differ are past "
                   "the limit of ",
                   kMaxRunValues, " values"));
}

absl::Status NamingFloor(int floor, const absl::Status& status) {
  std::optional<RecipeProblem> problem = ProblemOf(status);
  if (!problem) return status;
  absl::StrAppend(&problem->message, " (on floor ", floor, ")");
  return ToStatus(*problem);
}

absl::StatusOr<MergedFloors> MergeFloors(const WrittenRecipe& written, const RunKeys& keys,
                                         absl::Span<const RunRule> rules, Ancestry& ancestry,
                                         WorkMeter& meter) {
  return FloorMerger(written, keys, ancestry, meter).Run(rules);
}

}  // namespace undercroft
