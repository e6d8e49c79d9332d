#include "core/formats/recipe/validate.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/status.h"
#include "core/formats/recipe/tree/problem.h"

namespace undercroft {
namespace {

using Kind = Node::Kind;
using Type = Field::Type;

absl::Status Expected(absl::string_view what, const Node& node, const std::string& path) {
  return Refuse(node.origin, path, absl::StrCat("expected ", what, ", not ", Describe(node)));
}

absl::Status CheckInteger(const Field& field, Node& node, const std::string& path) {
  // Some JSON writers give every number a point.
  const absl::string_view number = absl::StripSuffix(node.text, ".0");
  absl::string_view digits = number;
  if (!absl::ConsumePrefix(&digits, "-")) absl::ConsumePrefix(&digits, "+");
  if (node.kind != Kind::kScalar || digits.empty() ||
      !std::ranges::all_of(digits, absl::ascii_isdigit)) {
    return Expected(field.type == Type::kRange ? "a whole number or {min, max}" : "a whole number",
                    node, path);
  }
  if (digits.size() > 1 && digits[0] == '0') {
    return Refuse(node.origin, path,
                  absl::StrCat(Describe(node), " could be decimal or octal; drop the leading 0"));
  }
  int value = 0;
  if (!absl::SimpleAtoi(number, &value) || !field.limits.Contains(value)) {
    return Refuse(node.origin, path,
                  absl::StrCat(Shown(node.text), " is past the limit: it must be from ",
                               field.limits.min, " to ", field.limits.max));
  }
  node.text = absl::StrCat(value);
  node.literal = true;
  return absl::OkStatus();
}

absl::Status CheckFlag(Node& node, const std::string& path) {
  bool value = false;
  if (node.kind != Kind::kScalar || !absl::SimpleAtob(node.text, &value)) {
    return Expected("true or false", node, path);
  }
  node.text = value ? "true" : "false";
  node.literal = true;
  return absl::OkStatus();
}

// In any record, not only a range: no pair of `min` and `max` may be upside down.
absl::Status CheckOrder(const Node& record, const std::string& path) {
  const Node* min = record.Find("min");
  const Node* max = record.Find("max");
  int low = 0;
  int high = 0;
  if (min == nullptr || max == nullptr || !absl::SimpleAtoi(min->text, &low) ||
      !absl::SimpleAtoi(max->text, &high) || low <= high) {
    return absl::OkStatus();
  }
  return Refuse(record.origin, path, absl::StrCat("min ", low, " is above max ", high));
}

// The entry at fault is the first past the limit or, where that is built in, the user's last.
absl::Status CheckCount(const Field& field, const Node& map, const std::string& path) {
  if (std::ssize(map.children) <= field.most_entries) return absl::OkStatus();
  const Node* extra = &map.children[field.most_entries];
  while (extra->origin.built_in && extra != map.children.data()) --extra;
  return Refuse(
      extra->origin, KeyPath(path, extra->key),
      absl::StrCat("past the limit of ", field.most_entries, " ", field.key, ": there are ",
                   map.children.size(), ", counting any that are inherited"));
}

class Validator {
 public:
  absl::StatusOr<NameTables> Run(const Field& table, Node& root) {
    UC_RETURN_IF_ERROR(Check(table, root, ""));
    names_.Seal();
    for (const Use& use : uses_) {
      if (names_.NumberOf(*use.kind, use.name) >= 0) continue;
      return Refuse(use.origin, use.path,
                    UnknownName(use.kind->noun, use.name, names_.Sorted(*use.kind)));
    }
    return std::move(names_);
  }

 private:
  struct Use {
    const NameKind* kind;
    std::string name;
    Origin origin;
    std::string path;
  };

  absl::Status Check(const Field& field, Node& node, const std::string& path) {
    switch (field.type) {
      case Type::kRecord:
        return CheckRecord(field, node, path);
      case Type::kMap:
        return CheckMap(field, node, path);
      case Type::kList:
        return CheckList(field, node, path);
      case Type::kRange:
        return node.kind == Kind::kMap ? CheckRecord(field, node, path)
                                       : CheckInteger(field, node, path);
      case Type::kInteger:
        return CheckInteger(field, node, path);
      case Type::kFlag:
        return CheckFlag(node, path);
      case Type::kText:
      case Type::kName:
        break;
    }
    if (node.kind != Kind::kScalar) {
      return Expected(field.type == Type::kName ? "a name" : "text", node, path);
    }
    for (const std::string& word : field.words) {
      if (absl::EqualsIgnoreCase(word, node.text)) node.text = word;
    }
    return CheckName(field, node.text, node.origin, path);
  }

  absl::Status CheckName(const Field& field, const std::string& name, const Origin& origin,
                         const std::string& path) {
    if (field.declares != nullptr) return names_.Declare(*field.declares, name, origin, path);
    if (field.refers != nullptr) uses_.push_back({field.refers, name, origin, path});
    if (field.words.empty() || std::ranges::count(field.words, name) > 0) return absl::OkStatus();
    return Refuse(origin, path, UnknownName("choice", name, field.words));
  }

  absl::Status CheckRecord(const Field& field, Node& node, const std::string& path) {
    if (node.kind != Kind::kMap) {
      std::string keys;
      for (const Field& key : field.fields) {
        if (!key.prose) absl::StrAppend(&keys, keys.empty() ? "" : ", ", key.key);
      }
      return Expected(absl::StrCat("a map (its keys are ", keys, ")"), node, path);
    }
    for (Node& entry : node.children) {
      UC_RETURN_IF_ERROR(Check(*field.Under(entry.key), entry, KeyPath(path, entry.key)));
    }
    for (const Field& key : field.fields) {
      if (key.required && node.Find(key.key) == nullptr) {
        return Refuse(node.origin, path, absl::StrCat("needs ", Quoted(key.key), ". ", key.help));
      }
    }
    return CheckOrder(node, path);
  }

  absl::Status CheckMap(const Field& field, Node& node, const std::string& path) {
    if (node.kind != Kind::kMap) return Expected("a map by name", node, path);
    UC_RETURN_IF_ERROR(CheckCount(field, node, path));
    for (Node& entry : node.children) {
      const std::string entry_path = KeyPath(path, entry.key);
      UC_RETURN_IF_ERROR(CheckName(field, entry.key, entry.origin, entry_path));
      UC_RETURN_IF_ERROR(Check(field.item(), entry, entry_path));
    }
    return absl::OkStatus();
  }

  absl::Status CheckList(const Field& field, Node& node, const std::string& path) {
    const absl::Span<Node> items =
        node.kind == Kind::kList ? absl::MakeSpan(node.children) : absl::MakeSpan(&node, 1);
    if (field.filled && items.empty()) return Refuse(node.origin, path, "the list is empty");
    if (node.passing)
      return Refuse(node.origin, path, "a list is replaced whole, as in KEY=[a, b]");
    for (Node& item : items) {
      UC_RETURN_IF_ERROR(Check(field.item(), item, path));
      if (field.declares != nullptr) {
        UC_RETURN_IF_ERROR(names_.Declare(*field.declares, item.text, item.origin, path));
      }
    }
    return absl::OkStatus();
  }

  NameTables names_;
  std::vector<Use> uses_;
};

}  // namespace

absl::StatusOr<NameTables> Validate(const Field& table, Node& root) {
  return Validator().Run(table, root);
}

}  // namespace undercroft
