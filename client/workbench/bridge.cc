#include "client/workbench/bridge.h"

#include <google/protobuf/util/json_util.h>

#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"
#include "core/base/status.h"
#include "core/formats/analysis/report.h"
#include "core/formats/export/theme.h"
#include "core/formats/messages/dungeon.h"
#include "core/formats/recipe/compile.h"
#include "core/formats/recipe/tree/names.h"
#include "core/formats/recipe/tree/problem.h"

namespace undercroft {
namespace {

using Json = nlohmann::json;

std::string Printed(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

template <typename Message>
absl::StatusOr<Message> Parse(const std::string& json) {
  Message message;
  const auto status = google::protobuf::util::JsonStringToMessage(json, &message);
  if (!status.ok()) return absl::InvalidArgumentError(status.ToString());
  return message;
}

struct Exchange {
  template <typename Request, typename Response>
  absl::Status Forward(absl::StatusOr<Response> (Client::*call)(const Request&, const CallOptions&)
                           const) const {
    UC_ASSIGN_OR_RETURN(const Request request, Parse<Request>(body));
    UC_ASSIGN_OR_RETURN(const Response response, (client.*call)(request, {}));
    write(ToJson(response));
    return absl::OkStatus();
  }

  template <typename Request, typename Response>
  absl::Status Forward(absl::Status (Client::*call)(const Request&, Reader<Response>,
                                                    const CallOptions&) const) const {
    UC_ASSIGN_OR_RETURN(const Request request, Parse<Request>(body));
    return (client.*call)(request, [&](const Response& reply) { return write(ToJson(reply)); }, {});
  }

  absl::Status Reply(const Json& reply) const {
    write(Printed(reply));
    return absl::OkStatus();
  }

  const Client& client;
  const std::string& body;
  ReplyWriter write;
};

struct FileRequest {
  std::string file;
  std::string text;
  std::optional<std::string> replaced;
};

absl::StatusOr<FileRequest> ParseFileRequest(const std::string& body) {
  try {
    Json json = Json::parse(body);
    FileRequest request = {json.at("file").get<std::string>(), json.value("text", "")};
    if (!json["replaced"].is_null()) request.replaced = json["replaced"].get<std::string>();
    return request;
  } catch (const Json::exception& error) {
    return absl::InvalidArgumentError(error.what());
  }
}

absl::StatusOr<Json> Open(const Bridge& bridge, const std::string& body) {
  UC_ASSIGN_OR_RETURN(const FileRequest request, ParseFileRequest(body));
  UC_ASSIGN_OR_RETURN(const OpenRecipe recipe, bridge.folder.Open(request.file));
  return Json{{"id", recipe.id},
              {"file", recipe.file},
              {"path", recipe.path},
              {"text", recipe.text ? Json(*recipe.text) : Json()},
              {"fixedPort", bridge.fixed_port}};
}

absl::StatusOr<Json> PackEdit(RecipeFolder& folder, const std::string& body) {
  UC_ASSIGN_OR_RETURN(const FileRequest request, ParseFileRequest(body));
  const absl::StatusOr<std::string> packed = folder.PackEdit(request.file, request.text);
  if (packed.ok()) return Json{{"recipeYaml", *packed}};
  const std::optional<RecipeProblem> problem = ProblemOf(packed.status());
  if (!problem) return packed.status();
  return Json{{"problem",
               {{"file", problem->file},
                {"line", problem->line},
                {"key", problem->key},
                {"message", problem->message}}}};
}

absl::StatusOr<Json> Save(RecipeFolder& folder, const std::string& body) {
  UC_ASSIGN_OR_RETURN(const FileRequest request, ParseFileRequest(body));
  UC_RETURN_IF_ERROR(folder.Save(request.file, request.text, request.replaced));
  return Json::object();
}

absl::StatusOr<Json> KeyColors(const std::string& body) {
  UC_ASSIGN_OR_RETURN(const v1::Dungeon message, Parse<v1::Dungeon>(body));
  Dungeon dungeon;
  for (const auto& step : message.solution()) dungeon.solution.emplace_back().key = step.key();
  Json colors = Json::object();
  for (const picture::KeyStyle& key : picture::StyleKeys(dungeon)) {
    colors[key.name] = absl::StrFormat("#%06x", key.color);
  }
  return colors;
}

const char* NameOf(Field::Type type) {
  switch (type) {
    case Field::Type::kRecord:
      return "record";
    case Field::Type::kMap:
      return "map";
    case Field::Type::kList:
      return "list";
    case Field::Type::kRange:
      return "range";
    case Field::Type::kInteger:
      return "integer";
    case Field::Type::kFlag:
      return "flag";
    case Field::Type::kText:
      return "text";
    case Field::Type::kName:
      break;
  }
  return "name";
}

// The kind's own noun, then those of the wider kinds that its names belong to.
void AddNouns(const NameKind* kind, Json& nouns) {
  if (kind == nullptr) return;
  nouns.push_back(std::string(kind->noun));
  for (const NameKind* wider : kind->within) AddNouns(wider, nouns);
}

// Unlike the JSON Schema, this says which names a field declares and which it takes.
Json Described(const Field& field) {
  std::vector<std::string> words = field.words;
  if (field.refers != nullptr) {
    for (const std::string& name : NameTables().Sorted(*field.refers)) words.push_back(name);
  }
  Json json = {{"key", field.key},
               {"help", field.help},
               {"type", NameOf(field.type)},
               {"min", field.limits.min},
               {"max", field.limits.max},
               {"usual", field.usual},
               {"required", field.required},
               {"words", words},
               {"shortForm", field.short_form},
               {"refers", field.refers != nullptr ? std::string(field.refers->noun) : ""},
               {"declares", Json::array()},
               {"fields", Json::array()}};
  AddNouns(field.declares, json["declares"]);
  for (const Field& inner : field.fields) json["fields"].push_back(Described(inner));
  return json;
}

absl::StatusOr<Json> AnswerOwnCall(const Bridge& bridge, const std::string& method,
                                   const std::string& body) {
  if (method == "ListFiles") return Json(bridge.folder.List());
  if (method == "Open") return Open(bridge, body);
  if (method == "Pack") return PackEdit(bridge.folder, body);
  if (method == "Save") return Save(bridge.folder, body);
  if (method == "RecipeFields") return Described(RecipeTable());
  if (method == "KeyColors") return KeyColors(body);
  if (method == "HtmlReport") {
    UC_ASSIGN_OR_RETURN(const v1::Analysis analysis, Parse<v1::Analysis>(body));
    return Json(HtmlReport(analysis));
  }
  return absl::NotFoundError("the workbench has no such call");
}

}  // namespace

absl::Status Bridge::Call(const std::string& method, const std::string& body,
                          ReplyWriter write) const {
  const Exchange exchange = {client, body, write};
  if (method == "ListRecipes") return exchange.Forward(&Client::ListRecipes);
  if (method == "GetRecipe") return exchange.Forward(&Client::GetRecipe);
  if (method == "CheckRecipe") return exchange.Forward(&Client::CheckRecipe);
  if (method == "GenerateStream") return exchange.Forward(&Client::GenerateStream);
  if (method == "GenerateRun") return exchange.Forward(&Client::GenerateRun);
  if (method == "Export") return exchange.Forward(&Client::Export);
  if (method == "Analyze") return exchange.Forward(&Client::Analyze);
  UC_ASSIGN_OR_RETURN(const Json reply, AnswerOwnCall(*this, method, body));
  return exchange.Reply(reply);
}

std::string ToJsonString(absl::string_view text) { return Printed(std::string(text)); }

}  // namespace undercroft
