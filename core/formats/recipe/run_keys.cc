#include "core/formats/recipe/run_keys.h"

#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/formats/recipe/compile.h"
#include "core/formats/recipe/merge.h"
#include "core/formats/recipe/tree/edit.h"
#include "core/formats/recipe/validate.h"

namespace undercroft {
namespace {

using Kind = Node::Kind;

void ForgetNames(Field& field) {
  field.refers = nullptr;
  for (Field& inner : field.fields) ForgetNames(inner);
}

// A table with only `run`, in which `floors` is a number and any name will do.
const Field& NamelessTable() {
  static const Field* const kTable = [] {
    const Field& whole = *RecipeTable().Under("run");
    auto* table = new Field;
    Field& run = table->fields.emplace_back(Field{.key = "run"});
    run.fields.push_back(
        {.key = "floors", .type = Field::Type::kInteger, .limits = whole.Under("floors")->limits});
    ForgetNames(run.fields.emplace_back(*whole.Under("rules")));
    return table;
  }();
  return *kTable;
}

class RunReader {
 public:
  // A list of floors is replaced whole. It is kept as written, as its entries are layers too.
  absl::Status Add(const Node& layer, int index) {
    const Node* written = layer.Find("run");
    if (written == nullptr || AsFloorOverride(layer)) return absl::OkStatus();
    Node only = {.origin = layer.origin, .children = {*written}, .passing = layer.passing};
    if (const Node* floors = written->Find("floors")) {
      home_ = index;
      list_ = floors->kind == Kind::kList ? floors : nullptr;
      Node& number = *only.children[0].Find("floors");
      if (floors->kind == Kind::kMap || floors->kind == Kind::kBlank) {
        return Refuse(
            floors->origin, "run.floors",
            "expected a number, or a list with an entry for each floor, not " + Describe(*floors));
      }
      if (list_ != nullptr) {
        number = {Kind::kScalar, "floors", floors->origin, absl::StrCat(list_->children.size())};
      }
    }
    return MergeOver(RecipeTable(), only, root_);
  }

  absl::StatusOr<std::optional<RunKeys>> Finish() && {
    if (root_.Find("run") == nullptr) return std::nullopt;
    UC_RETURN_IF_ERROR(Validate(NamelessTable(), root_).status());
    const Node& run = *root_.Find("run");
    const Node* floors = run.Find("floors");
    if (floors == nullptr) {
      return Refuse(run.origin, "run",
                    "needs \"floors\": a number, or a list with an entry for each");
    }
    RunKeys keys = {.home = home_, .rules = {.key = "rules", .origin = run.origin}};
    if (const Node* rules = run.Find("rules")) keys.rules = *rules;
    if (list_ != nullptr) keys.floors = list_->children;
    keys.floors.resize(std::stoi(floors->text), {.origin = floors->origin});
    return keys;
  }

 private:
  Node root_;
  const Node* list_ = nullptr;
  int home_ = 0;
};

absl::Status CheckEntries(const std::vector<Node>& floors) {
  for (const Node& entry : floors) {
    if (entry.kind != Kind::kMap) {
      return Refuse(entry.origin, "run.floors",
                    "expected a map for each floor, such as {} or {extends: caverns}, not " +
                        Describe(entry));
    }
    for (const absl::string_view key : {"run", "name"}) {
      if (const Node* found = entry.Find(key)) {
        return Refuse(found->origin, KeyPath("run.floors", key),
                      "belongs at the top, not in a floor");
      }
    }
  }
  return absl::OkStatus();
}

absl::Status CheckFloorOverride(const FloorOverride& edit, int floors) {
  const auto refuse = [&](std::string why) {
    return Refuse(edit.layer->origin, "run.floors", std::move(why));
  };
  if (floors == 0) return refuse("the recipe has no `run`, and so no floor to change");
  if (edit.floor < 1 || edit.floor > floors || edit.layer->kind != Kind::kMap) {
    return refuse(absl::StrCat("expected a floor from 1 to ", floors,
                               " and a key of it, as in run.floors.1.locks.count=2"));
  }
  for (const absl::string_view key : {"run", "name", "extends", "like"}) {
    if (edit.layer->Find(key) == nullptr) continue;
    return refuse(absl::StrCat("a floor's ", key, " cannot be overridden"));
  }
  return absl::OkStatus();
}

}  // namespace

std::optional<FloorOverride> AsFloorOverride(const Node& override) {
  const Node* floors = FindIn(override, "run", "floors");
  if (floors == nullptr || !floors->passing) return std::nullopt;
  FloorOverride edit = {.layer = &floors->children.front()};
  if (!absl::SimpleAtoi(edit.layer->key, &edit.floor)) edit.floor = 0;
  return edit;
}

absl::StatusOr<std::optional<RunKeys>> ReadRunKeys(const WrittenRecipe& written) {
  RunReader reader;
  const int layers = Count(written.layers);
  for (int index = 0; index < layers; ++index) {
    UC_RETURN_IF_ERROR(reader.Add(*written.layers[index].root, index));
  }
  for (const Node& override : written.overrides) {
    UC_RETURN_IF_ERROR(reader.Add(override, layers - 1));
  }
  UC_ASSIGN_OR_RETURN(std::optional<RunKeys> keys, std::move(reader).Finish());
  if (keys) UC_RETURN_IF_ERROR(CheckEntries(keys->floors));
  for (const Node& override : written.overrides) {
    if (const std::optional<FloorOverride> edit = AsFloorOverride(override)) {
      UC_RETURN_IF_ERROR(CheckFloorOverride(*edit, keys ? Count(keys->floors) : 0));
    }
  }
  return keys;
}

}  // namespace undercroft
