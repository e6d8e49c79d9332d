#include "core/formats/recipe/tree/fields.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace undercroft {

using Type = Field::Type;

Fields Fields::At(Text key) const {
  Fields value = *this;
  value.field_ = nullptr;
  if (key.empty()) return value;
  value.path_ = KeyPath(path_, key);
  value.node_ = given() ? node_->Find(key) : nullptr;
  if (value.given()) value.origin_ = value.node_->origin;
  return value;
}

Fields Fields::State(Text key, Type type, Text help) {
  Fields value = At(key);
  if (field_ == nullptr) return value;
  value.field_ = field_;
  if (!key.empty()) {
    const auto known = std::ranges::find(field_->fields, key, &Field::key);
    value.field_ = known != field_->fields.end()
                       ? &*known
                       : &field_->fields.emplace_back(Field{.key = std::string(key)});
  }
  value.field_->type = type;
  if (value.field_->help.empty()) value.field_->help = std::string(help);
  return value;
}

Fields Fields::Item(const Node* node) const {
  Fields item = *this;
  if (field_ != nullptr) {
    if (field_->fields.empty()) field_->fields.emplace_back();
    item.field_ = &field_->fields.front();
    return item;
  }
  item.node_ = node;
  item.origin_ = node->origin;
  return item;
}

void Fields::Fail(Text message, int lines_down) const {
  if (!reading() || failed()) return;
  const int line = origin_.line + (given() && node_->block && origin_.line > 0 ? lines_down : 0);
  run_->status = Refuse({origin_.file, line}, path_, std::string(message));
}

int Fields::NumberOf(const NameKind& kind, Text name) const {
  return reading() ? run_->names->NumberOf(kind, name) : 0;
}

Key Fields::Int(Text key, int& value, Bounds limits, Text help) {
  const Fields at = State(key, Type::kInteger, help);
  if (at.field_ != nullptr) {
    at.field_->limits = limits;
    if (limits.Contains(value)) at.field_->usual = absl::StrCat(value);
  }
  if (at.given()) value = std::stoi(at.node_->text);
  return at.Stated();
}

Key Fields::Int(Text key, std::optional<int>& value, Bounds limits, Text help) {
  int read = 0;
  Key stated = Int(key, read, limits, help);
  if (stated.given()) value = read;
  return stated.NoDefault();
}

Key Fields::ReadRange(Text key, Bounds& value, Bounds limits, Text help, bool needs_both) {
  Fields at = State(key, Type::kRange, help);
  Bounds read = limits;
  for (Key end : {at.Int("min", read.min, limits, "The least, inclusive."),
                  at.Int("max", read.max, limits, "The most, inclusive.")}) {
    end.NoDefault();
    if (needs_both) end.Required();
  }
  if (at.field_ != nullptr) {
    at.field_->limits = limits;
    at.field_->usual = value.min == value.max
                           ? absl::StrCat(value.min)
                           : absl::StrCat(R"({"min": )", value.min, R"(, "max": )", value.max, "}");
  }
  if (at.given()) {
    if (at.node_->literal) read.min = read.max = std::stoi(at.node_->text);
    value = read;
  }
  return at.Stated().Whole();
}

Key Fields::Range(Text key, Bounds& value, Bounds limits, Text help) {
  return ReadRange(key, value, limits, help, /*needs_both=*/true);
}

Key Fields::Range(Text key, std::optional<Bounds>& value, Bounds limits, Text help) {
  Bounds read;
  Key stated = Range(key, read, limits, help);
  if (stated.given()) value = read;
  return stated.NoDefault();
}

Key Fields::OpenRange(Text key, Bounds& value, Bounds limits, Text help) {
  return ReadRange(key, value, limits, help, /*needs_both=*/false);
}

Key Fields::Flag(Text key, bool& value, Text help) {
  const Fields at = State(key, Type::kFlag, help);
  if (at.field_ != nullptr) at.field_->usual = value ? "true" : "false";
  if (at.given()) value = at.node_->text == "true";
  return at.Stated();
}

Key Fields::String(Text key, std::string& value, Text help) {
  const Fields at = State(key, Type::kText, help);
  if (at.given()) value = at.node_->text;
  return at.Stated();
}

Key Fields::Strings(Text key, std::vector<std::string>& values, Text help) {
  if (At(key).given()) values.clear();
  return List(key, help, [&](Fields& item) {
    std::string text;
    if (item.String(kItself, text, "").given()) values.push_back(text);
  });
}

void Fields::Description() {
  std::string unused;
  String("description", unused, "A note for people. It changes nothing.").Prose();
}

void Fields::OwnProperties(Properties& properties) {
  Each("properties", "Your own data, which the dungeon carries as text.",
       [&](const std::string& name, Fields& property) {
         property.String(kItself, properties.emplace_back(Property{name}).value, "");
       });
}

Key Fields::WordIndex(Text key, int& index, int words, absl::FunctionRef<Text(int)> name_of,
                      Text help) {
  const Fields at = State(key, Type::kName, help);
  if (at.field_ != nullptr) {
    at.field_->words.clear();
    for (int each = 0; each < words; ++each) at.field_->words.emplace_back(name_of(each));
    if (index < words) at.field_->usual = Quoted(name_of(index));
  }
  for (int each = 0; at.given() && each < words; ++each) {
    if (name_of(each) == at.node_->text) index = each;
  }
  return at.Stated();
}

Key Fields::WordSet(Text key, uint8_t& bits, absl::Span<const Named<uint8_t>> words, Text help) {
  if (At(key).given()) bits = 0;
  return List(key, help, [&](Fields& item) {
    uint8_t bit = 0;
    item.Word(kItself, bit, words, "");
    bits |= bit;
  });
}

Key Fields::OneName(Text key, const NameKind& kind, Text help, Visit<Text> take) {
  const Fields at = State(key, Type::kName, help);
  if (at.given()) take(at.node_->text);
  return at.Stated().KeysAre(kind);
}

Key Fields::EachName(Text key, const NameKind& kind, Text help, Visit<Text> take) {
  return List(key, help, [&](Fields& item) { item.OneName(kItself, kind, "", take); });
}

Key Fields::Labels(Text key, LabelSet& labels, Text help) {
  if (At(key).given()) labels.reset();
  const auto take = [&](Text name) { labels.set(NumberOf(kLabelNames, name)); };
  return EachName(key, kLabelNames, help, take).NotEmpty();
}

Key Fields::Weights(Text key, const NameKind& kind, Text help, Visit<int, int> take) {
  const auto visit = [&](const std::string& name, Fields& entry) {
    int weight = 0;
    entry.Int(kItself, weight, kWeights, "Its weight; 0 for never.").NoDefault();
    if (weight > 0) take(NumberOf(kind, name), weight);
  };
  return Each(key, help, visit).KeysAre(kind);
}

Key Fields::Group(Text key, Text help, Visit<Fields&> visit) {
  Fields group = State(key, Type::kRecord, help);
  visit(group);
  return group.Stated();
}

Key Fields::Each(Text key, Text help, Visit<const std::string&, Fields&> visit) {
  const Fields map = State(key, Type::kMap, help);
  if (map.field_ != nullptr) {
    Fields item = map.Item(nullptr);
    visit("", item);
  } else if (map.given()) {
    for (const Node* entry : map.node_->Sorted()) {
      Fields item = map.Item(entry);
      item.path_ = KeyPath(map.path_, entry->key);
      visit(entry->key, item);
    }
  }
  return map.Stated();
}

Key Fields::List(Text key, Text help, Visit<Fields&> visit) {
  const Fields list = State(key, Type::kList, help);
  if (list.field_ != nullptr) {
    Fields item = list.Item(nullptr);
    visit(item);
  } else if (list.given()) {
    for (const Node& node : list.node_->Items()) {
      Fields item = list.Item(&node);
      visit(item);
    }
  }
  return list.Stated();
}

void Fields::Roles(Visit<Role&, Fields&> visit) {
  Each("roles", "What a room can be. Every recipe has `entry` and `exit`.",
       [&](const std::string& name, Fields& role) {
         visit(run_->recipe.roles[RoleId(NumberOf(kRoleNames, name))], role);
       })
      .Declares(kRoleNames);
}

Key Fields::Entities(Text key, const NameKind& kind, Text help,
                     Visit<EntityKindId, Fields&> visit) {
  const auto read = [&](const std::string& name, Fields& entity) {
    const EntityKindId id(NumberOf(kind, name));
    entity.Description();
    visit(id, entity);
    entity.OwnProperties(run_->recipe.entity_kinds[id].properties);
  };
  return Each(key, help, read).Declares(kind);
}

}  // namespace undercroft
