#include "core/formats/recipe/indentation.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/formats/recipe/tree/problem.h"

namespace undercroft {
namespace {

using Kind = Node::Kind;
using Type = Field::Type;

bool EntryFits(const Field& map, const Node& entry);

// Whether it has the field's shape and only its keys, whatever the values are.
bool ValueFits(const Field& field, const Node& value) {
  if (value.kind == Kind::kNull || value.kind == Kind::kBlank) return true;
  if (field.type == Type::kList) {
    return std::ranges::all_of(value.Items(),
                               [&](const Node& item) { return ValueFits(field.item(), item); });
  }
  if (value.kind != Kind::kMap) {
    if (!field.short_form.empty()) return true;
    return value.kind == Kind::kScalar && (!field.has_keys() || field.type == Type::kRange);
  }
  return field.has_keys() && std::ranges::all_of(value.children, [&](const Node& entry) {
           return EntryFits(field, entry);
         });
}

bool EntryFits(const Field& map, const Node& entry) {
  const Field* field = map.has_keys() ? map.Under(entry.key) : nullptr;
  return field != nullptr && ValueFits(*field, entry);
}

// A map by name takes any key, so only the keys under it can show that an entry is one of its own.
bool Belongs(const Field& map, const Node& entry) {
  const bool telling = entry.kind == Kind::kMap && !entry.children.empty();
  return EntryFits(map, entry) && (map.type != Type::kMap || telling);
}

// A map that is being read.
struct Level {
  const Field* field;
  std::string path;
};

// Where the entry belongs under the one before it, or under a key of this map that is not written.
// Empty if nowhere.
std::string HomeFurtherIn(const Level& level, const Node* before, const Node& entry) {
  std::string path = level.path;
  for (const Field* field = level.field; before != nullptr && field->has_keys();) {
    field = field->Under(before->key);
    if (field == nullptr) break;
    if (field->type == Type::kList) field = &field->item();
    path = KeyPath(path, before->key);
    if (Belongs(*field, entry)) return path;
    if (before->Items().empty()) break;
    const Node& last = before->Items().back();
    before = last.children.empty() ? nullptr : &last.children.back();
  }
  if (level.field->type != Type::kRecord) return "";
  const auto is_home = [&](const Field& field) {
    return field.type == Type::kRecord && Belongs(field, entry);
  };
  const auto& fields = level.field->fields;
  if (std::ranges::count_if(fields, is_home) != 1) return "";
  return KeyPath(level.path, std::ranges::find_if(fields, is_home)->key);
}

// Such as "further in, under path". Empty if it fits nowhere near.
std::string HomeOf(const std::vector<Level>& levels, const Node* before, const Node& entry) {
  const std::string inner = HomeFurtherIn(levels.back(), before, entry);
  if (!inner.empty()) return "further in, under " + inner;
  for (auto outer = levels.rbegin() + 1; outer != levels.rend(); ++outer) {
    if (!Belongs(*outer->field, entry)) continue;
    return outer->path.empty() ? "further out, at the top" : "further out, under " + outer->path;
  }
  return "";
}

absl::Status CheckEntries(std::vector<Level>& levels, const Node& map) {
  const Level level = levels.back();
  if (map.kind != Kind::kMap || !level.field->has_keys()) return absl::OkStatus();
  const auto misfit = std::ranges::find_if_not(
      map.children, [&](const Node& entry) { return EntryFits(*level.field, entry); });
  if (misfit == map.children.end()) return absl::OkStatus();
  const Node* before = misfit == map.children.begin() ? nullptr : &misfit[-1];
  const std::string path = KeyPath(level.path, misfit->key);
  const Field* field = level.field->Under(misfit->key);
  // A fixed key is known here, and what is wrong lies in its value.
  if (field == nullptr || level.field->type == Type::kMap) {
    if (const std::string home = HomeOf(levels, before, *misfit); !home.empty()) {
      return Refuse(misfit->origin, path,
                    absl::StrCat(Quoted(misfit->key), " is not known here, but is known ", home,
                                 misfit->origin.line > 0 ? "; check its indentation" : ""));
    }
  }
  if (field == nullptr) return absl::OkStatus();
  levels.push_back({field->type == Type::kList ? &field->item() : field, path});
  for (const Node& item : misfit->Items()) UC_RETURN_IF_ERROR(CheckEntries(levels, item));
  levels.pop_back();
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckIndentation(const Field& table, const Node& layer) {
  std::vector<Level> levels = {{&table, ""}};
  return CheckEntries(levels, layer);
}

}  // namespace undercroft
