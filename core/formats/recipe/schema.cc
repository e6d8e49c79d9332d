// The table of fields as a JSON Schema. It describes one file, which may be laid over others: so
// null is allowed, and keys are required only inside values that replace the old one whole.
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/compile.h"
#include "core/formats/recipe/load.h"
#include "core/formats/recipe/print.h"
#include "core/formats/recipe/sections/run.h"

namespace undercroft {
namespace {

using Kind = Node::Kind;
using Type = Field::Type;

Node Text(std::string text) { return {.kind = Kind::kScalar, .text = std::move(text)}; }

Node Literal(const absl::AlphaNum& json) {
  return {.kind = Kind::kScalar, .text = std::string(json.Piece()), .literal = true};
}

Node Texts(const std::vector<std::string>& texts) {
  Node list = {.kind = Kind::kList};
  for (const std::string& text : texts) list.children.push_back(Text(text));
  return list;
}

void Put(Node& map, std::string key, Node value) {
  value.key = std::move(key);
  map.children.push_back(std::move(value));
}

class SchemaWriter {
 public:
  Node Root(const Field& table) {
    Node schema;
    Put(schema, "$schema", Text("http://json-schema.org/draft-07/schema#"));
    Put(schema, "title", Text("Undercroft recipe"));
    Put(schema, "description", Text(table.help));
    Put(schema, "type", Text("object"));
    PutKeys(table, /*whole=*/false, schema);
    Put(schema, "definitions", definitions_);
    return schema;
  }

 private:
  Node Described(const Field& field, bool whole) {
    Node schema;
    if (!field.help.empty()) Put(schema, "description", Text(field.help));
    if (!field.usual.empty() && !field.required) Put(schema, "default", Literal(field.usual));
    if (field.shared.empty()) {
      PutType(field, whole || field.whole, schema);
      return schema;
    }
    if (definitions_.Find(field.shared) == nullptr) {
      Node definition;
      PutType(field, field.whole, definition);
      Put(definitions_, std::string(field.shared), std::move(definition));
    }
    Put(schema, "$ref", Text(absl::StrCat("#/definitions/", field.shared)));
    return schema;
  }

  void PutKeys(const Field& record, bool whole, Node& schema) {
    Node properties;
    std::vector<std::string> required;
    for (const Field& field : record.fields) {
      if (record.shared == kFloorDefinition && RecipeTable().Under(field.key) != nullptr) {
        Node same;
        Put(same, "$ref", Text("#/properties/" + field.key));
        Put(properties, field.key, std::move(same));
        continue;
      }
      Put(properties, field.key, Described(field, whole));
      if (whole && field.required) required.push_back(field.key);
    }
    Put(schema, "properties", std::move(properties));
    if (!required.empty()) Put(schema, "required", Texts(required));
    Put(schema, "additionalProperties", Literal("false"));
  }

  static void PutLimits(const Field& field, Node& schema) {
    Put(schema, "minimum", Literal(field.limits.min));
    Put(schema, "maximum", Literal(field.limits.max));
  }

  static void PutRecordType(size_t short_values, Node& schema) {
    std::vector<std::string> types = {"object", "null"};
    if (short_values > 0) types.emplace_back(short_values == 1 ? "string" : "array");
    Put(schema, "type", Texts(types));
    if (short_values < 2) return;
    Put(schema, "minItems", Literal(short_values));
    Put(schema, "maxItems", Literal(short_values));
  }

  void PutType(const Field& field, bool whole, Node& schema) {
    switch (field.type) {
      case Type::kRecord:
        PutRecordType(field.short_form.size(), schema);
        PutKeys(field, whole, schema);
        break;
      case Type::kMap:
        Put(schema, "type", Texts({"object", "null"}));
        Put(schema, "additionalProperties", Described(field.item(), whole));
        break;
      case Type::kList: {
        const Node item = Described(field.item(), /*whole=*/true);
        Node list;
        Put(list, "type", Text("array"));
        Put(list, "items", item);
        Node alone = item;
        if (field.item().shared == kFloorDefinition) {
          alone = {};
          Put(alone, "type", Texts({"integer", "null"}));
          PutLimits(field, alone);
        }
        Put(schema, "anyOf", {.kind = Kind::kList, .children = {list, alone}});
        break;
      }
      case Type::kRange:
        Put(schema, "type", Texts({"integer", "object", "null"}));
        PutLimits(field, schema);
        PutKeys(field, whole, schema);
        break;
      case Type::kInteger:
        Put(schema, "type", Texts({"integer", "null"}));
        PutLimits(field, schema);
        break;
      case Type::kFlag:
        Put(schema, "type", Texts({"boolean", "null"}));
        break;
      case Type::kText:
        Put(schema, "type", Texts({"string", "number", "boolean", "null"}));
        break;
      case Type::kName:
        if (field.words.empty()) {
          Put(schema, "type", Texts({"string", "null"}));
        } else {
          Put(schema, "enum", Texts(field.words));
          schema.children.back().children.push_back(Literal("null"));
        }
        break;
    }
  }

  Node definitions_;
};

}  // namespace

std::string RecipeSchema() { return PrintJson(SchemaWriter().Root(RecipeTable())); }

}  // namespace undercroft
