#include "client/workbench/bridge.h"

#include <google/protobuf/util/json_util.h>
#include <google/protobuf/wrappers.pb.h>

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "client/workbench/workspace.h"
#include "core/base/status.h"
#include "core/formats/analysis/report.h"
#include "core/formats/messages/dungeon.h"

namespace undercroft {
namespace {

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
    return Reply(ToJson(response));
  }

  template <typename Request, typename Response>
  absl::Status Forward(absl::Status (Client::*call)(const Request&, Reader<Response>,
                                                    const CallOptions&) const) const {
    UC_ASSIGN_OR_RETURN(const Request request, Parse<Request>(body));
    return (client.*call)(request, [&](const Response& reply) { return write(ToJson(reply)); }, {});
  }

  absl::Status Reply(const std::string& json) const {
    write(json);
    return absl::OkStatus();
  }

  const Client& client;
  const std::string& body;
  ReplyWriter write;
};

}  // namespace

absl::Status Bridge(const Client& client, const std::string& recipe, const std::string& method,
                    const std::string& body, ReplyWriter write) {
  const Exchange exchange = {client, body, write};
  if (method == "ListRecipes") return exchange.Forward(&Client::ListRecipes);
  if (method == "GetRecipe") return exchange.Forward(&Client::GetRecipe);
  if (method == "CheckRecipe") return exchange.Forward(&Client::CheckRecipe);
  if (method == "GenerateStream") return exchange.Forward(&Client::GenerateStream);
  if (method == "Export") return exchange.Forward(&Client::Export);
  if (method == "Analyze") return exchange.Forward(&Client::Analyze);
  if (method == "Open") {
    UC_ASSIGN_OR_RETURN(const Workspace workspace, OpenWorkspace(recipe));
    return exchange.Reply(absl::StrCat("{\"id\":", ToJsonString(workspace.id),
                                       ",\"path\":", ToJsonString(workspace.path),
                                       ",\"text\":", ToJsonString(workspace.text), "}"));
  }
  if (method == "Pack") {
    UC_ASSIGN_OR_RETURN(const auto text, Parse<google::protobuf::StringValue>(body));
    UC_ASSIGN_OR_RETURN(const std::string packed, PackEdit(recipe, text.value()));
    return exchange.Reply(ToJsonString(packed));
  }
  if (method == "HtmlReport") {
    UC_ASSIGN_OR_RETURN(const v1::Analysis analysis, Parse<v1::Analysis>(body));
    return exchange.Reply(ToJsonString(HtmlReport(analysis)));
  }
  return absl::NotFoundError("the workbench has no such call");
}

std::string ToJsonString(absl::string_view text) {
  return nlohmann::json(std::string(text))
      .dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
}

}  // namespace undercroft
