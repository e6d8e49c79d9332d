#include "core/formats/recipe/merge.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/status.h"
#include "core/formats/recipe/displaced.h"
#include "core/formats/recipe/indentation.h"
#include "core/formats/recipe/parse.h"
#include "core/formats/recipe/text.h"
#include "core/formats/recipe/tree/problem.h"

namespace undercroft {
namespace {

using Kind = Node::Kind;

template <typename Entries>
std::vector<std::string> KeysOf(const Entries& entries) {
  std::vector<std::string> keys;
  keys.reserve(entries.size());
  for (const auto& entry : entries) keys.push_back(entry.key);
  return keys;
}

absl::Status MergeValue(const Field& field, const Node& layer, const std::string& path, Node& base);

absl::Status MergeEntry(const Field& map, const Node& entry, const std::string& path, Node& base) {
  const Field* field = map.Under(entry.key);
  if (field == nullptr) {
    return Refuse(entry.origin, path, UnknownName(map.noun, entry.key, KeysOf(map.fields)));
  }
  Node* old = base.Find(entry.key);
  if (entry.kind == Kind::kNull) {
    // A misspelt name would otherwise leave in place what the designer meant to remove.
    if (old == nullptr && map.type == Field::Type::kMap) {
      return Refuse(entry.origin, path,
                    "nothing to remove: " + UnknownName("name", entry.key, KeysOf(base.children)));
    }
    base.Remove(entry.key);
    return absl::OkStatus();
  }
  if (old == nullptr) {
    if (base.children.size() == kMaxMapKeys) {
      return Refuse(entry.origin, path, absl::StrCat("past the limit of ", kMaxMapKeys, " keys"));
    }
    old = &base.children.emplace_back(Node{.key = entry.key});
  }
  return MergeValue(*field, entry, path, *old);
}

// An override of one end of a range that is a single number keeps the other end.
void SpellOutRange(Node& range) {
  Node end = range;
  range.kind = Kind::kMap;
  for (const char* key : {"min", "max"}) {
    end.key = key;
    range.children.push_back(end);
  }
}

// Writes out a record that is given in its short form, which replaces the old value.
absl::Status SpellOutRecord(const Field& field, const Node& layer, const std::string& path,
                            Node& base) {
  const std::vector<std::string>& keys = field.short_form;
  if (layer.Items().size() != keys.size()) {
    const std::string form = absl::StrJoin(keys, ", ");
    return Refuse(
        layer.origin, path,
        absl::StrCat("expected ", keys.size() == 1 ? "a " + form : "[" + form + "]",
                     " or a map, not ", Describe(layer),
                     layer.kind == Kind::kList ? absl::StrCat(" of ", layer.Items().size()) : ""));
  }
  base = {.key = layer.key, .origin = layer.origin};
  for (size_t i = 0; i < keys.size(); ++i) {
    base.children.emplace_back(layer.Items()[i]).key = keys[i];
  }
  return absl::OkStatus();
}

absl::Status MergeValue(const Field& field, const Node& layer, const std::string& path,
                        Node& base) {
  if (!field.short_form.empty() && (layer.kind == Kind::kScalar || layer.kind == Kind::kList)) {
    return SpellOutRecord(field, layer, path, base);
  }
  const bool is_range = field.type == Field::Type::kRange;
  if (layer.kind == Kind::kBlank && (!field.has_keys() || is_range)) {
    return Refuse(layer.origin, path, "has no value; give it one, or write null to remove it");
  }
  if (field.type == Field::Type::kList && layer.kind == Kind::kMap && !layer.passing) {
    return MergeValue(field.item(), layer, path, base = Node{.key = layer.key});
  }
  if (field.type == Field::Type::kList && layer.kind == Kind::kList) {
    base = {.kind = Kind::kList, .key = layer.key, .origin = layer.origin};
    for (const Node& item : layer.children) {
      UC_RETURN_IF_ERROR(MergeValue(field.item(), item, path, base.children.emplace_back()));
    }
    return absl::OkStatus();
  }
  if (!field.has_keys() || (layer.kind != Kind::kMap && layer.kind != Kind::kBlank)) {
    base = layer;  // If it is of the wrong type, validation says so.
    return absl::OkStatus();
  }
  if (is_range && layer.passing && base.kind == Kind::kScalar) SpellOutRange(base);
  if (base.kind != Kind::kMap || (field.whole && !layer.passing)) base = {.key = layer.key};
  base.origin = layer.origin;
  for (const Node& entry : layer.children) {
    UC_RETURN_IF_ERROR(MergeEntry(field, entry, KeyPath(path, entry.key), base));
  }
  return absl::OkStatus();
}

// Takes the parts of the key, and the "=" after it, off the front of `text`. Empty if malformed.
std::vector<std::string> TakeKey(absl::string_view& text) {
  std::vector<std::string> parts(1);
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') {
      quoted = !quoted;
    } else if (quoted || (text[i] != '.' && text[i] != '=')) {
      parts.back() += text[i];
    } else {
      absl::StripAsciiWhitespace(&parts.back());
      if (parts.back().empty() || parts.back().size() > kMaxNameBytes) break;
      if (text[i] == '=') {
        text.remove_prefix(i + 1);
        return parts;
      }
      if (parts.size() == kMaxRecipeDepth) break;
      parts.emplace_back();
    }
  }
  return {};
}

void SetOrigin(const Origin& origin, Node& node) {
  node.origin = origin;
  for (Node& child : node.children) SetOrigin(origin, child);
}

}  // namespace

absl::Status MergeOver(const Field& table, const Node& layer, Node& base) {
  Additions additions(table);
  return MergeOver(table, layer, base, additions);
}

absl::Status MergeOver(const Field& table, const Node& layer, Node& base, Additions& additions) {
  UC_RETURN_IF_ERROR(CheckIndentation(table, layer));
  MakeWayFor(layer, base);
  const auto merge = [&](const Node& kept) { return MergeValue(table, kept, "", base); };
  UC_RETURN_IF_ERROR(additions.Merge(layer, base, merge));
  DisplaceBuiltIn(base);
  return absl::OkStatus();
}

absl::StatusOr<Node> ParseOverride(absl::string_view override, TreeSize& size) {
  if (!IsUtf8(override)) return Refuse(FileOrigin("override"), "", "not UTF-8 text");
  const Origin origin = FileOrigin(absl::StrCat("override ", Quoted(override)));
  std::vector<std::string> parts = TakeKey(override);
  if (parts.empty()) return Refuse(origin, "", "expected KEY=VALUE, such as path.steps=20");
  if (parts[0] == "extends") return Refuse(origin, "extends", "cannot be overridden");

  absl::StatusOr<Node> layer = ParseValue(override, origin, size);
  if (!layer.ok()) return Refuse(origin, "", ProblemOf(layer.status())->message);
  if (layer->kind == Kind::kBlank) {
    return Refuse(origin, "", "has no value; give it one, or write null to remove the key");
  }
  for (; !parts.empty(); parts.pop_back()) {
    layer->key = parts.back();
    Node parent = {.passing = true};
    parent.children.push_back(*std::move(layer));
    layer = std::move(parent);
  }
  SetOrigin(origin, *layer);
  return layer;
}

absl::Status ApplyOverride(const Field& table, absl::string_view override, TreeSize& size,
                           Node& base) {
  UC_ASSIGN_OR_RETURN(const Node layer, ParseOverride(override, size));
  return MergeOver(table, layer, base);
}

}  // namespace undercroft
